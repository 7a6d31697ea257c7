"""C21 and C22: strangers who are there, and saying no."""

from dataclasses import replace
from random import Random

import pytest

from dealt_rules.crapette import consent, moves, presence, seating
from dealt_rules.crapette.state import Opponent, Seat
from tests.rules.crapette.positions import (
    ANA,
    BEA,
    NOON,
    after,
    at,
    connect,
    dealt,
    heard,
    invited,
    offer_rematch,
    people,
    position,
    ready,
    refused,
    seen_from,
)


def connected(match, *seats):
    for seat in seats:
        match = connect(match, seat, f"socket-{seat}")
    return match


def searching(name="ana", **options):
    return seating.search("m", Seat(name, name.title()), NOON, **options)


def paired(host=None):
    guest = searching("bea").seats[0]
    return seating.join(host or searching(), guest, avoids=frozenset(), now=NOON, rng=Random(0))


def rematch(old, asker="ana", who=None):
    return offer_rematch(old, asker, who)[1]


def offer():
    return rematch(moves.resign(replace(position(), opponent=Opponent.ANYONE), ANA))


def ending(match):
    return match.reason, match.winner, match.why, match.ended_by


def no_shows(match):
    return [seat.no_show for seat in match.seats]


def test_a_search_is_not_paired_without_its_socket_and_ends_fifteen_seconds_later():
    match = connected(searching(), ANA)
    assert after(match, 59.999).phase == "waiting"
    for left, since in ((presence.drop(match, "socket-0", NOON), 0), (heard(match, ANA), 6)):
        waiting = after(left, since + 14.999)
        assert (waiting.phase, seating.may_be_paired(waiting, NOON)) == ("waiting", False)
        assert seating.may_be_paired(connect(waiting, ANA, "again", since + 14), NOON)
        assert ending(after(left, since + 15)) == ("abandoned", None, "left", None)
    assert after(match, 60).why == "expired"


def test_a_bot_is_offered_after_twenty_seconds_alone():
    assert [seen_from(searching(), ANA, at(when)).offer_bot for when in (19.999, 20)] == [
        False,
        True,
    ]
    assert not seen_from(invited(), ANA, at(20)).offer_bot


def test_strangers_have_twenty_seconds_to_be_ready_and_friends_a_day():
    assert (paired().due, dealt().due) == (at(20), at(86_400))


def test_whoever_is_not_ready_in_time_is_the_no_show():
    over = after(ready(connected(paired(), ANA, BEA), ANA), 300)
    assert (ending(over), no_shows(over)) == (("abandoned", None, "no_show", None), [False, True])


@pytest.mark.parametrize(
    ("there", "are_ready", "blamed"),
    [
        ((ANA, BEA), (ANA,), [False, True]),
        ((ANA, BEA), (), [True, False]),
        ((ANA,), (), [True, True]),
    ],
)
def test_leaving_a_stranger_before_the_first_flip_is_no_loss(there, are_ready, blamed):
    over = moves.resign(ready(connected(paired(), *there), *are_ready), ANA)
    assert (ending(over), no_shows(over)) == (("resigned", None, "declined", ANA), blamed)


def test_no_shows_add_up_until_a_match_starts_and_the_third_has_to_wait():
    missed = after(paired(), 300)
    assert [consent.no_shows_after(m, "ana", 2) for m in (missed, searching(), position())] == [
        3,
        2,
        0,
    ]
    waits = [consent.wait_after(count) // 60_000 for count in (0, 2, 3, 4, 6, 7, 10**6)]
    assert waits == [0, 0, 1, 2, 8, 15, 15]
    held = searching(held_until=at(60))
    assert [seating.may_be_paired(held, at(when)) for when in (59.999, 60)] == [False, True]


def test_a_friend_who_has_joined_wins_a_resignation_but_not_a_refusal():
    assert ending(moves.resign(dealt(), ANA)) == ("resigned", BEA, None, None)
    assert ending(consent.decline(dealt(), ANA)) == ("resigned", None, "withdrawn", ANA)
    assert ending(consent.decline(dealt(), BEA)) == ("resigned", None, "declined", BEA)
    with refused("already_started"):
        consent.decline(position(), ANA)


def test_an_invite_is_declined_by_whoever_could_have_taken_it():
    def decline(match, player="bea", avoids=()):
        return consent.decline_invite(match, player=player, avoids=frozenset(avoids))

    assert ending(decline(decline(invited()))) == ("resigned", None, "declined", None)
    assert decline(invited(), "ana").why == "withdrawn"
    with refused("not_found"):
        decline(invited(), avoids=["ana"])
    with refused("match_full"):
        decline(dealt(), "eva")


@pytest.mark.parametrize(("seat", "why"), [(ANA, "withdrawn"), (BEA, "declined")])
def test_a_rematch_is_withdrawn_or_declined_with_no_winner(seat, why):
    assert seen_from(offer(), BEA, NOON).offered_by == "ana"
    assert ending(moves.resign(connected(offer(), ANA, BEA), seat)) == ("resigned", None, why, seat)


def test_once_a_rematch_has_started_resigning_loses_it():
    started = ready(connected(offer(), ANA, BEA), ANA, BEA)
    assert (started.asker, moves.resign(started, ANA).winner) == (None, BEA)


def test_a_match_that_a_stranger_never_came_to_or_declined_has_no_rematch():
    ignored, declined = moves.resign(offer(), ANA), moves.resign(connected(offer(), BEA), BEA)
    for over in (ignored, connected(ignored, BEA), declined, moves.resign(paired(), ANA)):
        assert not seen_from(over, ANA, NOON).can_rematch
        with refused("unavailable"):
            rematch(over)
    assert rematch(declined, "bea").asker == BEA
    assert rematch(moves.resign(seating.accept(offer(), "bea"), ANA)).asker == ANA


def test_there_is_no_rematch_with_someone_whom_the_asker_cannot_play():
    with refused("unavailable"):
        rematch(moves.resign(position(), ANA), who=people("ana", "bea", ana={"bea"}, bea={"ana"}))


def test_looking_at_an_offer_does_not_accept_it_and_being_ready_does():
    looking = connected(offer(), BEA)
    awaited = [m.seats[BEA].awaited for m in (looking, ready(looking, BEA))]
    assert awaited == [True, False]


def test_a_friend_who_declined_can_be_asked_again():
    declined = moves.resign(rematch(moves.resign(position(), ANA)), BEA)
    assert (rematch(declined).asker, consent.asks_again(declined, ANA)) == (ANA, True)
