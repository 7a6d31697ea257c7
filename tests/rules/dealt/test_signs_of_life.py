import pytest

from dealt_rules.dealt import extensions, serving, timing
from dealt_rules.dealt.extensions import Extension
from dealt_rules.dealt.state import Term
from tests.rules.dealt.positions import (
    COOK,
    DAY,
    HOUR,
    NOON,
    SECOND,
    SING,
    answer,
    pending,
    refused,
    serve,
    table_with,
    told,
    view,
)


def owed(term=Term.MONTH):
    """Ana holds a card, Bea owes a dare, and Cai has nothing left to do."""
    return pending(table_with(term, ana=[SING, COOK], bea=[], cai=[]), SING, "ana", "bea")


def signs(table, kind, until=None):
    events = timing.settle(table, until or table.end).events
    return [(event.at - NOON, *event.to) for event in events if event.kind == kind]


def nudge(table, by="ana", now=NOON):
    return serving.nudge(table, by=by, card_id=SING.id, now=now)


def test_d38_the_sender_nudges_a_pending_dare_once_a_day():
    nudged = nudge(owed())
    assert told(nudged) == [("nudge", "bea")]
    assert [view(nudged.table, p).cards[0].nudge_at for p in ("ana", "bea")] == [NOON + DAY, None]
    with refused("already_nudged"):
        nudge(nudged.table, now=NOON + DAY - SECOND)
    assert nudge(nudged.table, now=NOON + DAY).events


def test_d38_nobody_else_nudges_and_nothing_else_is_nudged():
    for other in ("bea", "cai"):
        with refused("not_your_card"):
            nudge(owed(), by=other)
    with refused("not_pending"):
        nudge(answer(serving.fulfil, owed(), SING, "bea"))
    with refused("not_pending"):
        nudge(serve(table_with(ana=[SING], bea=[]), SING, "ana", "bea"))
    with refused("table_ended"):
        nudge(timing.settle(owed(), NOON + 30 * DAY).table)


@pytest.mark.parametrize(("term", "hours"), [("night", 8), ("weekend", 40), ("month", 72)])
def test_d39_a_pending_dare_gets_one_reminder(term, hours):
    assert signs(owed(Term(term)), "pending") == [(hours * HOUR, "bea")]


def test_d39_none_comes_for_a_dare_that_is_done_or_was_accepted_in_the_last_moments():
    assert signs(answer(serving.fulfil, owed(), SING, "bea"), "pending") == []
    table = table_with(Term.NIGHT, ana=[SING], bea=[])
    for before_the_end, reminders in ((1.5 * HOUR, 1), (1.5 * HOUR - 2 * SECOND, 0)):
        now = table.end - before_the_end
        late = answer(
            serving.accept, serve(table, SING, "ana", "bea", now=now), SING, "bea", now=now
        )
        assert len(signs(late, "pending")) == reminders


@pytest.mark.parametrize(
    ("term", "hours"), [("night", 2), ("weekend", 6), ("fortnight", 24), ("month", 48)]
)
def test_d40_the_last_call_is_for_those_who_hold_a_card_or_owe_a_dare(term, hours):
    at = Term(term).lasts - hours * HOUR
    assert signs(owed(Term(term)), "last_call") == [(at, "ana", "bea")]


def test_d40_an_extension_brings_another_only_if_there_is_time_for_it():
    now = NOON + 29 * DAY
    called = timing.settle(owed(), now).table
    day, week = (
        extensions.extend(called, by="ana", extension=by, avoids=(), now=now).table
        for by in Extension
    )
    assert signs(day, "last_call") == []
    assert signs(week, "last_call") == [(35 * DAY, "ana", "bea")]


def test_d39_d40_a_reminder_found_after_the_end_is_not_sent():
    late = timing.settle(owed(), NOON + 31 * DAY)
    assert [event.kind for event in timing.worth_telling(late)] == ["ended"]


def test_d25_a_host_cannot_reach_one_who_blocked_them_by_extending():
    table, heard = owed(Term.NIGHT), []
    for _ in range(3):
        now = table.end - (SECOND if not heard else -SECOND)
        extended = extensions.extend(
            table, by="ana", extension=Extension.DAY, now=now, avoids={"bea"}
        )
        outcome = extended.then(timing.settle(extended.table, extended.table.end))
        table = outcome.table
        heard += [e.kind for e in outcome.events if "bea" in e.to and e.card is None]
    assert heard == ["ended"]


def test_an_alarm_is_kept_while_it_is_still_to_ring_and_soon_enough():
    table = timing.with_alarm(serve(table_with(ana=[SING], bea=[]), SING, "ana", "bea"), NOON)
    assert table.alarm == NOON + 19.2 * HOUR
    accepted = answer(serving.accept, table, SING, "bea")
    assert timing.with_alarm(accepted, table.alarm - SECOND) == accepted
    assert timing.with_alarm(accepted, table.alarm).alarm == NOON + 40 * HOUR
    assert timing.with_alarm(timing.settle(accepted, table.end).table, table.end).alarm is None
