"""What one player, or one long outage, can do to the outbox."""

import pytest

from dealt_core.players import rate_limits
from dealt_infra.runner.errors import AwsError
from tests.support.crowd import at_once
from tests.support.faults import EVERY_TIME, failing, intercepting, just_before
from tests.support.mail import summaries
from tests.support.player import Player
from tests.support.tables import DAY, HOUR, Table, kinds, refusal, sign_up

ANA = "ana@example.com"
UNVERIFIED = AwsError("MessageRejected", "Email address is not verified.")


def test_slow_sockets_come_after_the_inboxes_and_each_is_told_once(stack):
    pest, *others = sign_up(stack, 4)
    table = Table(pest, *others, start=False)
    many, few = [pest.connect() for _ in range(20)], [player.connect() for player in others]
    stack.calls.clear()

    def slowly(call, make):
        stack.clock.sleep(1)
        return make()

    with intercepting(stack, "PostToConnection", slowly, times=EVERY_TIME) as posts:
        pest.ok("POST", f"{table.path}/start")

    before = stack.calls[: stack.calls.index(posts[0])]
    assert sum("NOTICE#" in str(call.request.get("Item")) for call in before) == 4
    order = list(dict.fromkeys(post.request["ConnectionId"] for post in posts))
    assert {socket.id for socket in few} < set(order[:4])
    assert [len(socket.received) for socket in many + few] == [2] * 23
    assert len({post.invocation for post in posts}) > 1


def test_sockets_opened_at_once_are_held_to_twenty(stack):
    ana = Player(stack)
    opened = at_once([ana.connect] * 30)
    Table(ana, Player(stack))
    assert 0 < sum(bool(socket.received) for socket in opened) <= 20
    assert sum(item["kind"]["S"] == "socket" for item in stack.items()) <= 20


def test_a_notice_takes_one_write_unit(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    stack.calls.clear()
    table.serve(ana, bea)
    assert [
        c.write_units for c in stack.calls if c.write_units and "NOTICE#" in str(c.request)
    ] == [1]


def test_a_notice_that_lands_after_a_deletion_is_taken_out_again(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    with just_before(
        stack, "PutItem", lambda: bea.ok("DELETE", "/v1/me"), function="OutboxFunction"
    ):
        table.serve(ana, bea)
    assert [item for item in stack.items() if bea.id in item["pk"]["S"]] == []


def test_three_days_of_refusals_make_one_chain_of_tries_and_no_rows(stack):
    ana = Player(stack)
    ana.confirm_email(ANA)
    Table(ana, Player(stack), term="night")
    with failing(stack, "SendEmail", "TooManyRequestsException", times=EVERY_TIME) as tries:
        stack.advance(12 * HOUR + 90)
        rows = len(stack.items())
        stack.advance(3 * DAY)
        assert (len(stack.schedules), len(stack.items()) <= rows) == (1, True)
    assert 72 <= len(tries) <= 72 + 7
    stack.advance(2 * HOUR)
    assert len(summaries(stack, ANA)) == 1
    stack.troubles.clear()


def test_an_unverified_sender_alarms_loses_no_summary_and_blames_no_player(stack):
    ana = Player(stack)
    ana.confirm_email(ANA)
    Table(ana, Player(stack), term="night")
    with failing(stack, "SendEmail", UNVERIFIED, times=EVERY_TIME):
        assert refusal(Player(stack).post("/v1/me/email", {"email": "b@example.com"})) == (
            503,
            "busy",
        )
        assert "not set up" in stack.troubles[0]
        stack.troubles.clear()
        stack.advance(12 * HOUR + 60)
        assert "not set up" in stack.troubles[0]
    stack.advance(HOUR)
    assert len(summaries(stack, ANA)) == 1
    stack.troubles.clear()


@pytest.mark.parametrize(
    "error",
    [
        AwsError("NotFound", "PlatformApplication does not exist", 404),
        AwsError("InvalidParameter", "Invalid parameter: PlatformApplicationArn Reason: wrong"),
    ],
)
def test_a_wrong_push_application_alarms_and_blames_no_token(stack, error):
    with failing(stack, "CreatePlatformEndpoint", error):
        reply = Player(stack).post("/v1/me/devices", {"platform": "fcm", "token": "phone"})
    assert refusal(reply) == (503, "busy")
    assert "not set up" in stack.troubles[0]
    stack.troubles.clear()


def test_a_disabled_push_application_alarms_and_loses_no_push(stack):
    ana, bea = sign_up(stack, 2)
    bea.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "phone"})
    with failing(stack, "Publish", "PlatformApplicationDisabled", times=EVERY_TIME):
        Table(ana, bea)
    assert "not set up" in stack.troubles[0]
    stack.advance(HOUR)
    assert (kinds(bea), len(stack.pushes)) == (["started"], 1)
    stack.troubles.clear()


def test_reports_alert_the_operator_once_an_hour_and_none_goes_untold(stack):
    pest, *others = sign_up(stack, 4)

    def report():
        for player in others:
            player.ok("POST", f"/v1/players/{pest.id}/report", {"reason": "Insulta"})

    report()
    stack.advance(HOUR / 2)
    report()
    assert [alert["subject"] for alert in stack.alerts] == ["Dealt: a new report"]
    stack.advance(HOUR)
    assert "at least 6 reports" in stack.alerts[1]["message"]
    report()
    assert len(stack.alerts) == 2
    stack.advance(DAY)
    assert "at least 3 reports" in stack.alerts[2]["message"]
    report()
    assert len(stack.alerts) == 4


def test_dotted_spellings_of_a_gmail_address_are_one_address(stack):
    most = rate_limits.MAILS_TO_INBOX.most
    spellings = [f"{'anabella'[:n]}.{'anabella'[n:]}@gmail.com" for n in range(1, most + 2)]
    ip = "198.51.100.7"
    replies = [Player(stack).post("/v1/me/email", {"email": one}, ip=ip) for one in spellings]
    assert [reply.status for reply in replies] == [202] * most + [429]
