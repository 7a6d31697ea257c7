"""Everything that is written, in one transaction, when a table changes."""

from dataclasses import dataclass, replace
from datetime import datetime

from dealt_core.games.tables import claims, figures, jobs
from dealt_core.games.tables.items import TableItem, pointing
from dealt_core.games.tables.news import news
from dealt_core.platform import outbox, store
from dealt_core.platform.store import Write
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table
from dealt_rules.dealt.timing import with_alarm, worth_telling


@dataclass(frozen=True)
class TableChange:
    table: Table
    writes: tuple[Write, ...]


def saving(
    before: Table | None, outcome: Outcome, now: datetime, *, inherited_deck: bool = False
) -> TableChange:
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
        *pointing(before, table),
        *claims.of_code(before, table, now),
        *jobs.backstop(before, table),
        *claims.of_deck(before, table, inherited=inherited_deck),
        *jobs.remembering(before, table),
        *figures.counting(before, outcome),
    )
    return TableChange(table, writes)


def _assert_no_card_lost(before: Table | None, table: Table) -> None:
    cards = [card.id for card in table.all_cards()]
    dealt = sum(seat.dealt for seat in table.seats) * table.term.hand_size
    assert len(cards) == len(set(cards)) == dealt, "a card was lost or doubled"
    assert before is None or {card.id for card in before.all_cards()} <= set(cards)
