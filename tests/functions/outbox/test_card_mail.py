from contextlib import suppress
from datetime import datetime, timedelta
from random import Random

import pytest

from dealt_core.notifications.card_mail import MailNotice
from dealt_core.notifications.mail.cards import mail_cards
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import RetryLater
from dealt_core.players.profiles import partition
from tests.support.faults import EVERY_TIME, failing, just_before
from tests.support.mail import card_mails, summaries
from tests.support.player import Player
from tests.support.tables import DAY, HOUR, Table, notices, sign_up

BEA = "bea@example.com"
MINUTE = 60
ONE_CLICK = {"body": "List-Unsubscribe=One-Click"}


@pytest.fixture
def table(stack):
    """Bea has an address and no device, and has seen her hand."""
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
        assert f"/#/table/{table.id}/{dare['id']}" in part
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


@pytest.mark.parametrize("how", ["fetched", "answered", "acted", "fetched before the outbox ran"])
def test_nothing_is_mailed_of_a_card_that_the_player_has_seen(stack, table, how):
    ana, bea, cai = table.players
    own = table.view(bea)["hand"][0]["id"]
    stack.deliver = how != "fetched before the outbox ran"
    card = table.serve(ana, bea)
    if how == "answered":
        bea.ok("POST", f"{card}/refuse")
    elif how == "acted":
        bea.ok("POST", f"{table.path}/cards/{own}/serve", {"to": cai.id})
    else:
        table.view(bea)
    stack.deliver = True
    stack.advance(DAY + HOUR)
    assert card_mails(stack, BEA) == []


def test_a_notice_marked_as_read_is_not_mailed(stack, table):
    ana, bea, _ = table.players
    table.serve(ana, bea)
    bea.ok("POST", "/v1/me/notices/read", {"up_to": notices(bea)[-1]["id"]})
    stack.advance(HOUR)
    assert card_mails(stack, BEA) == []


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
        ({"summaries": False}, 0),
        ({"summaries": False, "card_mail": True}, 1),
    ],
)
def test_one_who_has_unsubscribed_gets_none_unless_they_ask(stack, table, changes, mails):
    ana, bea, _ = table.players
    assert bea.ok("PATCH", "/v1/me", changes)["card_mail"] is bool(mails)
    table.serve(ana, bea)
    stack.advance(HOUR)
    assert len(card_mails(stack, BEA)) == mails


@pytest.mark.parametrize(("term", "hours", "seed"), [("night", 11.5, 1), ("weekend", 59, 2)])
def test_four_mails_a_day_hold_every_card_before_its_time_runs_out(stack, term, hours, seed):
    bea, *others = sign_up(stack, 7, locale="en")
    bea.confirm_email(BEA)
    table, rng, began = Table(*others, bea, term=term), Random(seed), stack.now
    waiting, due = {}, {}
    for at in sorted(rng.uniform(0, hours * HOUR) for _ in range(9)):
        stack.advance(at - (stack.now - began).total_seconds())
        sender = next((p for p in others if waiting.get(p.id, began) <= stack.now), None)
        if sender:
            card = table.serve(sender, bea).rpartition("/")[2]
            served = next(c for c in table.view(sender)["cards"] if c["id"] == card)
            due[card] = waiting[sender.id] = datetime.fromisoformat(served["answer_by"])
    stack.advance(3 * DAY)

    mails = card_mails(stack, BEA)
    times = [time_of(mail) for mail in mails]
    assert len(due) >= 6
    assert all(b - a > timedelta(days=1) for a, b in zip(times, times[4:], strict=False))
    for card, answer_by in due.items():
        assert any(f"/{card}\n" in m["text"] and time_of(m) < answer_by for m in mails), card


def test_while_ses_refuses_the_mail_waits_and_spends_none_of_the_four(stack, table):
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


def test_spellings_of_one_inbox_share_its_mail(stack):
    host, players = Player(stack), sign_up(stack, 3)
    for player, name in zip(players, ("b.ea", "bea+2", "be.a+3"), strict=True):
        player.confirm_email(f"{name}@gmail.com")
    Table(host, *players, term="night")
    stack.advance(DAY)
    sent = [mail["subject"] for mail in stack.mail if "List-Unsubscribe" in mail["headers"]]
    assert sum("resumen" in subject for subject in sent) == 1
    for _ in range(3):
        Table(host, *players)
        stack.advance(HOUR)
    day = stack.now - timedelta(hours=4)
    assert sum(time_of(mail) > day for mail in stack.mail) <= 4
