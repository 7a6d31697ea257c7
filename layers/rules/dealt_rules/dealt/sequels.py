"""A sequel: a new lobby that invites an ended table's players (D41)."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.state import Guest, Status, Table
from dealt_rules.illegal import IllegalMove, Reason

MOST_EARLIER = 9  # enough for each player to have opened one


def require_over(table: Table, *, by: str) -> None:
    table.seat(by)
    if table.status is not Status.ENDED:
        raise IllegalMove(Reason.TABLE_NOT_ENDED)
    if table.closed:
        raise IllegalMove(Reason.UNAVAILABLE)


def invite(
    table: Table, lobby: Table, *, welcome: Collection[str], now: datetime
) -> tuple[Outcome, Table]:
    """The old table, naming its sequel, and `lobby` with its invitations.

    `welcome` is everyone who can still play and is in no block with the lobby's host.
    """
    require_over(table, by=lobby.host)
    invited = tuple(
        Guest(seat.id, seat.name, seat.limit)
        for seat in table.seated
        if seat.id in welcome and seat.id != lobby.host
    )
    # Told at the old table, since the new one is closed to them until they sit down.
    to = tuple(guest.id for guest in invited)
    event = Event(NoticeKind.INVITED, now, to, actor=lobby.host)
    return Outcome(followed_by(table, lobby.id), (event,)), replace(lobby, invited=invited)


def followed_by(table: Table, sequel: str) -> Table:
    """The invitations to an earlier sequel still stand, so the table goes on leading to it."""
    earlier = (table.sequel, *table.earlier_sequels) if table.sequel else ()
    return replace(table, sequel=sequel, earlier_sequels=earlier[:MOST_EARLIER])
