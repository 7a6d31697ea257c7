"""The outbox jobs that keep a table's timers and pointers. Its news is in `news`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from dealt_core import clock
from dealt_core.games.tables.items import TableItem, members
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import OutboxJob, Payload
from dealt_core.platform.store import Write
from dealt_rules.dealt.state import Status, Table

BACKSTOP_AFTER = timedelta(minutes=10)


@dataclass(frozen=True)
class SetTimer(Payload):
    """A schedule that Scheduler did not take the first time."""

    KIND = "timer"

    table: str
    due: int


@dataclass(frozen=True)
class SettleTable(Payload):
    """For a table whose timer may have been lost."""

    KIND = "look"

    table: str


@dataclass(frozen=True)
class RememberTable(Payload):
    """Bring its players' memories and records up to date."""

    KIND = "remember"

    table: str


@dataclass(frozen=True)
class ClearTable(Payload):
    """A table is gone: delete what pointed to it."""

    KIND = "clear"

    table: str
    players: list[str]
    deck: str
    deck_version: int | None


def backstop(before: Table | None, table: Table) -> Iterator[Write]:
    """Should the alarm's timer be lost, TTL still makes somebody look."""

    def look(due: datetime) -> OutboxJob:
        pk, name = TableItem.key(table.id).pk, str(clock.epoch(due))
        return outbox.asleep(
            outbox.job(pk, name, SettleTable(table.id)), until=due + BACKSTOP_AFTER
        )

    old, new = before.alarm if before else None, table.alarm
    if old and old != new:
        yield store.delete(look(old).primary_key)
    if new and new != old:
        yield store.put(look(new))


def remembering(before: Table | None, table: Table) -> Iterator[Write]:
    def memorable(state: Table | None) -> object:
        if state is None or state.started_at is None or state.practice:
            return None
        hands = [seat.vetoed for seat in state.seats if seat.dealt]
        # A table that ended in format 1 is first remembered when its players play on.
        return hands, state.status is Status.ENDED and state.end, state.rematch, state.sequel

    if memorable(table) != memorable(before):
        yield outbox.enqueue(
            TableItem.key(table.id).pk, str(table.version), RememberTable(table.id)
        )


def clearing(table: Table) -> Write:
    """For a table that is being removed: the job that deletes whatever points to it."""
    clear = ClearTable(table.id, list(members(table)), table.deck, table.deck_version)
    return outbox.enqueue(TableItem.key(table.id).pk, "table", clear)
