"""Everything that is written, in one transaction, when a table changes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from dealt_core import clock
from dealt_core.games import invites
from dealt_core.games.decks import catalogue, own
from dealt_core.games.tables.items import TableItem, TablePointer, places
from dealt_core.games.tables.jobs import ClearTable, RememberTable, SettleTable
from dealt_core.games.tables.news import news
from dealt_core.platform import outbox, stats, store
from dealt_core.platform.outbox import OutboxJob
from dealt_core.platform.store import Write
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import CardState, Status, Table
from dealt_rules.dealt.timing import code_kept_until, with_alarm, worth_telling

BACKSTOP_AFTER = timedelta(minutes=10)


@dataclass(frozen=True)
class TableChange:
    table: Table
    writes: tuple[Write, ...]


def saving(before: Table | None, outcome: Outcome, now: datetime) -> TableChange:
    """`before` is the table as it was read, or None for a new one."""
    # A table from format 1 has timers but no alarm, and gets one when it next changes.
    if outcome.table == before and (before.alarm is None or now < before.alarm):
        return TableChange(before, ())
    table = replace(outcome.table, version=outcome.table.version + 1, changed_at=now)
    table = with_alarm(table, now)
    _assert_no_card_lost(before, table)
    item = TableItem.of(table)
    told = news(before, table, worth_telling(outcome))
    writes = (
        store.put(item, TableItem.version == before.version if before else store.vacant()),
        outbox.enqueue(item.pk, str(table.version), told),
        *_places(before, table),
        *_code(before, table, now),
        *_backstop(before, table),
        *_hold(before, table),
        *_remembering(before, table),
        *_counting(before, outcome),
    )
    return TableChange(table, writes)


def clearing(table: Table) -> Write:
    """For a table that is being removed: the job that deletes whatever points to it."""
    clear = ClearTable(table.id, list(places(table)), table.deck, table.deck_version)
    return outbox.enqueue(TableItem.key(table.id).pk, "table", clear)


def _assert_no_card_lost(before: Table | None, table: Table) -> None:
    cards = [card.id for card in table.all_cards()]
    dealt = sum(seat.dealt for seat in table.seats) * table.term.hand_size
    assert len(cards) == len(set(cards)) == dealt, "a card was lost or doubled"
    assert before is None or {card.id for card in before.all_cards()} <= set(cards)


def _places(before: Table | None, table: Table) -> Iterator[Write]:
    was, now = places(before) if before else {}, places(table)
    for player, standing in now.items():
        if was.get(player) == standing:
            continue
        seat = table.place_of(player)
        if seat is None or seat.name:
            yield store.put(
                TablePointer.key(player, table.id).new(
                    seated=standing.seated, waiting=standing.waiting or None
                )
            )
    # A seat loses its name when its player is deleted, and their partition is swept.
    yield from (
        store.delete(TablePointer.key(player, table.id)) for player in was if player not in now
    )


def _code(before: Table | None, table: Table, now: datetime) -> Iterator[Write]:
    def held(state: Table | None) -> tuple[str, datetime] | None:
        until = code_kept_until(state) if state else None
        return (state.invite.code, until) if state and until and until >= now else None

    old, new = held(before), held(table)
    if old and (new is None or new[0] != old[0]):
        yield invites.release(old[0], table.id)
    if new and new != old:
        yield invites.claim(new[0], invites.Game.TABLE, table.id, ttl=clock.epoch(new[1]) + 1)


def _backstop(before: Table | None, table: Table) -> Iterator[Write]:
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


def _hold(before: Table | None, table: Table) -> Iterator[Write]:
    just_dealt = before is None or before.deck_version is None
    if table.deck_version is not None and just_dealt and not catalogue.is_shared(table.deck):
        yield own.hold_write(table.deck, table.deck_version, table.id)
        yield own.still_current(table.deck, table.deck_version)


def _remembering(before: Table | None, table: Table) -> Iterator[Write]:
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


def _counting(before: Table | None, outcome: Outcome) -> Iterator[Write]:
    """The operator's figures. What became of its dares is told once, at a table's first end."""
    table, marks = outcome.table, []
    totals: list[stats.Total] = []
    if table.started_at and not (before and before.started_at):
        totals.append("tables")
    if before and (table.rematch or table.sequel) and not (before.rematch or before.sequel):
        totals.append("rematches")
    for ended in (event.ended for event in outcome.events):
        if ended and not ended.reopened and catalogue.is_shared(table.deck):
            refused = (c.card.dare.id for c in ended.cards if c.state is CardState.REFUSED)
            marks += [(f"{table.deck}:{dare}", "refused") for dare in refused]
            marks += [(f"{table.deck}:{d}", "vetoed") for seat in ended.seats for d in seat.vetoed]
    if (totals or marks) and not table.practice:
        yield stats.counting(*totals, marks=marks)
