"""What the outbox is told of a change to a table: no hand, no dare and no name of a player."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self, TypedDict

from dealt_core import chance, clock
from dealt_core.platform.outbox import Payload
from dealt_rules.dealt.cards import CardState
from dealt_rules.dealt.events import Event
from dealt_rules.dealt.scoreboard import score
from dealt_rules.dealt.state import BOT, Status, Table


class ScoreRow(TypedDict):
    player: str
    served: int
    done: int
    refused: int


class Ending(TypedDict):
    """A table's summary as it stood at one of its ends."""

    table: str
    name: str
    deck: str
    term: str
    started_at: int
    ended_at: int
    lines: list[ScoreRow]
    most_served: list[str]
    most_done: list[str]
    most_refused: list[str]
    unfinished: int
    unanswered: int


class NewsEvent(TypedDict):
    id: str  # of the notice that each recipient gets
    kind: str
    at: int
    to: list[str]
    actor: str | None
    card: str | None
    stolen: str | None
    ending: Ending | None


@dataclass(frozen=True)
class News(Payload):
    """A table has changed: notices, frames, pushes and its next timers follow."""

    KIND = "news"

    table: str
    name: str
    version: int
    seated: list[str]
    wake_at: list[int]  # deadlines that have no timer yet
    happenings: list[NewsEvent]
    relieved: list[str] = field(default_factory=list)  # fewer cards wait for their answer
    sequel: str | None = None  # the one that an `invited` event is about

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        """Format 2 gave four kinds as a `topic` beside another kind."""
        events = [e | {"kind": e.get("topic") or e["kind"]} for e in stored["happenings"]]
        return super().read(stored | {"happenings": events})


def news(before: Table | None, table: Table, events: tuple[Event, ...]) -> News:
    # Notices sort by id: by when they were committed, then in the order of their table.
    stamp = chance.sortable(int(clock.now().timestamp() * 1000), 9)
    prefix = f"{stamp}{table.id}{chance.sortable(table.version, 4)}"
    return News(
        table=table.id,
        name=table.name,
        version=table.version,
        seated=[player for player in table.everyone if player != BOT],
        wake_at=sorted(_deadlines(table) - _deadlines(before)),
        happenings=[
            _happening(prefix + chance.sortable(number, 2), event)
            for number, event in enumerate(events)
        ],
        relieved=sorted(to_answer(before) - to_answer(table)) if before else [],
        sequel=table.sequel,
    )


def to_answer(table: Table) -> Counter[str]:
    """How many cards wait for each player."""
    waiting = (served.target for served in table.cards if served.state is CardState.WAITING)
    return Counter(player for player in waiting if player != BOT)


def _deadlines(table: Table | None) -> set[int]:
    """The end has a timer of its own, so that it does not hang on the chain of the others."""
    if table is None or table.status is not Status.RUNNING:
        return set()
    return {clock.epoch(at) for at in (table.alarm, table.end) if at}


def _happening(notice: str, event: Event) -> NewsEvent:
    ended = event.ended
    return {
        "id": notice,
        "kind": event.kind.value,
        "at": clock.epoch(event.at),
        "to": list(event.to),
        "actor": event.actor,
        "card": event.card,
        "stolen": event.stolen,
        "ending": _ending(ended) if ended and ended.started_at else None,  # a lobby has no story
    }


def _ending(table: Table) -> Ending:
    assert table.summary is not None
    scores = {seat.id: score(table, seat.id) for seat in table.seats if seat.dealt}
    return {
        "table": table.id,
        "name": table.name,
        "deck": table.deck,
        "term": table.term.value,
        "started_at": clock.epoch(table.started_at or table.end),
        "ended_at": clock.epoch(table.end),
        "lines": [
            {"player": player, "served": s.served, "done": s.done, "refused": s.refused}
            for player, s in scores.items()
        ],
        "most_served": list(table.summary.most_served),
        "most_done": list(table.summary.most_done),
        "most_refused": list(table.summary.most_refused),
        "unfinished": len(table.summary.unfinished),
        "unanswered": len(table.summary.unanswered),
    }
