"""Who may take a seat or ask again, what a flip and an end leave behind, and names."""

from random import Random

import pytest

from dealt_rules.crapette import consent, moves, seating
from dealt_rules.crapette.cards import DECK, Move
from dealt_rules.crapette.state import IDLE, Seat
from tests.rules.crapette.positions import (
    ANA,
    BEA,
    NOON,
    after,
    at,
    dealt,
    invited,
    offer_rematch,
    play,
    position,
    ready,
    refused,
    seen_from,
)


def join(match, avoids=()):
    guest = Seat("cai", "Cai")
    return seating.join(match, guest, avoids=frozenset(avoids), now=NOON, rng=Random(0))


def test_a_third_player_is_told_that_it_is_full_unless_there_is_a_block():
    with refused("match_full"):
        join(dealt())
    with refused("not_found"):
        join(dealt(), avoids=["bea"])


def test_an_invite_is_shown_only_while_it_waits_and_still_opens_afterwards():
    assert seen_from(invited(), ANA, NOON).invite.link == "https://x/m"
    assert seen_from(dealt(), ANA, NOON).invite is None
    assert (dealt().invite.secret, dealt().invite.link) == ("s", "")


def test_a_rematch_needs_a_finished_match_with_somebody_opposite():
    with refused("match_not_finished"):
        offer_rematch(position())
    cancelled = moves.resign(invited(), ANA)
    assert not consent.may_ask_for_rematch(position(), ANA)
    assert not consent.may_ask_for_rematch(cancelled, ANA)
    with refused("unavailable"):
        offer_rematch(cancelled)


def test_a_bots_rematch_is_no_offer_and_has_the_same_bot():
    first = seating.face_bot("m", Seat("ana", "Ana", "en"), 2, NOON, Random(0))
    old, new = offer_rematch(moves.resign(first, ANA))
    assert (old.id, old.rematch, new.id, new.opponent, new.asker) == (
        "m",
        "new",
        "new",
        "bot",
        None,
    )
    assert [(s.player, s.name, s.locale, s.level) for s in new.seats] == [
        ("ana", "Ana", "en", 0),
        ("bot-2", "Liebre", "", 2),
    ]


@pytest.mark.parametrize("seat", [ANA, BEA])
def test_walking_out_loses_only_once_play_has_begun(seat):
    assert moves.walk_out(position(), seat).winner == 1 - seat
    early = moves.walk_out(dealt(), seat)
    assert (early.phase, early.winner, early.ended_by) == ("finished", None, seat)


def test_a_flip_and_a_play_lose_no_card_and_leave_nobody_ready():
    flipped = ready(dealt(), ANA, BEA)
    held = (*flipped.piles, *(seat.layout.cards for seat in flipped.seats))
    assert sorted(card for heap in held for card in heap) == sorted(DECK)
    assert [(len(seat.layout.stock), seat.ready) for seat in flipped.seats] == [(10, False)] * 2
    played = play(position(ana="7S 2S 3S 4S 5S 9C TC JC"), ANA, "7S", "8D", when=2)
    assert played.seats[ANA].layout.face_down == ("TC", "JC")
    assert played.idle_at == at(2) + IDLE


def test_a_card_that_was_played_elsewhere_does_not_pass_for_a_repeat():
    played = play(position(ana="7S 9S"), ANA, "7S", "8D")
    _, refusals = moves.play_all(played, ANA, [Move("7S", "KC")], round=1, now=NOON)
    assert [refusal.move for refusal in refusals] == [Move("7S", "KC")]
    _, late = moves.play_all(played, ANA, [Move("9S", "8D")], round=0, now=NOON)
    assert [(refusal.reason, refusal.move) for refusal in late] == [("too_late", Move("9S", "8D"))]


def test_the_servers_call_gives_the_smaller_pile_to_whoever_is_out():
    out = play(position(ana="7S", piles=("2C 3C 8D", "KC")), ANA, "7S", "8D")
    assert set(after(out, 5).seats[ANA].layout.cards) == {"5C", "KC"}


def test_a_rename_changes_one_seat_and_never_brings_a_deleted_name_back():
    renamed = seating.rename(position(), "bea", "Bia")
    assert [seat.name for seat in renamed.seats] == ["Ana", "Bia"]
    deleted = seating.rename(renamed, "bea", "")
    assert seating.rename(deleted, "bea", "Bia") == deleted
    players = seen_from(deleted, ANA, NOON, nameless="?").players
    assert [(player.id, player.name) for player in players] == [("ana", "Ana"), ("bea", "?")]
