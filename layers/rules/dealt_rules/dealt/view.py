"""The one door by which a table reaches a player (D11). What is not listed here stays secret."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from dealt_rules.codes import written
from dealt_rules.dealt import bot
from dealt_rules.dealt.scoreboard import score
from dealt_rules.dealt.serving import next_nudge
from dealt_rules.dealt.state import (
    BOT,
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
class NamedPlayer:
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
    bot: bool = False
    deleted: bool = False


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
    served_at: datetime | None = None
    answered_at: datetime | None = None
    closed_at: datetime | None = None
    nudge_at: datetime | None = None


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
    sequel: str | None = None
    invited: tuple[NamedPlayer, ...] = ()
    deck_name: str | None = None
    started_at: datetime | None = None
    remote: bool = False
    shared_invite: bool = False
    practice: bool = False
    bot_moves_at: datetime | None = None
    closed: bool = False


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
    deck: str = ""
    deck_name: str | None = None
    term: Term = Term.NIGHT
    players: tuple[NamedPlayer, ...] = ()
    limit: Intensity = Intensity.SUAVE
    practice: bool = False


def view_for(
    table: Table,
    player: str,
    *,
    now: datetime,
    text_of: Callable[[int], str | None],
    link: str,
    nameless: str,
    deck_name: str | None = None,
) -> TableView:
    """`text_of` gives a dare's text by its id; `nameless` stands in for a deleted name."""
    me = table.seat(player)

    def text(card: Card) -> str | None:
        return text_of(card.dare.id) if me.allows(card.dare) else None

    hosting = player == table.host
    code_until = code_kept_until(table)
    inviting = (hosting or table.shared_invite) and code_until is not None and now <= code_until
    bot_plays = table.practice and table.status is Status.RUNNING and BOT in table.everyone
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
        players=tuple(
            _player(table, seat, nameless)
            for seat in table.seats
            if seat.seated or _in_the_game(table, seat)
        ),
        hand=tuple(HandCard(card.id, text(card), card.dare.intensity) for card in me.hand),
        cards=tuple(_card(table, served, text(served.card), player) for served in table.cards),
        summary=table.summary,
        rematch=table.rematch,
        sequel=table.sequel,
        invited=tuple(NamedPlayer(guest.id, guest.name) for guest in table.invited if hosting),
        deck_name=deck_name,
        started_at=table.started_at,
        remote=table.remote,
        shared_invite=table.shared_invite,
        practice=table.practice,
        bot_moves_at=min((due.at for due in bot.moves(table)), default=None) if bot_plays else None,
        closed=table.closed,
    )


def parting_view(table: Table, player: str, *, now: datetime) -> TableView:
    """For somebody who has left, and repeats a request that succeeded: their own line alone."""
    place = table.place_of(player)
    if place is None:
        raise IllegalMove(Reason.NOT_FOUND)
    alone = replace(table, cards=(), knocks=(), invited=(), summary=None, rematch=None, sequel=None)
    alone = replace(alone, seats=(replace(place, seated=True, hand=()),))
    view = view_for(alone, player, now=now, text_of=lambda _: None, link="", nameless="")
    return replace(view, invite=None, players=(_player(table, place, ""),))


def line_for(table: Table, player: str, *, deck_name: str | None = None) -> TableLine:
    me = table.seat(player)
    mine = [served.state for served in table.cards if served.target == me.id]
    return TableLine(
        id=table.id,
        name=table.name,
        status=table.status,
        ends_at=table.ends_at,
        waiting_for_me=mine.count(CardState.WAITING),
        pending_for_me=mine.count(CardState.PENDING) if table.status is Status.RUNNING else 0,
        knocks=len(table.knocks) if player == table.host else 0,
        deck=table.deck,
        deck_name=deck_name,
        term=table.term,
        players=tuple(NamedPlayer(seat.id, seat.name) for seat in table.seats if seat.seated),
        limit=me.limit,
        practice=table.practice,
    )


def _in_the_game(table: Table, seat: Seat) -> bool:
    """Whoever left the lobby is listed until the deal, so that the host can remove them (D7)."""
    return seat.dealt or table.started_at is None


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
        bot=seat.id == BOT,
        deleted=not seat.name,
    )


def _card(table: Table, served: ServedCard, text: str | None, reader: str) -> TableCard:
    owed_to_me = served.state is CardState.PENDING and served.sender == reader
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
        served_at=(*served.sent_before, served.sent_at)[0],
        answered_at=served.answered_at,
        closed_at=served.closed_at,
        nudge_at=next_nudge(served) if owed_to_me and table.status is Status.RUNNING else None,
    )
