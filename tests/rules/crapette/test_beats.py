"""C19 and C20: silence, and the hold."""

from dataclasses import replace
from random import Random

import pytest

from dealt_rules.crapette import pacing, presence, seating
from dealt_rules.crapette.state import Line, Seat
from dealt_rules.crapette.timing import next_deadline, overdue
from dealt_rules.crapette.view import view_for
from tests.rules.crapette.positions import (
    ANA,
    BEA,
    NOON,
    after,
    at,
    dealt,
    invited,
    position,
    promised,
    ready,
)
from tests.rules.crapette.test_presence import DAY, back, lose, outcome


def beat(match, seat, *whens):
    for when in whens:
        match = presence.hear(after(match, when), seat, at(when))
    return match


def racing(*seats):
    return promised(position("7S"), *seats)


def against_a_bot():
    match = seating.face_bot("m", Seat("ana", "Ana"), 3, NOON, Random(0))
    return after(
        ready(promised(presence.attach(match, ANA, Line("ana-1", NOON), NOON), ANA), ANA), 0
    )


def test_six_seconds_of_silence_pause_the_match_and_start_the_countdown():
    match = beat(racing(ANA, BEA), ANA, 4)
    assert (overdue(match, at(5.999)), overdue(match, at(6))) == (False, True)
    assert after(match, 5.999).phase == "playing"
    view = view_for(after(match, 6), ANA, at(6))
    assert (view.phase, [player.connected for player in view.players]) == ("paused", [True, False])
    assert (view.ends_at - view.now).total_seconds() == 60
    assert outcome(beat(match, ANA, *range(8, 68, 4))) == (None, None)
    assert outcome(beat(match, ANA, *range(8, 72, 4))) == ("forfeit", ANA)


def test_whoever_has_promised_nothing_may_be_silent():
    assert beat(racing(ANA), ANA, 4, 8, 12).phase == "playing"


def test_a_view_wakes_its_reader_for_the_others_silence_and_not_for_their_own():
    hers, theirs = (view_for(racing(ANA), seat, NOON) for seat in (ANA, BEA))
    assert [(view.wake_at - view.now).total_seconds() for view in (hers, theirs)] == [15, 6]


def test_a_frame_within_half_a_second_of_the_last_changes_nothing():
    match = racing(ANA)
    assert beat(match, ANA, 0.499) == match != beat(match, ANA, 0.5)


def test_the_silent_line_comes_back_with_its_next_frame_and_still_owes_beats():
    match = beat(racing(BEA), BEA, 20)
    assert view_for(match, ANA, at(20)).resume_at is not None
    assert (after(match, 22.999).phase, after(match, 23).phase) == ("paused", "playing")
    assert (after(match, 23).due, after(match, 26).phase) == (at(38), "paused")


def test_closing_a_silent_line_does_not_restart_its_countdown():
    assert outcome(after(lose(racing(BEA), BEA, 50), 66)) == ("forfeit", ANA)


def test_a_new_connection_has_promised_nothing():
    assert after(back(racing(BEA), BEA, 1), 14).phase == "playing"


@pytest.mark.parametrize("gone", [22, 57, 600])
def test_when_both_fall_silent_nothing_moves_and_nobodys_time_runs(gone):
    before = racing(ANA, BEA)
    match = back(back(before, ANA, gone), BEA, gone + 59)
    resumed = after(match, gone + 62)
    assert (resumed.phase, resumed.piles, resumed.due) == ("playing", before.piles, at(gone + 77))


def test_two_silent_players_are_waited_for_ten_minutes():
    match = racing(ANA, BEA)
    assert after(match, 605.999).phase == "paused"
    assert (*outcome(after(match, 606)), after(match, 606).why) == ("abandoned", None, "both_away")


def test_time_away_before_the_other_left_still_counts():
    match = beat(racing(ANA, BEA), ANA, *range(4, 44, 4))
    match = presence.promise(back(match, ANA, 300), ANA, at(300))
    assert presence.pause_ends_at(match, match.pause) == at(320)


def test_a_bot_plays_nothing_after_the_last_frame_and_waits_as_long_as_it_takes():
    before = against_a_bot()
    waiting = after(before, 20 * DAY)
    assert (waiting.phase, waiting.piles, next_deadline(waiting)) == ("paused", before.piles, None)
    resumed = after(beat(waiting, ANA, 20 * DAY), 20 * DAY + 3)
    assert (resumed.phase, resumed.piles) == (before.phase, before.piles)
    assert resumed.began == before.began + at(20 * DAY + 3) - NOON


def test_silence_before_the_first_flip_takes_back_ready():
    match = ready(after(ready(promised(dealt(), ANA), ANA), 6), BEA, when=6)
    assert (match.started, match.seats[ANA].present) == (False, False)


def test_no_beat_is_owed_until_the_friend_arrives():
    waiting = after(promised(presence.attach(invited(), ANA, Line("a", NOON), NOON), ANA), 3600)
    match = seating.join(
        waiting, Seat("bea", "Bea"), avoids=frozenset(), now=at(3600), rng=Random(0)
    )
    assert [after(match, when).seats[ANA].present for when in (3605.999, 3606)] == [True, False]


def test_an_older_connection_takes_the_seat_of_a_newer_one_that_looks_away():
    match, older = back(position(), ANA, 5), Line("ana-1", NOON)
    assert presence.outranked(match, ANA, older)
    assert not presence.outranked(presence.step_away(match, ANA, at(6)), ANA, older)


@pytest.mark.parametrize(
    ("trips", "holds"),
    [
        ((20, 200), [180, 0]),
        ((80, 20), [0, 60]),
        ((20, 29), [0, 0]),
        ((20, 30), [10, 0]),
        ((20, 5000), [200, 0]),
        ((-900, 100), [100, 0]),
        ((20, None), [0, 0]),
    ],
)
def test_the_nearer_player_is_held_by_the_difference_up_to_the_cap(trips, holds):
    match = position()
    for seat, trip in enumerate(trips):
        match = match if trip is None else pacing.timed(match, seat, [trip])
    assert [view_for(match, seat, NOON).hold_ms for seat in (ANA, BEA)] == holds


def test_one_stray_probe_counts_for_nothing_and_a_lasting_change_counts_by_halves():
    match = pacing.timed(position(), ANA, [900, 40, 42])
    assert match.seats[ANA].round_trip == 42
    assert pacing.timed(match, ANA, [50]) == match
    assert pacing.timed(match, ANA, [52]).seats[ANA].round_trip == 47


def test_a_line_is_timed_again_before_every_second_round():
    untimed = promised(dealt(), ANA)
    timed = pacing.timed(untimed, ANA, [40])
    assert [pacing.worth_timing(untimed, seat) for seat in (ANA, BEA)] == [True, False]
    again = [pacing.worth_timing(replace(timed, round=n), ANA) for n in (1, 2, 3, 4)]
    assert again == [False, True, False, True]
    assert not pacing.worth_timing(replace(timed, round=2, piles=(("8D",), ())), ANA)
