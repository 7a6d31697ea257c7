"""What a player may do now, found by trying each move, so that no client needs the rules.

Only the blocks that the player made themselves count here, or a view would reveal the others.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import partial
from random import Random
from typing import Generic, TypeVar

from dealt_rules.dealt import (
    extensions,
    hosting,
    leaving,
    limits,
    own_dares,
    practice,
    rematches,
    seating,
    sequels,
    serving,
    story,
)
from dealt_rules.dealt.cards import Card, CardState, Intensity, ServedCard
from dealt_rules.dealt.extensions import Extension
from dealt_rules.dealt.state import BOT, Guest, Seat, Table
from dealt_rules.illegal import IllegalMove

T = TypeVar("T")

_ANY_LUCK = Random(0)  # a tried move's outcome is thrown away


class CardAction(StrEnum):
    ACCEPT = "accept"
    COUNTER = "counter"
    SHIELD = "shield"
    REFUSE = "refuse"
    VETO = "veto"
    FULFIL = "fulfil"
    NUDGE = "nudge"


class TableAction(StrEnum):
    START = "start"
    ARRANGE = "arrange"
    RENAME = "rename"
    NEW_INVITE = "new_invite"
    WRITE_DARE = "write_dare"
    NOTE = "note"
    EXTEND_DAY = "extend_day"
    EXTEND_WEEK = "extend_week"
    END = "end"
    REMATCH = "rematch"
    SEQUEL = "sequel"
    LEAVE = "leave"


class PlayerAction(StrEnum):
    ADMIT = "admit"
    DECLINE = "decline"
    REMOVE = "remove"
    HOST = "host"


@dataclass(frozen=True, slots=True)
class Choices(Generic[T]):
    """A move that would change nothing is in neither."""

    allowed: tuple[T, ...]
    why_not: dict[str, str]


_CARD_MOVES: dict[CardAction, Callable[..., object]] = {
    CardAction.ACCEPT: serving.accept,
    CardAction.COUNTER: serving.counter,
    CardAction.SHIELD: serving.shield,
    CardAction.REFUSE: partial(serving.refuse, rng=_ANY_LUCK),
    CardAction.VETO: limits.veto,
    CardAction.FULFIL: serving.fulfil,
    CardAction.NUDGE: serving.nudge,
}


def on_served(table: Table, served: ServedCard, *, by: str, now: datetime) -> Choices[CardAction]:
    if by not in (served.sender, served.target):
        return _tried({})  # seven refusals on each of others' cards would double a full view
    return _tried(
        {
            action: partial(move, table, by=by, card_id=served.card.id, now=now)
            for action, move in _CARD_MOVES.items()
            if not (action is CardAction.FULFIL and served.state is CardState.DONE)
        }
    )


def undo_until(
    table: Table, served: ServedCard, *, by: str, blocked: Collection[str], now: datetime
) -> datetime | None:
    if served.state is not CardState.DONE or by not in (served.sender, served.target):
        return None
    undo = partial(serving.unfulfil, table, by=by, card_id=served.card.id, avoids=blocked, now=now)
    return serving.undo_by(served) if _tried({"undo": undo}).allowed else None


def on_held(table: Table, card: Card, *, by: str, now: datetime) -> Choices[CardAction]:
    return _tried({CardAction.VETO: partial(limits.veto, table, by=by, card_id=card.id, now=now)})


def targets(table: Table, card: Card, *, by: str, blocked: Collection[str]) -> Choices[str]:
    if author := card.dare.author:
        # Whom an author is in a block with shows only to an author who made that block.
        mine = blocked if author == by else ()
        seats = (seat if seat.id in mine else replace(seat, kept_from=()) for seat in table.seats)
        table = replace(table, seats=tuple(seats))
    check = partial(serving.require_servable, table, by=by, card_id=card.id, avoids=blocked)
    return _tried({other: partial(check, to=other) for other in table.everyone if other != by})


def on_player(table: Table, seat: Seat, *, by: str, now: datetime) -> Choices[PlayerAction]:
    moves: dict[PlayerAction, Callable[[], object]] = {}
    if not seat.removed:
        moves[PlayerAction.REMOVE] = partial(
            leaving.remove, table, by=by, player=seat.id, invite=table.invite, now=now
        )
    if seat.id != table.host:
        moves[PlayerAction.HOST] = partial(hosting.hand_over, table, by=by, player=seat.id, now=now)
    return _tried(moves)


def on_knock(
    table: Table, guest: Guest, *, by: str, blocked: Collection[str], now: datetime
) -> Choices[PlayerAction]:
    avoids = [by] if guest.id in blocked else []
    return _tried(
        {
            PlayerAction.ADMIT: partial(
                seating.require_admissible, table, by=by, player=guest.id, avoids=avoids
            ),
            PlayerAction.DECLINE: partial(seating.decline, table, by=by, player=guest.id, now=now),
            PlayerAction.REMOVE: partial(
                leaving.remove, table, by=by, player=guest.id, invite=table.invite, now=now
            ),
        }
    )


def on_table(
    table: Table, *, by: str, blocked: Collection[str], now: datetime
) -> Choices[TableAction]:
    """A deck is read only to deal from it, so its faults are told then."""
    extend = partial(extensions.extend, table, by=by, avoids=blocked, now=now)
    # A bot has no account, and so no seat at a rematch.
    avoids: dict[str, Collection[str]] = {
        other: [by] if other in blocked else [] for other in table.everyone if other != BOT
    }
    avoids[by] = blocked
    moves: dict[TableAction, Callable[[], object]] = {
        TableAction.START: partial(hosting.require_startable, table, by=by),
        TableAction.ARRANGE: partial(hosting.arrange, table, by=by, term=table.term),
        TableAction.RENAME: partial(hosting.arrange, table, by=by, name=table.name),
        TableAction.NEW_INVITE: partial(hosting.replace_invite, table, by=by, invite=table.invite),
        TableAction.WRITE_DARE: partial(
            own_dares.write, table, by=by, intensity=Intensity.SUAVE, adult=False
        ),
        TableAction.NOTE: partial(story.require_open_to_notes, table),
        TableAction.EXTEND_DAY: partial(extend, extension=Extension.DAY),
        TableAction.EXTEND_WEEK: partial(extend, extension=Extension.WEEK),
        TableAction.END: partial(practice.finish, table, by=by, now=now),
        TableAction.REMATCH: partial(rematches.rematch_seats, table, by=by, avoids=avoids, now=now),
        TableAction.SEQUEL: partial(sequels.require_over, table, by=by),
        TableAction.LEAVE: partial(table.seat, by),
    }
    if table.rematch:
        del moves[TableAction.REMATCH]
    return _tried(moves)


def _tried(moves: Mapping[T, Callable[[], object]]) -> Choices[T]:
    allowed, why_not = [], {}
    for name, move in moves.items():
        try:
            move()
        except IllegalMove as refusal:
            why_not[str(name)] = refusal.reason.value
        else:
            allowed.append(name)
    return Choices(tuple(allowed), why_not)
