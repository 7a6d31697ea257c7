"""Matches that never start: saying no, not showing up, and what follows (C21 to C23)."""

from dataclasses import replace

from dealt_rules.crapette import line
from dealt_rules.crapette.state import SECOND, Finish, Match, Millis, Offer, Opponent, Phase, Why
from dealt_rules.illegal import IllegalMove, Reason

FREE_NO_SHOWS = 2
FIRST_WAIT = 60 * SECOND
LONGEST_WAIT = 15 * 60 * SECOND


def decline(match: Match, at: int) -> Match:
    """Call a match off before its first flip, with no winner."""
    if match.started:
        raise IllegalMove(Reason.ALREADY_STARTED)
    if match.phase is Phase.FINISHED:
        return match
    if at == _proposer(match):
        why = Why.WITHDRAWN
    else:
        why = Why.DECLINED
        match = match.with_seat(at, replace(match.seats[at], awaited=True))
    over = _blamed(match, walked_out=at).finished(Finish.RESIGNED, why=why)
    return replace(over, ended_by=at)


def decline_invite(match: Match, *, player: str, avoids: frozenset[str]) -> Match:
    """Say no without taking the seat. It is open to whoever could have taken it.

    Once somebody watches, the link is a room's, and one guest cannot end it for the rest.
    """
    if player in match.players:
        return decline(match, match.seat_of(player))
    if not avoids.isdisjoint(match.players):
        raise IllegalMove(Reason.NOT_FOUND)
    if len(match.seats) == 2:
        raise IllegalMove(Reason.MATCH_FULL)
    if match.phase is Phase.FINISHED or match.watchers:
        return match
    return match.finished(Finish.RESIGNED, why=Why.DECLINED)


def lapse(match: Match) -> Match:
    """The wait for an opponent, or for the first flip, has run out."""
    why = Why.EXPIRED if match.phase is Phase.WAITING else Why.NO_SHOW
    if match.searching and match.seats[0].silent:
        why = Why.LEFT
    return _blamed(match).finished(Finish.ABANDONED, why=why)


def may_ask_for_rematch(match: Match, at: int) -> bool:
    """A stranger is asked only if they came to this match, so that they cannot be pestered."""
    if match.phase is not Phase.FINISHED or len(match.seats) < 2:
        return False
    if match.next or line.others_wait(match) or not match.seats[1 - at].name:
        return False
    return match.opponent is Opponent.FRIEND or not asks_again(match, at)


def asks_again(match: Match, at: int) -> bool:
    """The other has declined this match, or let it lapse."""
    return match.seats[1 - at].awaited


def no_shows_after(match: Match, player: str, no_shows: int) -> int:
    """A player's no-shows in a row, once their latest search has come to `match`."""
    return 0 if match.started else no_shows + match.seats[match.seat_of(player)].no_show


def wait_after(no_shows: int) -> Millis:
    if no_shows <= FREE_NO_SHOWS:
        return 0
    return min(FIRST_WAIT << min(no_shows - FREE_NO_SHOWS - 1, 10), LONGEST_WAIT)


def _proposer(match: Match) -> int | None:
    if match.asker is not None:
        return match.asker
    strangers = match.opponent is Opponent.ANYONE and len(match.seats) == 2
    return None if strangers or match.offer is Offer.NEXT_IN_LINE else 0


def _blamed(match: Match, *, walked_out: int | None = None) -> Match:
    """Whoever is not ready is a no-show, unless they were there and the other left first."""
    if not (match.just_paired or match.offer or match.line):
        return match
    hasty = walked_out is not None and not match.seats[walked_out].ready
    seats = (
        replace(seat, no_show=not (seat.ready or (hasty and at != walked_out and seat.present)))
        for at, seat in enumerate(match.seats)
    )
    return replace(match, seats=tuple(seats))
