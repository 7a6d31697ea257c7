"""C26 to C28: watchers, the line, and who plays next."""

import json
from dataclasses import replace
from random import Random

import pytest

from dealt_core.games.matches import packing
from dealt_rules.crapette import consent, evening, line, moves, presence, seating, watching
from dealt_rules.crapette.state import Attachment, Seat, Watcher
from dealt_rules.crapette.view import view_for
from tests.rules.crapette.positions import (
    ANA,
    BEA,
    NOON,
    after,
    at,
    connect,
    dealt,
    invited,
    offer_rematch,
    people,
    position,
    ready,
    refused,
)

HOUR = 3600


def watched(match, *names, looking=True, avoids=(), when=0):
    for name in names:
        socket = Attachment(f"{name}-1", NOON) if looking else None
        watcher = Watcher(name, name.title(), "en", at(when), attachment=socket)
        match = watching.watch(match, watcher, avoids=frozenset(avoids), now=at(when))
    return match


def under_way(*in_line):
    match = watched(ready(dealt(), ANA, BEA), *in_line)
    for name in in_line:
        match = line.join(match, name)
    return match


def won_by(match, seat):
    return after(moves.resign(ready(match, ANA, BEA), 1 - seat), 0)


def next_of(match, who=None, when=0):
    return evening.seat_the_next(match, "n", who or people(*match.everyone), at(when), Random(0))


def wins(match):
    return {each.player: each.wins for each in view_for(match, match.players[0], NOON).evening.wins}


def test_the_winner_meets_the_first_in_line_and_the_rest_follow_with_their_places():
    over = line.join(won_by(under_way("cai", "dan"), BEA), "ana")
    assert (over.next_at, view_for(over, "dan", NOON).evening.up_next) == (at(6), ["bea", "cai"])
    old, new = next_of(over)
    assert (old.next, old.line, new.evening) == ("n", (), "m")
    assert (new.players, new.line, new.everyone[2:]) == (("bea", "cai"), *[("dan", "ana")] * 2)
    assert wins(new) == {"bea": 1}
    assert wins(next_of(won_by(new, 1))[1]) == {"bea": 1, "cai": 1}


def test_whoever_is_not_there_is_skipped_and_keeps_their_place():
    over = presence.drop(won_by(under_way("cai", "dan"), ANA), "cai-1", NOON)
    new = next_of(over)[1]
    assert (new.players, new.line) == (("ana", "dan"), ("cai",))


def test_if_the_winner_has_gone_the_first_two_in_line_meet():
    over = presence.drop(won_by(under_way("cai", "dan"), ANA), "ana-1", NOON)
    assert next_of(over)[1].players == ("cai", "dan")
    assert after(presence.drop(over, "dan-1", NOON), 1).next_at is None


def test_one_who_is_not_ready_in_thirty_seconds_loses_their_turn():
    new = presence.without_frames(next_of(won_by(under_way("cai", "dan"), ANA))[1])
    assert after(ready(new, 0), 29.999).phase == "flipping"
    third = next_of(after(ready(new, 0), 30), when=36)[1]
    assert (third.players, third.line, wins(third)) == (("ana", "dan"), (), {"ana": 1})


def test_a_winner_who_would_rather_rest_leaves_the_seat_to_the_other():
    new = next_of(won_by(under_way("cai", "dan"), ANA))[1]
    declined = after(moves.resign(new, 0), 0)
    assert (declined.winner, next_of(declined)[1].players) == (None, ("cai", "dan"))


def test_nobody_is_in_line_twice_or_while_they_have_a_seat():
    match = under_way("cai")
    assert line.join(match, "cai") == match
    with refused("match_not_finished"):
        line.join(match, "ana")
    assert line.join(won_by(match, ANA), "ana").line == ("cai",)
    with refused("unavailable"):
        line.join(moves.resign(position(), ANA), "ana")


def test_a_block_or_a_ban_is_never_carried_to_the_next_match():
    over = line.join(won_by(under_way("cai", "dan"), ANA), "bea")
    new = next_of(over, people("ana", "bea", "dan", ana={"bea"}, bea={"ana"}))[1]
    assert new.everyone == ("ana", "dan")
    old, new = next_of(over, people("ana"))
    assert (old.line, old.next_at, new) == ((), None, None)


def test_a_rematch_takes_the_watchers_along_but_cannot_jump_the_line():
    over = won_by(under_way("cai"), ANA)
    assert not view_for(over, "bea", NOON).can_rematch
    with refused("unavailable"):
        offer_rematch(over)
    old, new = offer_rematch(line.leave(over, "cai"))
    assert (view_for(old, "cai", NOON).next, new.everyone[2:]) == ("new", ("cai",))
    assert (wins(new), after(line.join(new, "cai"), 0).due) == ({"ana": 1}, at(60))


def test_any_match_that_does_not_start_gives_way_to_the_line_and_the_willing_player_stays():
    match = after(line.join(watched(ready(dealt(), BEA), "cai"), "cai"), 0)
    assert after(match, 59.999).phase == "flipping"
    assert next_of(after(match, 60), when=66)[1].players == ("bea", "cai")


def test_a_line_hurries_no_invite_and_nobody_on_behalf_of_one_who_has_gone():
    for match in (watched(invited(), "cai"), watched(dealt(), "cai", looking=False)):
        assert after(line.join(match, "cai"), 0).due == at(24 * HOUR)


def deserted(*in_line):
    return presence.drop(presence.drop(under_way(*in_line), "ana-1", NOON), "bea-1", NOON)


@pytest.mark.parametrize("seen", [0, 300])
def test_two_who_vanish_give_way_to_two_in_line_a_minute_after_it_is_seen(seen):
    match = after(deserted("cai", "dan"), seen)
    assert after(match, seen + 59.999).phase == "paused"
    over = after(match, seen + 60)
    assert (over.why, next_of(over)[1].players) == ("both_away", ("cai", "dan"))


def test_they_keep_their_ten_minutes_unless_two_wait_throughout():
    hurried = after(deserted("cai", "dan"), 0)
    one_came_back = after(connect(hurried, ANA, "ana-2", 1), 1)
    for match in (
        deserted("cai"),
        presence.drop(hurried, "dan-1", at(1)),
        line.leave(line.leave(hurried, "cai"), "dan"),
    ):
        assert after(after(match, 1), 599).phase == "paused"
    assert one_came_back.pause.gives_way_at is None


def test_a_watcher_who_has_been_gone_half_an_hour_stays_behind():
    over = watched(won_by(under_way(), ANA), "cai", looking=False)
    assert [len(offer_rematch(over, when=when)[1].watchers) for when in (1799, 1800)] == [1, 0]


def test_an_evening_ends_twelve_hours_after_its_last_match_and_a_rematch_begins_another():
    over = won_by(under_way(), ANA)
    assert watched(over, "cai", when=12 * HOUR - 1).watchers
    with refused("not_found"):
        watched(over, "cai", when=12 * HOUR)
    new = offer_rematch(over, when=12 * HOUR)[1]
    assert (new.evening, new.invite.secret, wins(new)) == ("new", "x", {})


def test_the_ninth_watcher_takes_the_place_only_of_one_who_has_gone():
    full = watched(watched(under_way(), *"abcdefg"), "gone", looking=False)
    with refused("too_many_watchers"):
        watched(full, "late", when=59)
    assert watched(full, "late", when=60).everyone[2:] == (*"abcdefg", "late")


@pytest.mark.parametrize("other", ["ana", "cai"])
def test_nobody_watches_or_sits_across_a_block(other):
    with refused("not_found"):
        watched(under_way("cai"), "dan", avoids=[other])
    with refused("not_found"):
        seating.join(
            watched(invited(), "cai"),
            Seat("dan", "Dan"),
            avoids=frozenset([other]),
            now=NOON,
            rng=Random(0),
        )


def test_a_player_sends_a_watcher_away_and_another_watcher_cannot():
    match = under_way("cai", "dan")
    assert watching.send_away(match, by="bea", watcher="cai").line == ("dan",)
    with refused("only_watching"):
        watching.send_away(match, by="dan", watcher="cai")


def test_an_evening_is_read_back_as_it_was_stored():
    over = watched(won_by(under_way("cai", "dan"), ANA), "eva", looking=False)
    for match in (over, *next_of(over), after(deserted("cai", "dan"), 0)):
        stored = json.loads(json.dumps(packing.pack(match)))
        read = packing.unpack(match.id, 0, stored, [seat.name for seat in match.seats])
        assert read == presence.without_frames(replace(match, version=0))


def test_once_somebody_watches_only_the_host_can_call_the_invite_off():
    waiting = watched(invited(), "cai")
    for guest in ("bea", "cai"):
        assert consent.decline_invite(waiting, player=guest, avoids=frozenset()) == waiting
    assert consent.decline_invite(waiting, player="ana", avoids=frozenset()).why == "withdrawn"
