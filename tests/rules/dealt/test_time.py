import re
from dataclasses import asdict, replace
from random import Random

import pytest

from dealt_rules.dealt import extensions, leaving, rematches, serving, timing
from dealt_rules.dealt.extensions import Extension
from dealt_rules.dealt.scoreboard import score
from dealt_rules.dealt.serving import accept, counter, fulfil, refuse
from dealt_rules.dealt.state import Term
from dealt_rules.dealt.timing import settle
from tests.rules.dealt.positions import (
    COOK,
    DAY,
    DECK,
    DRAW,
    HOUR,
    INFERNAL,
    MIME,
    NEW_INVITE,
    NOON,
    PICANTE,
    SECOND,
    SING,
    answer,
    join,
    limited,
    pending,
    refused,
    serve,
    state,
    table_with,
    told,
    view,
)

END = NOON + 60 * HOUR


def waiting(term=Term.WEEKEND, since=NOON):
    table = table_with(term, ana=[SING, COOK], bea=[DRAW], cai=[MIME])
    return serve(table, SING, "ana", "bea", now=since)


def ended():
    return settle(waiting(since=END - HOUR), END).table


def extend(table, now, extension=Extension.DAY, by="ana"):
    return extensions.extend(table, by=by, extension=extension, avoids=(), now=now).table


def rematch(table, by="bea", now=END, **avoids):
    avoids = {player: avoids.get(player, ()) for player in table.everyone}
    return rematches.rematch(
        table,
        memories={},
        by=by,
        table_id="next",
        invite=NEW_INVITE,
        avoids=avoids,
        deck=DECK,
        now=now,
        rng=Random(0),
    )


def test_d15_at_the_24th_hour_exactly_silence_has_accepted():
    assert state(settle(waiting(), NOON + DAY - SECOND).table, SING) == "waiting"
    outcome = settle(waiting(), NOON + DAY)
    assert told(outcome)[-1] == ("auto_accepted", "ana", "bea")
    with refused("already_answered"):
        answer(refuse, outcome.table, SING, "bea")


@pytest.mark.parametrize(("term", "hours"), [(Term.WEEKEND, 19.2), (Term.NIGHT, 9.6)])
def test_the_reminder_comes_once_when_four_fifths_of_the_wait_have_passed(term, hours):
    due = NOON + hours * HOUR
    assert settle(waiting(term), due - SECOND).events == ()
    reminded = settle(waiting(term), due)
    assert told(reminded) == [("reminder", "bea")]
    assert [e for e in settle(reminded.table, due + HOUR).events if e.kind != "last_call"] == []


@pytest.mark.parametrize("move", [accept, counter])
def test_a_reminder_that_comes_with_the_answer_is_not_sent(move):
    late = settle(waiting(), NOON + 20 * HOUR)
    both = late.then(move(late.table, by="bea", card_id="sing", now=NOON + 20 * HOUR))
    assert "reminder" not in [event.kind for event in timing.worth_telling(both)]


def test_looking_often_or_only_once_gives_the_same_table():
    table = often = serve(waiting(), MIME, "cai", "ana", now=NOON)
    for hour in range(70):
        often = settle(often, NOON + hour * HOUR).table
    assert often == settle(table, NOON + 400 * HOUR).table


@pytest.mark.parametrize(
    ("since", "on_silence", "becomes"),
    [(END - DAY, "accepts", "pending"), (END - DAY + SECOND, "expires", "expired")],
)
def test_d27_a_card_is_accepted_only_if_its_24_hours_end_by_the_tables(since, on_silence, becomes):
    card = view(waiting(since=since), "ana").cards[0]
    assert (card.on_silence, card.answer_by) == (on_silence, END)
    assert state(settle(waiting(since=since), END + DAY).table, SING) == becomes


def test_d27_on_a_night_table_silence_accepts_nothing_unless_it_is_extended():
    night = waiting(Term.NIGHT)
    assert state(settle(night, NOON + DAY).table, SING) == "expired"
    assert state(settle(extend(night, NOON), NOON + DAY).table, SING) == "pending"


def test_d26_d27_the_summary_names_all_who_tie_and_nobody_for_zero():
    table = answer(fulfil, answer(accept, waiting(), SING, "bea"), SING, "bea")
    table = serve(pending(table, DRAW, "bea", "cai"), MIME, "cai", "ana", now=END - HOUR)
    outcome = settle(table, END)
    summary = outcome.table.summary
    assert summary.most_served == ("ana", "bea", "cai")
    assert (summary.most_done, summary.most_refused) == (("bea",), ())
    assert (summary.unfinished, summary.unanswered) == (("draw",), ("mime",))
    assert told(outcome)[-1] == ("ended", "ana", "bea", "cai")


def test_d27_the_summary_is_frozen():
    table = settle(waiting(), END).table
    assert leaving.leave(table, player="bea", now=END).table.summary == table.summary


def test_d27_after_the_end_nothing_is_served_answered_fulfilled_or_joined():
    with refused("table_ended"):
        serve(ended(), COOK, "ana", "cai")
    for move in (accept, counter, serving.shield, refuse, fulfil):
        with refused("table_ended"):
            answer(move, ended(), SING, "bea")
    with refused("table_ended"):
        join(ended(), "dan")


@pytest.mark.parametrize(("extension", "days"), [(Extension.DAY, 1), (Extension.WEEK, 7)])
def test_d28_the_host_moves_the_end_by_a_day_or_a_week(extension, days):
    assert extend(waiting(), NOON, extension).ends_at == END + days * DAY
    with refused("not_host"):
        extend(waiting(), NOON, extension, by="bea")


def test_d29_a_table_reopens_from_now_for_up_to_seven_days_and_gets_a_new_summary():
    table = extend(ended(), END + 7 * DAY)
    assert (table.status, table.ends_at, table.summary) == ("running", END + 8 * DAY, None)
    assert state(table, SING) == "expired"
    assert settle(table, END + 8 * DAY).table.summary.unanswered == ()
    with refused("too_late_to_extend"):
        extend(ended(), END + 7 * DAY + SECOND)


def test_d29_a_table_with_a_rematch_does_not_reopen():
    with refused("too_late_to_extend"):
        extend(rematch(ended())[0], END)


def test_d29_a_table_lasts_a_year_at_most():
    table = extend(replace(waiting(), ends_at=NOON + 364 * DAY), NOON)
    with refused("too_late_to_extend"):
        extend(table, NOON)


def test_d5_a_code_is_held_until_the_table_can_no_longer_reopen():
    assert timing.code_kept_until(ended()) == END + 7 * DAY
    assert timing.code_kept_until(rematch(ended())[0]) is None


def test_d30_d31_a_rematch_has_the_same_host_limits_and_first_term_and_starts_at_once():
    table = settle(extend(limited(waiting(), bea=PICANTE), NOON), END + DAY).table
    table = leaving.leave(table, player="cai", now=END + DAY).table
    old, new = rematch(table, now=END + DAY)
    assert (old.rematch, told(new)) == ("next", [("rematch", "ana", "bea")])
    assert (new.table.host, new.table.status) == ("ana", "running")
    assert new.table.ends_at == END + DAY + 60 * HOUR
    assert [(s.limit, len(s.hand)) for s in new.table.seats] == [(INFERNAL, 8), (PICANTE, 8)]


def test_d31_a_rematch_is_asked_for_within_seven_days_after_the_end():
    with refused("table_not_ended"):
        rematch(waiting(), now=NOON)
    assert rematch(ended(), now=END + 7 * DAY)[0].rematch == "next"
    with refused("too_late_for_rematch"):
        rematch(ended(), now=END + 7 * DAY + SECOND)


def test_d31_of_two_in_a_block_the_one_who_sat_first_plays():
    assert rematch(ended(), bea={"cai"}, cai={"bea"})[1].table.everyone == ("ana", "bea")
    with refused("unavailable"):
        rematch(ended(), by="cai", bea={"cai"}, cai={"bea"})
    with refused("too_few_players"):
        rematch(ended(), by="ana", ana={"bea", "cai"}, bea={"ana"}, cai={"ana"})


def test_d32_nobody_wins_and_the_scoreboard_counts_only_served_done_and_refused():
    table = table_with(ana=[SING, COOK, DRAW], bea=[], cai=[])
    table = answer(fulfil, pending(table, SING, "ana", "bea"), SING, "bea")
    table = answer(serving.shield, serve(table, COOK, "ana", "bea"), COOK, "bea")
    table = answer(refuse, serve(table, DRAW, "ana", "cai"), DRAW, "cai")
    table = settle(table, END).table
    assert [asdict(score(table, player)) for player in table.everyone] == [
        {"served": 3, "done": 0, "refused": 0},
        {"served": 0, "done": 1, "refused": 0},
        {"served": 0, "done": 0, "refused": 1},
    ]
    assert not re.search("winner|points|rank", repr(view(table, "ana", END)))
