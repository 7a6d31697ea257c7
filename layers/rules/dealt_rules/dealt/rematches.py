"""A rematch: the same table and the same players, with new hands (D30, D31)."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from random import Random

from dealt_rules.dealt.cards import Deck
from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.hosting import start
from dealt_rules.dealt.memory import Memory
from dealt_rules.dealt.state import Invite, Seat, Status, Table
from dealt_rules.dealt.timing import AFTERWARDS
from dealt_rules.illegal import IllegalMove, Reason


def require_rematch_time(table: Table, *, by: str, now: datetime) -> None:
    table.seat(by)
    if table.status is not Status.ENDED:
        raise IllegalMove(Reason.TABLE_NOT_ENDED)
    if table.closed or now > table.end + AFTERWARDS:
        raise IllegalMove(Reason.TOO_LATE_FOR_REMATCH)


def rematch_seats(
    table: Table, *, by: str, avoids: Mapping[str, Collection[str]], now: datetime
) -> tuple[Seat, ...]:
    require_rematch_time(table, by=by, now=now)
    seats: list[Seat] = []
    for seat in table.seated:
        if seat.id in avoids and not any(other.id in avoids[seat.id] for other in seats):
            fresh = Seat(seat.id, seat.name, seat.limit, sat=len(seats), adult=seat.adult)
            seats.append(replace(fresh, named_table=seat.named_table))
    if len(seats) < 2:
        raise IllegalMove(Reason.TOO_FEW_PLAYERS)
    if all(seat.id != by for seat in seats):
        raise IllegalMove(Reason.UNAVAILABLE)
    return tuple(seats)


def rematch(
    table: Table,
    *,
    by: str,
    table_id: str,
    invite: Invite,
    avoids: Mapping[str, Collection[str]],
    deck: Deck,
    now: datetime,
    rng: Random,
    memories: Mapping[str, Memory],
) -> tuple[Table, Outcome]:
    """The old table, naming its rematch, and the new one, already dealt.

    `avoids` has an entry for each player who can still play: whom they are in a block with.
    """
    assert table.rematch is None, "a table has one rematch"
    seats = rematch_seats(table, by=by, avoids=avoids, now=now)
    host = table.host if any(seat.id == table.host for seat in seats) else seats[0].id
    lobby = Table(table_id, table.name, table.deck, table.term, host, invite, seats, now)
    lobby = replace(
        lobby, remote=table.remote, own_dares=table.own_dares, shared_invite=table.shared_invite
    )
    theirs = [memory for player, memory in memories.items() if lobby.find_seat(player)]
    dealt = start(lobby, by=host, deck=deck, now=now, rng=rng, memories=theirs).table
    event = Event(NoticeKind.REMATCH, now, dealt.everyone, actor=by)
    return replace(table, rematch=table_id), Outcome(dealt, (event,))
