"""C19 and C20: silence, and the hold."""

from random import Random

import pytest

from dealt_rules.crapette import pacing, presence, seating
from dealt_rules.crapette.state import Attachment, Seat
from dealt_rules.crapette.timing import next_deadline, overdue, settle
from tests.rules.crapette.positions import (
    ANA,
    BEA,
    NOON,
    after,
    at,
    dealt,
    heard,
    invited,
    position,
    ready,
    seen_from,
)
from tests.rules.crapette.test_presence import DAY, back, lose, outcome


def beat(match, seat, *whens):
    for when in whens:
        match = presence.hear(after(match, when), seat, at(when))
    return match


def last_heard(*seats):
    return heard(position("7S"), *seats)


def timed(match, seat, *trips):
    for trip in trips:
        now = (match.seats[seat].heard or NOON) + 200
        match = presence.hear(match, seat, now, pacing.trip_of(sent=0, waited=0, arrived=trip))
    return match


def against_a_bot():
    match = seating.face_bot("m", Seat("ana", "Ana"), 3, NOON, Random(0))
    return after(
        ready(heard(presence.attach(match, ANA, Attachment("ana-1", NOON), NOON), ANA), ANA), 0
    )


def test_six_seconds_of_silence_pause_the_match_and_start_the_countdown():
    match = beat(last_heard(ANA, BEA), ANA, 4)
    assert (overdue(match, at(5.999)), overdue(match, at(6))) == (False, True)
    assert after(match, 5.999).phase == "playing"
    view = seen_from(after(match, 6), ANA, at(6))
    assert (view.phase, [player.connected for player in view.players]) == ("paused", [True, False])
    assert (view.ends_at - view.now).total_seconds() == 60
    assert outcome(beat(match, ANA, *range(8, 68, 4))) == (None, None)
    assert outcome(beat(match, ANA, *range(8, 72, 4))) == ("forfeit", ANA)


def stating(pace, *seats):
    match = last_heard(ANA, BEA)
    for seat in seats:
        match = presence.state_pace(match, seat, pace)
    return match


@pytest.mark.parametrize(("pace", "silence"), [(1000, 2), (1700, 2.7), (2000, 3), (4000, 6)])
def test_a_seat_that_states_a_quicker_pace_is_missed_sooner(pace, silence):
    match = beat(stating(pace, BEA), ANA, 1)
    assert [after(match, when).phase for when in (silence - 0.001, silence)] == [
        "playing",
        "paused",
    ]
    assert seen_from(after(match, silence), BEA, at(silence)).paused_by == ["bea"]


@pytest.mark.parametrize("pace", [1000, 1700, 4000])
def test_a_seat_that_keeps_its_pace_over_a_jittery_link_is_never_paused(pace):
    match, rng, sent = stating(pace, ANA, BEA), Random(0), 0
    while sent < 120_000:
        sent += rng.choice([pace, pace, presence.JUST_HEARD - 1])
        now = NOON + sent + rng.choice([0, 300])
        match = presence.hear(presence.hear(settle(match, now, rng), ANA, now), BEA, now)
        assert [seat.paused_for or seat.away_since for seat in match.seats] == [None, None]


def test_a_stated_pace_is_owed_only_from_ready_and_never_to_a_bot():
    waiting = presence.state_pace(heard(dealt(), ANA), ANA, 1700)
    matches = (waiting, ready(waiting, ANA), presence.state_pace(against_a_bot(), ANA, 1700))
    assert [seen_from(match, ANA, NOON).pace_ms for match in matches] == [4000, 1700, 4000]
    assert seen_from(invited(), ANA, NOON).pace_ms is None


def test_a_view_wakes_its_reader_for_the_others_silence_and_not_for_their_own():
    hers, theirs = (seen_from(last_heard(ANA), seat, NOON) for seat in (ANA, BEA))
    assert [(view.wake_at - view.now).total_seconds() for view in (hers, theirs)] == [15, 6]


def test_a_frame_within_a_fifth_of_a_second_of_the_last_changes_nothing():
    match = last_heard(ANA)
    assert beat(match, ANA, 0.199) == match != beat(match, ANA, 0.2)


def test_the_silent_socket_comes_back_with_its_next_frame_and_still_owes_beats():
    match = beat(last_heard(BEA), BEA, 20)
    assert seen_from(match, ANA, at(20)).resume_at is not None
    assert (after(match, 22.999).phase, after(match, 23).phase) == ("paused", "playing")
    assert (after(match, 23).due, after(match, 26).phase) == (at(38), "paused")


def test_closing_a_silent_socket_does_not_restart_its_countdown():
    assert outcome(after(lose(last_heard(BEA), BEA, 50), 66)) == ("forfeit", ANA)


def test_a_new_connection_owes_frames_at_once_and_at_the_usual_pace():
    match = presence.attach(beat(stating(1000, BEA), ANA, 1.5), BEA, Attachment("b", at(1)), at(1))
    assert [after(match, when).phase for when in (6.999, 7)] == ["playing", "paused"]


@pytest.mark.parametrize("gone", [22, 57, 600])
def test_when_both_fall_silent_nothing_moves_and_nobodys_time_runs(gone):
    before = last_heard(ANA, BEA)
    match = back(back(before, ANA, gone), BEA, gone + 59)
    resumed = after(match, gone + 62)
    assert (resumed.phase, resumed.piles, resumed.due) == ("playing", before.piles, at(gone + 77))


def test_two_silent_players_are_waited_for_ten_minutes():
    match = last_heard(ANA, BEA)
    assert after(match, 605.999).phase == "paused"
    assert (*outcome(after(match, 606)), after(match, 606).why) == ("abandoned", None, "both_away")


@pytest.mark.parametrize(("last", "ending"), [(53, ("abandoned", None)), (56, ("forfeit", BEA))])
def test_a_forfeit_stands_if_the_winner_was_there_however_late_anybody_looks(last, ending):
    match = beat(lose(last_heard(ANA, BEA), ANA, 0), BEA, *range(4, 53, 4), last)
    assert outcome(after(match, 700)) == ending


def test_a_forfeit_stands_though_the_pause_before_it_was_never_written():
    match = presence.hear(last_heard(ANA), BEA, at(62))
    assert outcome(after(match, 700)) == ("forfeit", BEA)


def test_time_away_before_the_other_left_still_counts():
    match = beat(last_heard(ANA, BEA), ANA, *range(4, 44, 4))
    match = back(match, ANA, 300)
    assert presence.pause_ends_at(match, match.pause) == at(320)


def test_a_bot_plays_nothing_after_the_last_frame_and_waits_as_long_as_it_takes():
    before = against_a_bot()
    waiting = after(before, 20 * DAY)
    assert (waiting.phase, waiting.piles, next_deadline(waiting)) == ("paused", before.piles, None)
    resumed = after(beat(waiting, ANA, 20 * DAY), 20 * DAY + 3)
    assert (resumed.phase, resumed.piles) == (before.phase, before.piles)
    assert resumed.began == before.began + at(20 * DAY + 3) - NOON


def test_silence_before_the_first_flip_takes_back_ready():
    match = ready(after(ready(heard(dealt(), ANA), ANA), 6), BEA, when=6)
    assert (match.started, match.seats[ANA].present) == (False, False)


def test_no_beat_is_owed_until_the_friend_arrives():
    waiting = after(heard(presence.attach(invited(), ANA, Attachment("a", NOON), NOON), ANA), 3600)
    match = seating.join(
        waiting, Seat("bea", "Bea"), avoids=frozenset(), now=at(3600), rng=Random(0)
    )
    assert [after(match, when).seats[ANA].present for when in (3605.999, 3606)] == [True, False]


def test_an_older_connection_takes_the_seat_of_a_newer_one_that_looks_away():
    match, older = back(position(), ANA, 5), Attachment("ana-1", NOON)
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
        match = match if trip is None else timed(match, seat, *[trip] * 3)
    assert [seen_from(match, seat, NOON).hold_ms for seat in (ANA, BEA)] == holds


@pytest.mark.parametrize(
    ("trips", "reading"),
    [
        ((40, 42), None),
        ((900, 40, 42), 42),
        ((40, 40, 40, 40, 900), 40),
        ((40, 40, 40, 40, 900, 900), 40),
        ((40, 40, 40, 40, 40, 600, 600, 600), 600),
    ],
)
def test_stray_trips_count_for_nothing_and_the_third_of_a_kind_is_believed(trips, reading):
    assert pacing.round_trip(timed(position(), ANA, *trips).seats[ANA]) == reading


def test_a_player_who_comes_back_is_timed_afresh():
    match = presence.step_away(timed(position(), ANA, 700, 700, 700), ANA, at(1))
    assert presence.hear(match, ANA, at(9), 2000).seats[ANA].trips == ()
