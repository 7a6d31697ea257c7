"""The one door by which a table reaches a player (D11). What is not listed here stays secret."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from dealt_rules.codes import written
from dealt_rules.dealt.scoreboard import score
from dealt_rules.dealt.state import (
    Card,
    CardState,
    Intensity,
    Seat,
    ServedCard,
    Status,
    Summary,
    Table,
    Term,
)
from dealt_rules.dealt.timing import code_kept_until
from dealt_rules.illegal import IllegalMove, Reason


class OnSilence(StrEnum):
    ACCEPTS = "accepts"
    EXPIRES = "expires"


@dataclass(frozen=True, slots=True)
class TableInvite:
    code: str
    link: str


@dataclass(frozen=True, slots=True)
class Knock:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class TablePlayer:
    id: str
    name: str
    limit: Intensity
    seated: bool
    hand_size: int
    counters: int
    shields: int
    served: int
    done: int
    refused: int


@dataclass(frozen=True, slots=True)
class HandCard:
    id: str
    text: str | None
    intensity: Intensity


@dataclass(frozen=True, slots=True)
class TableCard:
    id: str
    text: str | None
    intensity: Intensity
    state: CardState
    served_by: str
    sender: str
    target: str
    answer_by: datetime | None
    on_silence: OnSilence | None


@dataclass(frozen=True, slots=True)
class TableView:
    id: str
    name: str
    status: Status
    version: int
    deck: str
    term: Term
    host: str
    me: str
    now: datetime
    ends_at: datetime | None
    invite: TableInvite | None
    knocks: tuple[Knock, ...]
    players: tuple[TablePlayer, ...]
    hand: tuple[HandCard, ...]
    cards: tuple[TableCard, ...]
    summary: Summary | None
    rematch: str | None


@dataclass(frozen=True, slots=True)
class TableLine:
    """A table in a player's list of tables."""

    id: str
    name: str
    status: Status
    ends_at: datetime | None
    waiting_for_me: int
    pending_for_me: int
    knocks: int


def view_for(
    table: Table,
    player: str,
    *,
    now: datetime,
    text_of: Callable[[int], str | None],
    link: str,
    nameless: str,
) -> TableView:
    """`text_of` gives a dare's text by its id; `nameless` stands in for a deleted name."""
    me = table.seat(player)

    def text(card: Card) -> str | None:
        return None if card.dare.intensity.above(me.limit) else text_of(card.dare.id)

    hosting = player == table.host
    code_until = code_kept_until(table)
    inviting = hosting and code_until is not None and now <= code_until
    return TableView(
        id=table.id,
        name=table.name,
        status=table.status,
        version=table.version,
        deck=table.deck,
        term=table.term,
        host=table.host,
        me=player,
        now=now,
        ends_at=table.ends_at,
        invite=TableInvite(written(table.invite.code), link) if inviting else None,
        knocks=tuple(Knock(knock.id, knock.name) for knock in table.knocks if hosting),
        players=tuple(_player(table, seat, nameless) for seat in table.seats),
        hand=tuple(HandCard(card.id, text(card), card.dare.intensity) for card in me.hand),
        cards=tuple(_card(table, served, text(served.card)) for served in table.cards),
        summary=table.summary,
        rematch=table.rematch,
    )


def parting_view(table: Table, player: str, *, now: datetime) -> TableView:
    """For somebody who has left, and repeats a request that succeeded: their own line alone."""
    place = table.place_of(player)
    if place is None:
        raise IllegalMove(Reason.NOT_FOUND)
    alone = replace(table, cards=(), knocks=(), summary=None, rematch=None)
    alone = replace(alone, seats=(replace(place, seated=True, hand=()),))
    view = view_for(alone, player, now=now, text_of=lambda _: None, link="", nameless="")
    return replace(view, invite=None, players=(_player(table, place, ""),))


def line_for(table: Table, player: str) -> TableLine:
    me = table.seat(player)
    mine = [served.state for served in table.cards if served.target == me.id]
    return TableLine(
        id=table.id,
        name=table.name,
        status=table.status,
        ends_at=table.ends_at,
        waiting_for_me=mine.count(CardState.WAITING),
        pending_for_me=mine.count(CardState.PENDING),
        knocks=len(table.knocks) if player == table.host else 0,
    )


def _player(table: Table, seat: Seat, nameless: str) -> TablePlayer:
    points = score(table, seat.id)
    return TablePlayer(
        id=seat.id,
        name=seat.name or nameless,
        limit=seat.limit,
        seated=seat.seated,
        hand_size=len(seat.hand),
        counters=seat.counters,
        shields=seat.shields,
        served=points.served,
        done=points.done,
        refused=points.refused,
    )


def _card(table: Table, served: ServedCard, text: str | None) -> TableCard:
    waits = served.state is CardState.WAITING
    on_silence = OnSilence.ACCEPTS if table.silence_accepts(served) else OnSilence.EXPIRES
    return TableCard(
        id=served.card.id,
        text=text,
        intensity=served.card.dare.intensity,
        state=served.state,
        served_by=served.served_by,
        sender=served.sender,
        target=served.target,
        answer_by=table.answer_by(served) if waits else None,
        on_silence=on_silence if waits else None,
    )
