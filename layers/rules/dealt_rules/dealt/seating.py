"""Sitting down at a table, or knocking to be let in (D1 to D8, D42, D45)."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from random import Random

from dealt_rules.dealt import limits
from dealt_rules.dealt.cards import Deck
from dealt_rules.dealt.dealing import deal
from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.memory import Memory
from dealt_rules.dealt.state import MOST_SEATED, Guest, Seat, Status, Table
from dealt_rules.illegal import IllegalMove, Reason

# Whoever leaves keeps a scoreboard line and a hand, so both lists need a bound.
MOST_SEATS_EVER = 40
HOSTS_SEATS = 10  # the last of those, which a leaked link cannot use up
MOST_KNOCKS = 20
MOST_DECLINES = 3  # of one player's knocks
MOST_TURNED_AWAY = 60  # the declines, and the bars, that a table remembers
RETURNS_TOLD = 2  # the host hears no more of one who keeps coming and going


def join(
    table: Table,
    guest: Guest,
    *,
    by_link: bool,
    avoids: Collection[str],
    deck: Deck | None,
    now: datetime,
    rng: Random,
    memories: Collection[Memory] = (),
) -> Outcome:
    """Sit down, or knock (D6). `avoids` is everyone who is in a block with the guest."""
    known = table.find_seat(guest.id)
    if is_removed(table, guest.id):
        raise IllegalMove(Reason.REMOVED)
    if table.status is Status.ENDED:
        raise IllegalMove(Reason.TABLE_ENDED)
    if known and known.seated:
        return Outcome(table)
    _require_room(table, guest, avoids)
    if not must_knock(table, guest.id, by_link=by_link):
        return _sit(table, guest, avoids, deck, now, rng, memories)
    guest = replace(guest, code=table.invite.code)
    if any(knock.id == guest.id for knock in table.knocks):
        # Knocking again is the only way to change one's limit before the deal (D22).
        knocks = tuple(guest if knock.id == guest.id else knock for knock in table.knocks)
        return Outcome(replace(table, knocks=knocks))
    if not knocks_left(table, guest.id):
        raise IllegalMove(Reason.TOO_MANY_KNOCKS)
    if len(table.knocks) >= MOST_KNOCKS:
        raise IllegalMove(Reason.TABLE_FULL)
    knocked = Event(NoticeKind.KNOCK, now, (table.host,), actor=guest.id)
    return Outcome(replace(table, knocks=(*table.knocks, guest)), (knocked,))


def knocks_left(table: Table, player: str) -> int:
    """A knock that is under way is not yet used up."""
    return max(MOST_DECLINES - table.declined.count(player), 0)


def is_removed(table: Table, player: str) -> bool:
    known = table.find_seat(player)
    return player in table.barred or (known is not None and known.removed)


def must_knock(table: Table, player: str, *, by_link: bool) -> bool:
    if table.status is Status.LOBBY or table.invitation(player) or player in table.said_no:
        return False
    known = table.find_seat(player)
    crowded = sum(seat.dealt for seat in table.seats) >= MOST_SEATS_EVER - HOSTS_SEATS
    return not by_link or (crowded and not (known and known.dealt))


def has_room(table: Table, player: str) -> bool:
    seat_for_them = table.find_seat(player) or len(table.seats) < MOST_SEATS_EVER or _spare(table)
    return len(table.seated) < MOST_SEATED and bool(seat_for_them)


def admit(
    table: Table,
    *,
    by: str,
    player: str,
    avoids: Collection[str],
    deck: Deck | None,
    now: datetime,
    rng: Random,
    memories: Collection[Memory] = (),
) -> Outcome:
    guest = require_admissible(table, by=by, player=player, avoids=avoids)
    admitted = Event(NoticeKind.ADMITTED, now, (player,), actor=by)
    return Outcome(table, (admitted,)).then(_sit(table, guest, avoids, deck, now, rng, memories))


def require_admissible(table: Table, *, by: str, player: str, avoids: Collection[str]) -> Guest:
    guest = _knocker(table, by=by, player=player)
    _require_room(table, guest, avoids)
    return guest


def decline(table: Table, *, by: str, player: str, now: datetime) -> Outcome:
    _knocker(table, by=by, player=player)
    # No actor: somebody who was never let in learns nothing of the table, not even its host.
    return Outcome(_unanswered(table, player), (Event(NoticeKind.DECLINED, now, (player,)),))


def step_back(table: Table, *, player: str) -> Outcome:
    """Take back a knock, or say no to an invitation. Nobody is told."""
    if any(knock.id == player for knock in table.knocks):
        return Outcome(_unanswered(table, player))
    if table.invitation(player):
        table = replace(table, said_no=(*table.said_no, player))
    return Outcome(table.without_guest(player))


def rename(table: Table, *, player: str, name: str) -> Outcome:
    if known := table.find_seat(player):
        table = table.with_seat(replace(known, name=name))
    return Outcome(table.with_guest(player, name=name))


def mark_unreachable(table: Table, *, player: str, unreachable: bool) -> Table:
    """Only those who can still serve them need to know (D53)."""
    if table.status is Status.ENDED:
        return table
    if player in table.everyone:
        table = table.with_seat(replace(table.seat(player), unreachable=unreachable))
    return table.with_guest(player, unreachable=unreachable)


def _require_room(table: Table, guest: Guest, avoids: Collection[str]) -> None:
    # A block must look like a wrong code (D25), so it is told before a full table.
    if any(player in avoids for player in table.everyone):
        raise IllegalMove(Reason.NOT_FOUND)
    if not has_room(table, guest.id):
        raise IllegalMove(Reason.TABLE_FULL)


def _spare(table: Table) -> Seat | None:
    """The seat of somebody who left before they were dealt in holds nothing that matters."""
    return next((s for s in table.seats if not (s.seated or s.dealt or s.removed)), None)


def _sit(
    table: Table,
    guest: Guest,
    avoids: Collection[str],
    deck: Deck | None,
    now: datetime,
    rng: Random,
    memories: Collection[Memory],
) -> Outcome:
    sat = max(seat.sat for seat in table.seats) + 1
    if known := table.find_seat(guest.id):
        known = replace(known, returns=known.returns + 1)
    elif len(table.seats) >= MOST_SEATS_EVER:
        spare = _spare(table)
        table = replace(table, seats=tuple(seat for seat in table.seats if seat is not spare))
    known = known or Seat(guest.id, guest.name, guest.limit, sat)
    seat = replace(
        known,
        name=guest.name,
        limit=guest.limit,
        adult=guest.adult,
        sat=sat,
        seated=True,
        silenced=False,
        unreachable=guest.unreachable,
    )
    said_no = tuple(player for player in table.said_no if player != guest.id)
    table = replace(table.without_guest(guest.id).with_seat(seat), said_no=said_no).seen(
        guest.id, now
    )
    if table.status is Status.RUNNING:
        assert deck is not None, "a running table has a deck"
        table = limits.keep_apart(table, player=guest.id, avoids=avoids)
        table = deal(table, deck, rng, memories).with_moment(NoticeKind.JOINED, now, guest.id)
    joined = Event(NoticeKind.JOINED, now, (table.host,), actor=guest.id)
    return Outcome(table, (joined,) if worth_a_word(seat) else ())


def worth_a_word(seat: Seat) -> bool:
    return seat.returns <= RETURNS_TOLD


def _unanswered(table: Table, player: str) -> Table:
    declined = (*table.declined, player)[-MOST_TURNED_AWAY:]
    return replace(table.without_guest(player), declined=declined)


def _knocker(table: Table, *, by: str, player: str) -> Guest:
    table.require_host(by)
    if table.status is Status.ENDED:
        raise IllegalMove(Reason.TABLE_ENDED)
    for guest in table.knocks:
        if guest.id == player:
            return guest
    raise IllegalMove(Reason.NOT_FOUND)
