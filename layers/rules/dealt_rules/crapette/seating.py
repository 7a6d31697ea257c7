"""How two players come to sit at a match (C18, C21, C22)."""

from dataclasses import replace
from random import Random

from dealt_rules.crapette import bots, consent, rounds
from dealt_rules.crapette.cards import DECK
from dealt_rules.crapette.state import (
    INVITE_LASTS,
    READY_WAIT,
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
    return Match(match_id, Opponent.FRIEND, (host,), Phase.WAITING, due, invite=invite, began=now)


def search(match_id: str, host: Seat, now: Millis, *, held_until: Millis = 0) -> Match:
    """A stranger has not come until a socket of theirs takes the seat."""
    seats, held = (replace(host, awaited=True),), held_until if held_until > now else None
    due = now + SEARCH_LASTS
    return Match(match_id, Opponent.ANYONE, seats, Phase.WAITING, due, began=now, held_until=held)


def may_be_paired(match: Match, now: Millis) -> bool:
    return match.searching and not match.seats[0].silent and (match.held_until or 0) <= now


def keep_searching(match: Match, now: Millis) -> Match:
    return replace(match, due=now + SEARCH_LASTS) if match.searching else match


def search_anew(match: Match, now: Millis) -> Match:
    """Its player asks again, perhaps with no socket any more."""
    (seat,) = match.seats
    return keep_searching(
        match.with_seat(0, replace(seat, silent=seat.silent and bool(seat.attachment))), now
    )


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


def rematch(
    old: Match,
    match_id: str,
    now: Millis,
    rng: Random,
    *,
    asker: str,
    avoids: frozenset[str],
) -> tuple[Match, Match]:
    """The old match, which now names the new one, and the new one.

    It is an offer that the other player may decline. `avoids` are those whom the asker cannot
    play, for a block or because they have gone.
    """
    if old.phase is not Phase.FINISHED:
        raise IllegalMove(Reason.MATCH_NOT_FINISHED)
    at = old.seat_of(asker)
    if not consent.may_ask_for_rematch(old, at) or not avoids.isdisjoint(old.players):
        raise IllegalMove(Reason.UNAVAILABLE)
    host, guest = (
        bots.seat(seat.level) if seat.level else Seat(seat.player, seat.name, seat.locale)
        for seat in old.seats
    )
    offered_by = None if guest.level else at
    new = Match(match_id, old.opponent, (host,), Phase.WAITING, now, asker=offered_by)
    new = _begin(new, guest, now, rng)
    if offered_by is not None:
        new = new.with_seat(1 - offered_by, replace(new.seats[1 - offered_by], awaited=True))
    return replace(old, rematch=match_id), new


def come_to(match: Match, player: str) -> Match:
    """Asking for a rematch that the other has offered accepts it."""
    at = match.seat_of(player)
    if match.phase is Phase.FINISHED:
        return match
    return match.with_seat(at, replace(match.seats[at], awaited=False))


def rename(match: Match, player: str, name: str) -> Match:
    """An empty name is a deleted account's, and stays empty."""
    at = match.seat_of(player)
    seat = match.seats[at]
    if not seat.name:
        return match
    return match.with_seat(at, replace(seat, name=name, locale=seat.locale if name else ""))


def _begin(match: Match, guest: Seat, now: Millis, rng: Random) -> Match:
    (host,) = match.seats
    if host.present and host.heard is None:
        host = replace(host, heard=now)  # no beats were owed while the invite waited
    # The first flip waits for both, but a stranger is not worth waiting a day for.
    patience = READY_WAIT if match.opponent is Opponent.ANYONE else INVITE_LASTS
    match = replace(
        match,
        seats=(host, guest),
        began=now,
        held_until=None,
        phase=Phase.FLIPPING,
        due=now + patience,
        invite=replace(match.invite, link="") if match.invite else None,
    )
    deck, half = rng.sample(DECK, len(DECK)), len(DECK) // 2
    return rounds.deal(match, (deck[:half], deck[half:]), rng)
