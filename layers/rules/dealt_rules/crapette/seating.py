"""How two players come to sit at a match (C18)."""

from dataclasses import replace
from random import Random

from dealt_rules.crapette import bots, rounds
from dealt_rules.crapette.cards import DECK
from dealt_rules.crapette.state import (
    IDLE,
    INVITE_LASTS,
    SEARCH_LASTS,
    Invite,
    Match,
    Millis,
    Opponent,
    Phase,
    Seat,
)
from dealt_rules.illegal import IllegalMove, Reason


def invite_friend(match_id: str, host: Seat, invite: Invite, now: Millis) -> Match:
    due = now + INVITE_LASTS
    return Match(match_id, Opponent.FRIEND, (host,), Phase.WAITING, due, invite=invite)


def search(match_id: str, host: Seat, now: Millis) -> Match:
    return Match(match_id, Opponent.ANYONE, (host,), Phase.WAITING, now + SEARCH_LASTS)


def keep_searching(match: Match, now: Millis) -> Match:
    return replace(match, due=now + SEARCH_LASTS) if match.searching else match


def face_bot(match_id: str, host: Seat, level: int, now: Millis, rng: Random) -> Match:
    return _begin(
        Match(match_id, Opponent.BOT, (host,), Phase.WAITING, now), bots.seat(level), now, rng
    )


def join(match: Match, guest: Seat, *, avoids: frozenset[str], now: Millis, rng: Random) -> Match:
    """Joining twice changes nothing. Across a block it fails as a wrong code does."""
    if guest.player in match.players:
        return match
    if not avoids.isdisjoint(match.players):
        raise IllegalMove(Reason.NOT_FOUND)
    if len(match.seats) == 2:
        raise IllegalMove(Reason.MATCH_FULL)
    if match.phase is not Phase.WAITING:
        raise IllegalMove(Reason.NOT_FOUND)
    return _begin(match, guest, now, rng)


def rematch(old: Match, match_id: str, now: Millis, rng: Random) -> tuple[Match, Match]:
    """The old match, which now names the new one, and the new one."""
    if old.phase is not Phase.FINISHED:
        raise IllegalMove(Reason.MATCH_NOT_FINISHED)
    if len(old.seats) < 2:
        raise IllegalMove(Reason.UNAVAILABLE)
    host, guest = (
        bots.seat(seat.level) if seat.level else Seat(seat.player, seat.name, seat.locale)
        for seat in old.seats
    )
    new = _begin(Match(match_id, old.opponent, (host,), Phase.WAITING, now), guest, now, rng)
    return replace(old, rematch=match_id), new


def rename(match: Match, player: str, name: str) -> Match:
    """An empty name is a deleted account's, and stays empty."""
    at = match.seat_of(player)
    seat = match.seats[at]
    if not seat.name:
        return match
    return match.with_seat(at, replace(seat, name=name, locale=seat.locale if name else ""))


def _begin(match: Match, guest: Seat, now: Millis, rng: Random) -> Match:
    # The first flip waits for both, but a stranger is not worth waiting a day for.
    patience = IDLE if match.opponent is Opponent.ANYONE else INVITE_LASTS
    match = replace(
        match,
        seats=(*match.seats, guest),
        phase=Phase.FLIPPING,
        due=now + patience,
        invite=replace(match.invite, link="") if match.invite else None,
    )
    deck, half = rng.sample(DECK, len(DECK)), len(DECK) // 2
    return rounds.deal(match, (deck[:half], deck[half:]), rng)
