from random import Random

from dealt_rules.crapette import moves, presence, seating
from dealt_rules.crapette.state import Attachment, Seat
from dealt_rules.crapette.timing import next_deadline
from tests.rules.crapette.positions import (
    ANA,
    BEA,
    NOON,
    after,
    at,
    connect,
    dealt,
    invited,
    play,
    position,
    ready,
    refused,
)

DAY = 24 * 3600


def lose(match, seat, when):
    return presence.drop(after(match, when), match.seats[seat].attachment.connection, at(when))


def back(match, seat, when):
    return connect(after(match, when), seat, f"{seat}-{when}", when)


def outcome(match):
    return match.reason, match.winner


def test_a_lost_connection_pauses_the_match():
    match = lose(position("7S 6S"), BEA, 10)
    assert match.phase == "paused"
    with refused("not_playing"):
        play(match, ANA, "7S", "8D", when=11)


def test_play_resumes_three_seconds_after_they_are_back_with_every_timer_frozen():
    match = back(lose(position("7S"), BEA, 10), BEA, 50)
    assert after(match, 52.999).phase == "paused"
    resumed = after(match, 53)
    assert (resumed.phase, next_deadline(resumed), resumed.idle_at) == ("playing", at(58), at(343))


def test_sixty_seconds_away_forfeits():
    match = lose(position("7S"), BEA, 10)
    assert after(match, 69.999).phase == "paused"
    assert outcome(after(match, 70)) == ("forfeit", ANA)


def test_a_player_has_two_minutes_of_pauses_in_all():
    match = back(lose(position("7S"), BEA, 0), BEA, 50)
    match = lose(back(lose(match, BEA, 54), BEA, 104), BEA, 108)
    assert after(match, 127.999).phase == "paused"
    assert outcome(after(match, 128)) == ("forfeit", ANA)


def test_dropping_and_coming_straight_back_cannot_stall_for_ever():
    match = position("7S")
    for second in range(0, 80, 2):
        match = back(lose(match, BEA, second), BEA, second)
    assert outcome(after(lose(match, BEA, 80), 80)) == ("forfeit", ANA)


def test_both_gone_for_ten_minutes_abandons_the_match():
    match = lose(lose(position("7S"), ANA, 0), BEA, 10)
    assert after(match, 609.999).phase == "paused"
    assert outcome(after(match, 610)) == ("abandoned", None)


def test_while_both_are_gone_nobodys_time_runs():
    match = back(lose(lose(position("7S"), ANA, 0), BEA, 10), BEA, 100)
    assert after(match, 149.999).phase == "paused"
    assert outcome(after(match, 150)) == ("forfeit", BEA)


def test_play_resumes_only_when_both_are_back():
    match = back(lose(lose(position("7S"), ANA, 0), BEA, 1), ANA, 5)
    assert after(match, 30).phase == "paused"
    assert after(back(match, BEA, 30), 33).phase == "playing"


def test_only_the_newest_connection_counts():
    match = back(position("7S"), ANA, 5)
    assert match.phase == "playing"
    assert presence.drop(match, "ana-1", at(6)) == match
    assert presence.attach(match, ANA, Attachment("ana-1", NOON), at(6)) == match


def test_five_minutes_with_no_play_abandons_the_match():
    match = ready(dealt(), ANA, BEA)
    assert after(match, 299.999).reason is None
    assert outcome(after(match, 300)) == ("abandoned", None)


def test_a_player_may_resign_even_in_a_pause_but_not_undo_a_result():
    match = moves.resign(lose(position("7S"), BEA, 0), ANA)
    assert outcome(match) == outcome(moves.resign(match, BEA)) == ("resigned", BEA)


def test_before_the_first_flip_nobody_forfeits_and_whoever_is_away_is_not_ready():
    match = ready(after(lose(ready(dealt(), ANA), ANA, 0), 3600), BEA, when=3600)
    assert (match.phase, match.tops) == ("flipping", ())
    assert outcome(after(match, DAY)) == ("abandoned", None)


def test_an_invite_lasts_a_day_and_resigning_cancels_it():
    assert after(invited(), DAY - 0.001).phase == "waiting"
    for over in (after(invited(), DAY), moves.resign(invited(), ANA)):
        assert (over.phase, over.winner) == ("finished", None)
        with refused("not_found"):
            seating.join(over, Seat("bea", "Bea"), avoids=frozenset(), now=NOON, rng=Random(0))


def test_a_search_lasts_a_minute_past_its_last_sync():
    match = seating.keep_searching(seating.search("m", Seat("ana", "Ana"), NOON), at(50))
    assert after(match, 109.999).phase == "waiting"
    assert outcome(after(match, 110)) == ("abandoned", None)
