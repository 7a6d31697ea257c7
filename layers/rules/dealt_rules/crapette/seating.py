"""How two players come to sit at a match (C18, C21, C22, C25)."""

from dataclasses import replace
from random import Random

from dealt_rules.crapette import bots, rounds, watching
from dealt_rules.crapette.cards import DECK
from dealt_rules.crapette.state import (
    INVITE_LASTS,
    READY_WAIT,
    SEARCH_LASTS,
    Invite,
    Match,
    Millis,
    Offer,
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
    return begin(
        Match(match_id, Opponent.BOT, (host,), Phase.WAITING, now), bots.seat(level), now, rng
    )


def join(match: Match, guest: Seat, *, avoids: frozenset[str], now: Millis, rng: Random) -> Match:
    """Joining twice changes nothing. Across a block it fails as a wrong code does."""
    if guest.player in match.players:
        return match
    if not avoids.isdisjoint(match.everyone):
        raise IllegalMove(Reason.NOT_FOUND)
    if len(match.seats) == 2:
        raise IllegalMove(Reason.MATCH_FULL)
    if match.phase is not Phase.WAITING:
        raise IllegalMove(Reason.NOT_FOUND)
    return begin(watching.leave(match, guest.player), guest, now, rng)


def challenge(
    match_id: str, host: Seat, guest: Seat, invite: Invite, now: Millis, rng: Random
) -> Match:
    """The seat is the guest's alone, so the invite only lets others watch."""
    match = begin(invite_friend(match_id, host, invite, now), guest, now, rng)
    return offered(match, Offer.CHALLENGE, by=0)


def offered(match: Match, offer: Offer, *, by: int) -> Match:
    asked = match.with_seat(1 - by, replace(match.seats[1 - by], awaited=True))
    return replace(asked, offer=offer, asker=by)


def accept(match: Match, player: str) -> Match:
    """Say yes to a challenge or a rematch."""
    at = match.seat_of(player)
    if match.phase is Phase.FINISHED:
        return match
    return match.with_seat(at, replace(match.seats[at], awaited=False))


def rename(match: Match, player: str, name: str) -> Match:
    """An empty name is a deleted account's, and stays empty."""
    if watcher := match.watcher(player):
        return match.with_watcher(replace(watcher, name=name))
    at = match.seat_of(player)
    seat = match.seats[at]
    if not seat.name:
        return match
    return match.with_seat(at, replace(seat, name=name, locale=seat.locale if name else ""))


def begin(match: Match, guest: Seat, now: Millis, rng: Random) -> Match:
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
