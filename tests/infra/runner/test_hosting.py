"""A runner with real players: `--public-url`."""

from datetime import datetime, timedelta

import pytest

from dealt_infra.runner import clocks
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.services.smtp import Relay
from dealt_infra.runner.serving.alarm import Alarm
from tests.support import smtp
from tests.support.admin import serve, started_table
from tests.support.player import Player

DAY = 86400


@pytest.fixture
def box():
    with smtp.running() as mailbox:
        yield mailbox


@pytest.fixture
def hosted(make_stack, box):
    def make(**options):
        return make_stack(public=True, smtp=Relay("127.0.0.1", box.port), **options)

    return make


@pytest.mark.parametrize(
    ("parameters", "to"),
    [({"SenderAddress": "me@a.example"}, "me@a.example"), ({"OperatorAddress": "o@b"}, "o@b")],
)
def test_a_reports_alert_is_mailed(hosted, box, parameters, to):
    ana, bea, _ = started_table(hosted(parameters=parameters))
    ana.ok("POST", f"/v1/players/{bea.id}/report", {"reason": "Rude"})
    (alert,) = box.messages
    assert (alert["To"], "report" in alert["Subject"]) == (to, True)


def test_an_error_is_mailed_once_in_an_hour(hosted, box):
    stack = hosted()
    box.awake.clear()
    alarm = Alarm(stack.stack_context, stack.hosting.relay)
    alarm.report("TablesFunction raised\nTraceback, which may quote a player")
    alarm.report("And another")
    assert box.reached.wait(60)
    box.awake.set()
    alarm.sending.join(60)
    (mail,) = box.messages
    assert "TablesFunction raised" in mail.get_content()
    assert "Traceback" not in mail.get_content()
    assert len(stack.troubles) == 2
    stack.troubles.clear()


def test_a_native_device_does_not_count_and_its_player_is_mailed(make_stack, hosted, box, tmp_path):
    laptop = make_stack(data=tmp_path)
    ana, bea, table = started_table(laptop)
    bea.confirm_email("bea@example.com")
    bea.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "phone"})
    laptop.close()
    ana.stack = bea.stack = stack = hosted(data=tmp_path)
    serve(ana, bea, table)
    stack.advance(3600)
    assert (stack.pushes, [mail["To"] for mail in box.messages]) == ([], ["bea@example.com"])
    with pytest.raises(RunnerError, match="Only AWS can push"):
        hosted(parameters={"FcmApplicationArn": "arn:aws:sns:us-east-1:0:app/GCM/x"})


def test_web_push_is_offered_only_if_it_is_sent(hosted):
    assert hosted().request("GET", "/v1/config").json["web_push_key"] is None
    assert hosted(send_web_push=True).request("GET", "/v1/config").json["web_push_key"]


def test_a_start_with_a_slow_system_clock_leaves_no_mark(make_stack, tmp_path, monkeypatch):
    class Slow(datetime):
        @classmethod
        def now(cls, tz):
            return datetime.now(tz) - timedelta(hours=2)

    make_stack(data=tmp_path, seed=None).close()
    with monkeypatch.context() as patched:
        patched.setattr(clocks, "datetime", Slow)
        make_stack(data=tmp_path, seed=None).close()
    assert make_stack(data=tmp_path, seed=None).clock.ahead == timedelta()


def test_copies_of_mail_last_a_day_in_memory_and_on_disk(hosted, tmp_path):
    stack = hosted(data=tmp_path)
    for name in ("ana", "bea", "cai"):
        Player(stack).confirm_email(f"{name}@example.com")
        stack.advance(0.6 * DAY)
    Player(stack).confirm_email("dan@example.com")
    kept = stack.mail
    assert [mail["to"] for mail in kept] == ["cai@example.com", "dan@example.com"]
    stack.close()
    assert hosted(data=tmp_path).mail == kept


@pytest.mark.parametrize(
    ("language", "ours"), [("en", "a server that we run"), ("es", "un servidor que gestionamos")]
)
def test_the_privacy_page_describes_this_server(make_stack, language, ours):
    def page(**options):
        return make_stack(**options).request("GET", f"/privacy?lang={language}").text

    own = page(public=True, smtp=Relay("mail.invalid", 587, user="me@friends.example"))
    assert all(fact in own for fact in (ours, "mail.invalid", "mailto:me@friends.example"))
    assert not any(word in own for word in ("Amazon", "us-east-1", "{"))
    on_aws = page()
    assert ("Amazon" in on_aws, "us-east-1" in on_aws, ours in on_aws) == (True, True, False)
