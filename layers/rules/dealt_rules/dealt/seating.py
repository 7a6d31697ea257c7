"""Opening a table, sitting down at it and getting up (D1 to D8)."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from random import Random

from dealt_rules.dealt.dealing import deal
from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.state import (
    MOST_SEATED,
    CardState,
    Deck,
    Guest,
    Invite,
    Seat,
    Status,
    Table,
    Term,
)
from dealt_rules.dealt.timing import end
from dealt_rules.illegal import IllegalMove, Reason

# Whoever leaves keeps a scoreboard line and a hand, so both lists need a bound.
MOST_SEATS_EVER = 40
MOST_KNOCKS = 20


def open_table(
    *, table_id: str, name: str, deck: str, term: Term, host: Guest, invite: Invite, now: datetime
) -> Table:
    seats = (Seat(host.id, host.name, host.limit, sat=0),)
    return Table(table_id, name, deck, term, host.id, invite, seats, changed_at=now)


def arrange(
    table: Table,
    *,
    by: str,
    name: str | None = None,
    deck: str | None = None,
    term: Term | None = None,
) -> Outcome:
    """The deck and the term can change only in the lobby (D4); the name at any time."""
    table.require_host(by)
    if deck is not None or term is not None:
        table.require_lobby()
    return Outcome(
        replace(table, name=name or table.name, deck=deck or table.deck, term=term or table.term)
    )


def start(table: Table, *, by: str, deck: Deck, now: datetime, rng: Random) -> Outcome:
    require_startable(table, by=by)
    running = replace(
        deal(table, deck, rng),
        status=Status.RUNNING,
        deck_version=deck.version,
        started_at=now,
        ends_at=now + table.term.lasts,
    )
    return Outcome(running, (Event(NoticeKind.STARTED, now, running.everyone, actor=by),))


def require_startable(table: Table, *, by: str) -> None:
    table.require_host(by)
    table.require_lobby()
    if len(table.seated) < 2:
        raise IllegalMove(Reason.TOO_FEW_PLAYERS)


def join(
    table: Table,
    guest: Guest,
    *,
    by_link: bool,
    avoids: Collection[str],
    deck: Deck | None,
    now: datetime,
    rng: Random,
) -> Outcome:
    """Sit down, or knock (D6). `avoids` is everyone who is in a block with the guest."""
    place = table.place_of(guest.id)
    if place and place.removed:
        raise IllegalMove(Reason.REMOVED)
    if table.status is Status.ENDED:
        raise IllegalMove(Reason.TABLE_ENDED)
    if place and place.seated:
        return Outcome(table)
    _require_room(table, guest, avoids)
    if by_link or table.status is Status.LOBBY:
        return _sit(table, guest, deck, now, rng)
    if any(knock.id == guest.id for knock in table.knocks):
        # Knocking again is the only way to change one's limit before the deal (D22).
        knocks = tuple(guest if knock.id == guest.id else knock for knock in table.knocks)
        return Outcome(replace(table, knocks=knocks))
    if len(table.knocks) >= MOST_KNOCKS:
        raise IllegalMove(Reason.TABLE_FULL)
    knocked = Event(NoticeKind.KNOCK, now, (table.host,), actor=guest.id)
    return Outcome(replace(table, knocks=(*table.knocks, guest)), (knocked,))


def admit(
    table: Table,
    *,
    by: str,
    player: str,
    avoids: Collection[str],
    deck: Deck | None,
    now: datetime,
    rng: Random,
) -> Outcome:
    guest = _knocker(table, by=by, player=player)
    _require_room(table, guest, avoids)
    admitted = Event(NoticeKind.ADMITTED, now, (player,), actor=by)
    return Outcome(table, (admitted,)).then(_sit(table, guest, deck, now, rng))


def decline(table: Table, *, by: str, player: str, now: datetime) -> Outcome:
    _knocker(table, by=by, player=player)
    # No actor: somebody who was never let in learns nothing of the table, not even its host.
    return Outcome(_without_knock(table, player), (Event(NoticeKind.DECLINED, now, (player,)),))


def leave(table: Table, *, player: str, now: datetime) -> Outcome:
    table = _unseat(table, table.seat(player))
    if not table.seated:
        return Outcome(table) if table.status is Status.ENDED else end(table, at=now)
    host = table.seated[0].id if player == table.host else table.host
    events = [Event(NoticeKind.LEFT, now, (host,), actor=player)]
    if host != table.host:
        events.append(Event(NoticeKind.HOST_CHANGED, now, (host,), actor=player))
    return Outcome(replace(table, host=host), tuple(events))


def remove(table: Table, *, by: str, player: str, invite: Invite, now: datetime) -> Outcome:
    """Somebody who has just left can be removed too, or leaving would dodge it."""
    table.require_host(by)
    if player == by:
        raise IllegalMove(Reason.INVALID, field="player")
    place = table.place_of(player)
    if place is None:
        raise IllegalMove(Reason.NOT_FOUND)
    if place.removed:
        return Outcome(table)
    table = _without_knock(_unseat(table, replace(place, removed=True)), player)
    removed = Event(NoticeKind.REMOVED, now, (player,), actor=by)
    return Outcome(replace(table, invite=invite), (removed,))


def replace_invite(table: Table, *, by: str, invite: Invite) -> Outcome:
    table.require_host(by)
    return Outcome(replace(table, invite=invite))


def rename(table: Table, *, player: str, name: str) -> Outcome:
    if place := table.place_of(player):
        table = table.with_seat(replace(place, name=name))
    knocks = tuple(replace(k, name=name) if k.id == player else k for k in table.knocks)
    return Outcome(replace(table, knocks=knocks))


def withdraw_player(table: Table, *, player: str, now: datetime) -> Outcome:
    """Take a banned or deleted player away from the table, wherever at it they are."""
    table = _without_knock(table, player)
    return leave(table, player=player, now=now) if player in table.everyone else Outcome(table)


def forget(table: Table, *, player: str, now: datetime) -> Outcome:
    """A deleted account leaves, and its scoreboard line stays without a name."""
    left = withdraw_player(table, player=player, now=now)
    return left.then(rename(left.table, player=player, name=""))


def _require_room(table: Table, guest: Guest, avoids: Collection[str]) -> None:
    # A block must look like a wrong code (D25), so it is told before a full table.
    if any(player in avoids for player in table.everyone):
        raise IllegalMove(Reason.NOT_FOUND)
    no_new_seat = table.place_of(guest.id) is None and len(table.seats) >= MOST_SEATS_EVER
    if len(table.seated) >= MOST_SEATED or no_new_seat:
        raise IllegalMove(Reason.TABLE_FULL)


def _sit(table: Table, guest: Guest, deck: Deck | None, now: datetime, rng: Random) -> Outcome:
    sat = max(seat.sat for seat in table.seats) + 1
    place = table.place_of(guest.id) or Seat(guest.id, guest.name, guest.limit, sat)
    seat = replace(place, name=guest.name, limit=guest.limit, sat=sat, seated=True)
    table = _without_knock(table, guest.id).with_seat(seat)
    if table.status is Status.RUNNING:
        assert deck is not None, "a running table has a deck"
        table = deal(table, deck, rng)
    return Outcome(table, (Event(NoticeKind.JOINED, now, (table.host,), actor=guest.id),))


def _unseat(table: Table, seat: Seat) -> Table:
    for served in table.cards:
        theirs = served.open and served.target == seat.id
        from_them = served.state is CardState.WAITING and served.sender == seat.id
        if theirs or from_them:
            table = table.with_card(replace(served, state=CardState.EXPIRED))
    return table.with_seat(replace(seat, seated=False))


def _knocker(table: Table, *, by: str, player: str) -> Guest:
    table.require_host(by)
    if table.status is Status.ENDED:
        raise IllegalMove(Reason.TABLE_ENDED)
    for guest in table.knocks:
        if guest.id == player:
            return guest
    raise IllegalMove(Reason.NOT_FOUND)


def _without_knock(table: Table, player: str) -> Table:
    return replace(table, knocks=tuple(knock for knock in table.knocks if knock.id != player))
