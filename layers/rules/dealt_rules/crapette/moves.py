"""What a player can do. Each expects a match that has been settled up to `now`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from dealt_rules.crapette import consent, rounds
from dealt_rules.crapette.cards import Move, fits
from dealt_rules.crapette.state import IDLE, Finish, Match, Millis, Opponent, Phase
from dealt_rules.illegal import IllegalMove, Reason


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Reason
    move: Move | None = None


def play(match: Match, seat: int, move: Move, now: Millis) -> Match:
    """Put a face-up card on a pile (C3–C5)."""
    if move.on not in match.tops:
        raise IllegalMove(Reason.TOO_LATE)
    if match.phase is not Phase.PLAYING:
        raise IllegalMove(Reason.NOT_PLAYING)
    if move.card not in match.seats[seat].layout.tops:
        raise IllegalMove(Reason.NOT_YOUR_CARD)
    if not fits(move.card, on=move.on):
        raise IllegalMove(Reason.NOT_ADJACENT)
    return replay(match, [move], now)


def play_all(
    match: Match, seat: int, moves: Iterable[Move], *, round: int, now: Millis
) -> tuple[Match, tuple[Refusal, ...]]:
    """Judge each move by itself, and skip those that already stand."""
    refusals = []
    for move in moves:
        if round != match.round:
            refusals.append(Refusal(Reason.TOO_LATE, move))
        elif not stands(match, seat, move):
            try:
                match = play(match, seat, move, now)
            except IllegalMove as illegal:
                refusals.append(Refusal(illegal.reason, move))
    return match, tuple(refusals)


def replay(match: Match, moves: Iterable[Move], last_at: Millis) -> Match:
    """Carry out plays that have been judged already."""
    layouts, piles = [seat.layout for seat in match.seats], list(match.piles)
    for move in moves:
        seat = 0 if move.card in layouts[0].tops else 1
        pile = [cards[-1:] for cards in piles].index((move.on,))
        layouts[seat] = layouts[seat].without(move.card)
        piles[pile] += (move.card,)
    seats = tuple(replace(seat, layout=layouts[at]) for at, seat in enumerate(match.seats))
    match = replace(match, seats=seats, piles=tuple(piles), idle_at=last_at + IDLE)
    return rounds.carry_on(match, last_at)


def made_by(match: Match, seat: int) -> list[Move]:
    """The plays that a seat has made in this round."""
    played = match.seats[seat].layout.played
    return [
        Move(card, pile[at - 1])
        for pile in match.piles
        for at, card in enumerate(pile)
        if card in played
    ]


def stands(match: Match, seat: int, move: Move) -> bool:
    return move.card in match.seats[seat].layout.played and move in made_by(match, seat)


def ready(match: Match, seat: int, now: Millis, rng: Random) -> Match:
    """C9. Coming just after the flip that it was meant for is no fault."""
    if match.phase in (Phase.PLAYING, Phase.CLAIMING):
        return match
    if match.phase is not Phase.FLIPPING:
        raise IllegalMove(Reason.NOT_PLAYING)
    match = match.with_seat(seat, replace(match.seats[seat], ready=True, awaited=False))
    return rounds.flip(match, now, rng) if all(s.ready for s in match.seats) else match


def claim(match: Match, seat: int, now: Millis, rng: Random) -> Match:
    """Call «¡Crapette!» (C10, C11)."""
    if match.phase is not Phase.CLAIMING or rounds.claimant(match) != seat:
        raise IllegalMove(Reason.CANNOT_CLAIM)
    return rounds.take_piles(match, seat, now, rng)


def take(match: Match, seat: int) -> Match:
    """Take the last cards in hand (C14)."""
    mine = match.seats[seat]
    if match.phase not in (Phase.PLAYING, Phase.FLIPPING) or mine.layout.face_down:
        raise IllegalMove(Reason.CANNOT_TAKE)
    return match.with_seat(seat, replace(mine, layout=replace(mine.layout, in_hand=True)))


def resign(match: Match, seat: int) -> Match:
    """C17. Where no game has been agreed on yet, it calls the match off instead (C18, C22)."""
    if match.phase is Phase.FINISHED:
        return match
    unsettled = len(match.seats) < 2 or match.opponent is Opponent.ANYONE or match.offer is not None
    if unsettled and not match.started:
        return consent.decline(match, seat)
    return match.finished(Finish.RESIGNED, winner=1 - seat)


def walk_out(match: Match, seat: int) -> Match:
    """End the match however far it has come, at a loss only if play has begun."""
    return resign(match, seat) if match.started else consent.decline(match, seat)
