from contextlib import suppress
from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from dealt_core.notifications.mail.cards import MailNotice, mail_cards
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import RetryLater
from dealt_core.players.profiles import partition
from dealt_infra.runner.errors import AwsError
from tests.formats.test_formats import put_raw
from tests.support.faults import EVERY_TIME, failing, just_before
from tests.support.mail import card_mails, summaries
from tests.support.player import Player
from tests.support.tables import DAY, HOUR, Table, notices, sign_up
from tests.support.web_push import Subscription

BEA = "bea@example.com"
MINUTE = 60
ONE_CLICK = {"body": "List-Unsubscribe=One-Click"}


@pytest.fixture
def table(stack):
    """Bea has an address and no device, and was dealt in before she had either."""
    table = Table(*sign_up(stack, 3, locale="en"), name="El piso")
    table.players[1].confirm_email(BEA)
    return table


def time_of(mail):
    return datetime.fromisoformat(mail["at"])


def test_a_card_is_mailed_after_a_few_minutes_and_again_at_its_reminder(stack, table):
    ana, bea, _ = table.players
    dare = table.view(ana)["hand"][0]
    table.serve(ana, bea)
    stack.advance(4 * MINUTE)
    assert card_mails(stack, BEA) == []
    stack.advance(11 * MINUTE)
    (mail,) = card_mails(stack, BEA)
    assert mail["subject"] == "El piso: Ana has served you a dare."
    for part in (mail["text"], mail["html"]):
        assert f"/#/table/{table.id}/{dare['id']}?as={bea.id}" in part
        assert "Saturday 2 January 2027 at 12:00 (UTC)" in part
        assert dare["text"] not in part

    stack.advance(DAY + HOUR)
    _, reminder = card_mails(stack, BEA)
    assert "Time is running out to answer Ana." in reminder["text"]


def test_what_falls_together_is_one_mail(stack, table):
    ana, bea, cai = table.players
    table.serve(ana, bea)
    stack.advance(2 * MINUTE)
    table.serve(cai, bea)
    Table(ana, bea, name="El viaje")
    stack.advance(HOUR)
    (mail,) = card_mails(stack, BEA)
    assert mail["subject"] == "2 dares are waiting for you"
    for line in ("Ana has served", "Cai has served", "El viaje", "The cards are dealt."):
        assert line in mail["text"]


def test_a_deal_and_a_rematch_are_mailed_but_not_to_whoever_dealt(stack):
    ana, bea = sign_up(stack, 2, locale="en")
    ana.confirm_email("ana@example.com")
    bea.confirm_email(BEA)
    table = Table(ana, bea, term="night")
    stack.advance(DAY)
    bea.ok("POST", f"{table.path}/rematch")
    stack.advance(HOUR)
    (deal,), (rematch,) = card_mails(stack, BEA), card_mails(stack, "ana@example.com")
    assert "The cards are dealt." in deal["text"]
    assert "Rematch!" in rematch["text"]


def test_a_card_and_its_reminder_are_mailed_whatever_the_player_has_fetched(stack, table):
    ana, bea, cai = table.players
    bea.connect()
    table.serve(ana, bea)
    table.serve(bea, cai)
    bea.ok("POST", "/v1/me/notices/read", {"up_to": notices(bea)[-1]["id"]})
    stack.advance(DAY - HOUR)
    assert [mail["subject"] for mail in card_mails(stack, BEA)] == [
        "El piso: Ana has served you a dare.",
        "El piso: Time is running out to answer Ana.",
    ]


def test_a_card_that_is_answered_in_time_is_not_mailed(stack, table):
    ana, bea, _ = table.players
    bea.ok("POST", f"{table.serve(ana, bea)}/refuse")
    stack.advance(DAY + HOUR)
    assert card_mails(stack, BEA) == []


def test_an_invitation_is_mailed_a_month_later_unless_it_is_taken_at_once(stack, table):
    ana, _, cai = table.players
    cai.confirm_email("cai@example.com")
    stack.advance(30 * DAY)
    lobby = ana.ok("POST", f"{table.path}/again", {})
    cai.ok("POST", f"/v1/tables/{lobby['id']}/join", {})
    stack.advance(HOUR)
    (mail,) = card_mails(stack, BEA)
    assert mail["subject"] == "El piso: Ana invites you to play again."
    assert card_mails(stack, "cai@example.com") == []


@pytest.mark.parametrize("abandoned", [False, True])
def test_a_second_sequel_does_not_cancel_the_invitation_to_the_first(stack, table, abandoned):
    ana, bea, cai = table.players
    link = table.link
    stack.advance(30 * DAY)
    first = ana.ok("POST", f"{table.path}/again", {})["id"]
    stack.advance(1)
    second = cai.ok("POST", f"{table.path}/again", {"name": "Otra"})["id"]
    if abandoned:
        cai.ok("POST", f"/v1/tables/{second}/leave")
    stack.advance(HOUR)
    (mail,) = card_mails(stack, BEA)
    assert "Ana invites you" in mail["text"]
    assert f"/#/?as={bea.id}" in mail["text"]
    assert ("Cai invites you" in mail["text"]) is not abandoned
    assert table.view(bea)["earlier_sequels"] == [first]
    joined = bea.ok("POST", "/v1/tables/join", {"link": link})["id"]
    assert joined == (first if abandoned else second)


def test_a_latecomer_is_mailed_when_they_are_let_in(stack, table):
    dan = Player(stack, "Dan", locale="en")
    dan.confirm_email("dan@example.com")
    dan.ok("POST", "/v1/tables/join", {"code": table.code})
    table.host.ok("POST", f"{table.path}/players/{dan.id}/admit")
    stack.advance(HOUR)
    (mail,) = card_mails(stack, "dan@example.com")
    assert "You're in!" in mail["subject"]


def test_a_card_that_comes_back_by_a_counter_is_new(stack, table):
    ana, bea, _ = table.players
    ana.ok("POST", f"{table.serve(bea, ana)}/counter")
    stack.advance(HOUR)
    (mail,) = card_mails(stack, BEA)
    assert "Counter! Ana" in mail["text"]


def test_a_player_with_a_working_phone_gets_no_mail_until_it_stops_working(stack, table):
    ana, bea, cai = table.players
    bea.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "phone"})
    table.serve(ana, bea)
    stack.advance(HOUR)
    assert card_mails(stack, BEA) == []
    stack.sns.disable("phone")
    table.serve(cai, bea)
    stack.advance(15 * MINUTE)
    assert len(card_mails(stack, BEA)) == 1


def test_its_own_link_stops_card_mail_and_leaves_summaries(stack, table):
    ana, bea, cai = table.players
    table.serve(ana, bea)
    stack.advance(HOUR)
    (mail,) = card_mails(stack, BEA)
    link = mail["headers"]["List-Unsubscribe"].strip("<>")
    assert mail["headers"]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert "Cards by email" in stack.request("GET", link).text
    assert bea.ok("GET", "/v1/me")["card_mail"] is True
    assert 'name="card_mail" value="on"' in stack.request("POST", link, **ONE_CLICK).text
    table.serve(cai, bea)
    stack.advance(3 * DAY)
    assert (len(card_mails(stack, BEA)), len(summaries(stack, BEA))) == (1, 1)
    stack.request("POST", link, body="card_mail=on")
    assert bea.ok("GET", "/v1/me")["card_mail"] is True


@pytest.mark.parametrize(
    ("changes", "mails"),
    [
        ({"card_mail": False}, 0),
        ({"summaries": False}, 1),
    ],
)
def test_only_its_own_switch_stops_card_mail(stack, table, changes, mails):
    ana, bea, _ = table.players
    assert bea.ok("PATCH", "/v1/me", changes)["card_mail"] is bool(mails)
    table.serve(ana, bea)
    stack.advance(HOUR)
    assert len(card_mails(stack, BEA)) == mails


def test_past_twelve_mails_a_day_every_card_is_still_mailed_hours_before_silence(stack):
    bea, *others = sign_up(stack, 9, locale="en")
    tables = [Table(*others, bea) for _ in range(2)]
    bea.confirm_email(BEA)
    served = {}
    for table in tables:
        for sender in others:
            served[f"{table.id}/{table.serve(sender, bea).rpartition('/')[2]}"] = stack.now
            stack.advance(10 * MINUTE)
    assert len(card_mails(stack, BEA)) == 12
    stack.advance(2 * DAY)

    reminders = [mail for mail in card_mails(stack, BEA) if "running out" in mail["text"]]
    assert len(card_mails(stack, BEA)) == 12 + len(reminders)
    assert all(time_of(b) - time_of(a) >= timedelta(hours=1) for a, b in pairwise(reminders))
    for card, at in served.items():
        last = max(time_of(mail) for mail in reminders if f"/{card}?" in mail["text"])
        assert timedelta(hours=19) < last - at < timedelta(hours=21), card


def test_a_stored_profile_keeps_card_mail_as_its_player_last_saw_it(stack):
    ana = Player(stack)
    (stored,) = (item for item in stack.items() if item["kind"]["S"] == "profile")
    del stored["card_mail"]
    for wanted in (True, False):
        put_raw(stack, stored | {"format": {"N": "2"}, "summaries": {"BOOL": wanted}})
        assert ana.ok("PATCH", "/v1/me", {"summaries": not wanted})["card_mail"] is wanted


@pytest.mark.parametrize("how", ["refused for good", "switched off"])
def test_a_device_that_cannot_be_pushed_to_does_not_count(stack, table, monkeypatch, how):
    ana, bea, _ = table.players
    bea.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "phone"})
    if how == "switched off":
        browser = Subscription().register(bea)
        for function in ("PlayersFunction", "OutboxFunction"):
            environment = stack.blueprint.functions[function].environment
            for name in ("FCM_APPLICATION_ARN", "WEB_PUSH_TOPIC_ARN"):
                monkeypatch.setitem(environment, name, "")
        config = stack.request("GET", "/v1/config").json
        assert (config["push_platforms"], config["web_push_key"]) == (["apns"], None)
        assert bea.ok("POST", "/v1/me/devices", browser.body)["push"] is False
        table.serve(ana, bea)
    else:
        with failing(stack, "Publish", AwsError("InvalidParameter", "Invalid parameter: Message")):
            table.serve(ana, bea)
        assert "never take" in stack.troubles.pop()
    stack.advance(15 * MINUTE)
    assert not any(device["working"] for device in bea.ok("GET", "/v1/me/reach")["devices"])
    assert (len(card_mails(stack, BEA)), stack.pushes) == (1, [])


def test_while_ses_refuses_the_mail_waits_and_spends_none_of_the_twelve(stack, table):
    ana, bea, _ = table.players
    with failing(stack, "SendEmail", "TooManyRequestsException", times=EVERY_TIME):
        table.serve(ana, bea)
        stack.advance(25 * MINUTE)
    stack.advance(HOUR)
    assert len(card_mails(stack, BEA)) == 1


@pytest.mark.parametrize("step", ["PutItem", "SendEmail", "TransactWriteItems"])
def test_two_jobs_that_wake_together_send_one_mail(stack, table, step):
    ana, bea, cai = table.players
    table.serve(ana, bea)
    table.serve(cai, bea)
    stack.advance(4 * MINUTE)
    other = MailNotice(bea.id, max(notice["id"] for notice in notices(bea)))

    def run_the_other():
        with stack.acting_as("OutboxFunction"), suppress(RetryLater):
            mail_cards(other)

    with just_before(stack, step, run_the_other, function="OutboxFunction"):
        stack.advance(HOUR)
    assert [mail["subject"] for mail in card_mails(stack, BEA)] == ["2 dares are waiting for you"]


def test_a_job_that_comes_back_after_its_mail_sends_no_other(stack, table):
    ana, bea, _ = table.players
    table.serve(ana, bea)
    with stack.acting_as():
        *_, job = store.query(outbox.key(partition(bea.id), MailNotice))
    stack.advance(HOUR)
    with stack.acting_as():
        store.write(outbox.reviving(job))  # as when the stream repeats its removal by TTL
    stack.advance(HOUR)
    assert len(card_mails(stack, BEA)) == 1


def test_relatives_who_share_an_inbox_get_one_summary_and_each_their_own_cards(stack):
    players, senders = sign_up(stack, 4), sign_up(stack, 3)
    table = Table(*senders, *players, term="night")
    for player, tag in zip(players, "abcd", strict=True):
        player.confirm_email(f"fam+{tag}@example.com")
    for sender in senders:
        for player in players:
            table.serve(sender, player)
        stack.advance(10 * MINUTE)
    assert [len(card_mails(stack, f"fam+{tag}@example.com")) for tag in "abcd"] == [3] * 4
    stack.advance(DAY)
    assert sum("resumen" in mail["subject"] for mail in stack.mail) == 1
