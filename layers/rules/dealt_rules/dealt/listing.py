"""A table in a player's list of tables."""

from dataclasses import dataclass
from datetime import datetime

from dealt_rules.dealt.cards import CardState, Intensity
from dealt_rules.dealt.state import Status, Table, Term
from dealt_rules.dealt.view_models import NamedPlayer


@dataclass(frozen=True, slots=True)
class TableLine:
    """A table in a player's list of tables."""

    id: str
    name: str
    status: Status
    ends_at: datetime | None
    waiting_for_me: int
    pending_for_me: int
    owed_to_me: int
    knocks: int
    deck: str
    deck_name: str | None
    term: Term
    players: tuple[NamedPlayer, ...]
    limit: Intensity
    practice: bool


def line_for(table: Table, player: str, *, deck_name: str | None) -> TableLine:
    me = table.seat(player)
    in_play = table.cards if table.status is Status.RUNNING else ()
    mine = [served.state for served in in_play if served.target == me.id]
    sent = [served.state for served in in_play if served.sender == me.id]
    return TableLine(
        id=table.id,
        name=table.name,
        status=table.status,
        ends_at=table.ends_at,
        waiting_for_me=mine.count(CardState.WAITING),
        pending_for_me=mine.count(CardState.PENDING),
        owed_to_me=sent.count(CardState.PENDING),
        knocks=len(table.knocks) if player == table.host else 0,
        deck=table.deck,
        deck_name=deck_name,
        term=table.term,
        players=tuple(NamedPlayer(seat.id, seat.name) for seat in table.seats if seat.seated),
        limit=me.limit,
        practice=table.practice,
    )
