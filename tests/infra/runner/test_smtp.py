"""`--smtp`, against aiosmtpd on loopback."""

import re
import ssl
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

import boto3
import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from dealt_infra.admin import check
from dealt_infra.admin.target import Target
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.services.smtp import Relay
from tests.support import smtp
from tests.support.admin import notices, serve, started_table
from tests.support.player import Player
from tests.support.server import Server
from tests.support.tables import DAY, Table

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")

PASSWORD = "p@ss/word"
ON_A_LAPTOP = {"public": False, "clock_ahead_seconds": 0, "web_push": False, "smtp": True}


def ana_alone(server, session, envelope, mechanism, given):
    right = (given.login, given.password) == (b"ana", PASSWORD.encode())
    return AuthResult(success=right, handled=False)


@pytest.fixture
def mail_server():
    with ExitStack() as started:
        yield lambda **options: started.enter_context(smtp.running(**options))


@pytest.fixture
def tls(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    return context


def test_a_served_stack_signs_in_over_starttls_and_its_code_arrives(
    mail_server, tls, tmp_path, monkeypatch
):
    box = mail_server(
        tls_context=tls, require_starttls=True, authenticator=ana_alone, auth_required=True
    )
    monkeypatch.setenv("DEALT_SMTP_PASSWORD", PASSWORD)
    with Server(tmp_path / "data", "--smtp", f"smtp://ana@127.0.0.1:{box.port}") as server:
        ana = Player(server)
        ana.ok("POST", "/v1/me/email", {"email": "ana@example.com"})
        (message,) = box.messages
        code = re.search(r"\b\d{6}\b", message.get_body(["plain"]).get_content())[0]
        ana.ok("POST", "/v1/me/email/confirm", {"code": code})
    assert server.troubles == []


def test_a_summary_arrives_whole_over_tls(mail_server, tls, make_stack):
    box = mail_server(ssl_context=tls, authenticator=ana_alone, auth_require_tls=False)
    stack = make_stack(smtp=Relay.parse(f"smtps://ana:p%40ss%2Fword@127.0.0.1:{box.port}"))
    ana, bea = Player(stack, "Íñigo 🃏"), Player(stack, "Bea")
    ana.confirm_email("inigo@example.com")
    Table(ana, bea)
    stack.advance(3 * DAY)
    assert len(box.messages) == len(stack.mail) > 1
    message, kept = box.messages[-1], stack.mail[-1]
    assert (message["To"], message["Subject"]) == (kept["to"], kept["subject"])
    assert dict(message.raw_items())["List-Unsubscribe"] == kept["headers"]["List-Unsubscribe"]
    for kind, part in (("plain", "text"), ("html", "html")):
        assert message.get_body([kind]).get_content().split() == kept[part].split()


@pytest.mark.parametrize(
    "refusal", ["451 4.3.0 Try later", "554 5.7.1 Relay access denied", "550 relay not permitted"]
)
def test_a_summary_that_the_server_refuses_is_sent_later(mail_server, make_stack, refusal):
    box = mail_server()
    stack = make_stack(smtp=Relay("127.0.0.1", box.port))
    ana, bea = Player(stack), Player(stack, "Bea")
    ana.confirm_email("ana@example.com")
    Table(ana, bea)
    stack.advance(59 * 3600)
    box.refusal, before = refusal, len(box.messages)
    stack.advance(3600 + 120)
    assert refusal in stack.troubles[0]
    stack.troubles.clear()
    box.refusal = None
    stack.advance(DAY)
    assert len(box.messages) == before + 1


@pytest.mark.parametrize("refusal", ["550 5.1.1 No such user", "550 No such user here", "550 "])
def test_no_such_mailbox_is_a_bounce(mail_server, make_stack, refusal):
    box = mail_server()
    box.refusal, stack = refusal, make_stack(smtp=Relay("127.0.0.1", box.port))
    Player(stack).ok("POST", "/v1/me/email", {"email": "nobody@example.com"})
    assert "BouncesFunction" in {call.function for call in stack.calls}


def test_the_operator_learns_that_their_own_mail_bounces(mail_server, make_stack):
    box = mail_server()
    box.refusal, stack = "550 5.1.1 No such user", make_stack(smtp=Relay("127.0.0.1", box.port))
    with stack.acting_as():
        rows = check.check(Target("", hosting=ON_A_LAPTOP), boto3.Session())
    assert (rows[-1]["check"], rows[-1]["ok"]) == ("a test mail", False)
    assert "No such user" in rows[-1]["detail"]

    Player(stack).ok("POST", f"/v1/players/{Player(stack).id}/report", {"reason": "Rude"})
    (trouble,) = stack.troubles
    assert ("for the operator" in trouble, "@" in trouble) == (True, False)
    stack.troubles.clear()


@pytest.fixture
def about_to_be_mailed(mail_server, make_stack, tmp_path):
    """Bea has been served a card, and has no device."""
    box = mail_server()
    stack = make_stack(smtp=Relay("127.0.0.1", box.port), data=tmp_path)
    ana, bea, table = started_table(stack)
    bea.confirm_email("bea@example.com")
    serve(ana, bea, table)
    box.messages.clear()
    return stack, box


def test_a_card_mail_that_bounces_is_tried_once_and_stops_the_rest(about_to_be_mailed):
    stack, box = about_to_be_mailed
    box.refusal = "550 Unknown user"
    stack.advance(3600)
    box.refusal = None
    stack.advance(3 * DAY)
    assert box.messages == []


def test_a_mail_that_is_read_and_refused_is_not_tried_again_and_blames_no_address(
    about_to_be_mailed,
):
    stack, box = about_to_be_mailed
    box.verdict = "550 Not for <bea@example.com>"
    stack.advance(6 * 3600)
    (trouble,) = stack.troubles
    assert (len(box.messages), "bea@" in trouble) == (1, False)
    stack.troubles.clear()
    box.verdict = None
    stack.advance(3 * DAY)
    assert len(box.messages) > 1


def test_a_slow_mail_server_holds_up_no_other_table(about_to_be_mailed):
    stack, box = about_to_be_mailed
    cai, dan, table = started_table(stack)
    stack.deliver = False
    box.awake.clear()
    with ThreadPoolExecutor() as pool:

        def deliver():
            stack.drain(lambda name, work: (pool if name == "mail" else AtOnce).submit(work))

        stack.clock.move_to(stack.now + timedelta(hours=1))
        deliver()
        assert box.reached.wait(60)
        serve(cai, dan, table)
        deliver()
        assert ("served" in notices(dan), box.messages) == (True, [])
        box.awake.set()
    stack.advance(3600)
    assert [message["To"] for message in box.messages] == ["bea@example.com"]


class AtOnce:
    @staticmethod
    def submit(work):
        done = Future()
        done.set_result(work())
        return done


def test_unsent_mail_outlives_a_restart(about_to_be_mailed, make_stack, tmp_path):
    stack, box = about_to_be_mailed
    box.refusal = "451 Try later"
    stack.advance(3600)
    stack.troubles.clear()
    stack.close()
    box.refusal = None
    make_stack(smtp=Relay("127.0.0.1", box.port), data=tmp_path).advance(3600)
    assert [message["To"] for message in box.messages] == ["bea@example.com"]


def test_mail_comes_from_the_account_at_the_mail_server_unless_another_is_named(make_stack):
    stack = make_stack(smtp=Relay.parse("smtp://me%40friends.example@127.0.0.1"))
    assert stack.blueprint.parameters["SenderAddress"] == "me@friends.example"
    with pytest.raises(RunnerError, match="SenderAddress"):
        make_stack(smtp=Relay.parse("smtp://apikey@mail.invalid"))


@pytest.mark.parametrize(
    ("password", "trusted", "told"), [("no", True, "535"), (PASSWORD, False, "CERTIFICATE")]
)
def test_a_wrong_password_or_certificate_is_told(
    mail_server, tls, make_stack, monkeypatch, password, trusted, told
):
    box = mail_server(tls_context=tls, authenticator=ana_alone, auth_required=True)
    if not trusted:
        monkeypatch.delenv("SSL_CERT_FILE")
    stack = make_stack(smtp=Relay("127.0.0.1", box.port, user="ana", password=password))
    assert Player(stack).post("/v1/me/email", {"email": "ana@example.com"}).status == 503
    assert told in stack.troubles[0]
    assert box.messages == stack.mail == []
    stack.troubles.clear()
