"""The course of a round: the deal, the flips, and the taking of the piles (C2, C8–C13, C15)."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from dealt_rules.crapette.cards import Card
from dealt_rules.crapette.layout import Layout, lay_out
from dealt_rules.crapette.state import (
    CLAIM_WAIT,
    FLIP_WAIT,
    IDLE,
    STALL,
    Finish,
    Match,
    Millis,
    Phase,
    RoundEnd,
)


def deal(match: Match, shares: Sequence[Sequence[Card]], rng: Random) -> Match:
    seats = tuple(
        replace(seat, layout=lay_out(rng.sample(cards, len(cards))))
        for seat, cards in zip(match.seats, shares, strict=True)
    )
    return replace(match, seats=seats, piles=((), ()))


def announce_flip(match: Match, now: Millis) -> Match:
    return replace(match, phase=Phase.FLIPPING, due=now + FLIP_WAIT)


def carry_on(match: Match, now: Millis) -> Match:
    """Find the phase that follows a play or a flip."""
    if claimant(match) is not None:
        return replace(match, phase=Phase.CLAIMING, due=now + CLAIM_WAIT)
    if match.can_play(0) or match.can_play(1):
        return replace(match, phase=Phase.PLAYING, due=now + STALL)
    return announce_flip(match, now)


def claimant(match: Match) -> int | None:
    return next((at for at, seat in enumerate(match.seats) if not seat.layout.in_rows), None)


def flip(match: Match, now: Millis, rng: Random) -> Match:
    seats = tuple(replace(seat, ready=False) for seat in match.seats)
    match = replace(match, seats=seats, last_round=None)
    if not match.started:
        match = replace(match, idle_at=now + IDLE, began=now, asker=None, offer=None)
    if not any(seat.layout.stock for seat in seats):
        how, ahead = _ahead(match)
        return take_piles(match, ahead, now, rng, how)
    piles = tuple((*match.piles[at], *seat.layout.stock[:1]) for at, seat in enumerate(seats))
    seats = tuple(replace(s, layout=replace(s.layout, stock=s.layout.stock[1:])) for s in seats)
    return carry_on(replace(match, seats=seats, piles=piles), now)


def take_piles(
    match: Match, ahead: int | None, now: Millis, rng: Random, how: RoundEnd = RoundEnd.CLAIMED
) -> Match:
    """End the round. The seat that is `ahead` takes the smaller pile; else each takes their own."""
    piles, match = match.piles, replace(match, last_round=(how, ahead))
    if ahead is not None and len(piles[ahead]) > len(piles[1 - ahead]):
        piles = piles[::-1]
    shares = [(*seat.layout.cards, *piles[at]) for at, seat in enumerate(match.seats)]
    if all(shares):
        return announce_flip(replace(deal(match, shares, rng), round=match.round + 1), now)
    seats = tuple(replace(s, layout=Layout(stock=shares[at])) for at, s in enumerate(match.seats))
    took = None if match.began is None else now - match.began
    match = replace(match, seats=seats, piles=((), ()), took=took)
    return match.finished(Finish.OUT, winner=shares.index(()))


def _ahead(match: Match) -> tuple[RoundEnd, int | None]:
    """Who gains from a round that nobody finished (C13)."""
    held_back = [match.can_play(0), match.can_play(1)]
    if held_back[0] != held_back[1]:
        return RoundEnd.HELD_BACK, held_back.index(False)
    left = [seat.layout.in_rows for seat in match.seats]
    if left[0] == left[1]:
        return RoundEnd.LEVEL, None
    return RoundEnd.FEWER_CARDS, left.index(min(left))
