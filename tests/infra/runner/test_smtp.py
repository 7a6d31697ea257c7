"""`--smtp`, against aiosmtpd on loopback."""

import email
import email.policy
import re
import socket
import ssl
from contextlib import ExitStack

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from dealt_infra.runner.services.smtp import Relay
from tests.support.player import Player
from tests.support.server import Server
from tests.support.tables import DAY, Table

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")

PASSWORD = "p@ss/word"


class Mailbox:
    def __init__(self):
        self.messages, self.refusal = [], None

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"


def ana_alone(server, session, envelope, mechanism, given):
    right = (given.login, given.password) == (b"ana", PASSWORD.encode())
    return AuthResult(success=right, handled=False)


@pytest.fixture
def mail_server():
    with ExitStack() as running:

        def start(**options):
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
            mailbox = Mailbox()
            server = Controller(
                mailbox, "127.0.0.1", port, server_hostname="mail", ready_timeout=60, **options
            )
            server.start()
            running.callback(server.stop)
            mailbox.port = port
            return mailbox

        yield start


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


@pytest.mark.parametrize("refusal", ["451 4.3.0 Try later", "554 5.7.1 Relay access denied"])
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


def test_no_such_mailbox_is_a_bounce(mail_server, make_stack):
    box = mail_server()
    box.refusal, stack = "550 5.1.1 No such user", make_stack(smtp=Relay("127.0.0.1", box.port))
    Player(stack).ok("POST", "/v1/me/email", {"email": "nobody@example.com"})
    assert "BouncesFunction" in {call.function for call in stack.calls}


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
