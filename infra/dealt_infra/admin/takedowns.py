"""What has been taken down at tables, which a roll-back takes down in the backup too.

It goes by the moderators' log and the authors' marks, since a note that is merely missing may be
the loss that is being mended.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from dealt_core import clock
from dealt_core.games.tables import names
from dealt_core.games.tables.dare_texts import DareTexts
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.notes import Authorship
from dealt_core.platform import store
from dealt_core.platform.store.item import RawItem
from dealt_core.players.measures import LogEntry
from dealt_core.texts import Locale
from dealt_rules.dealt import leaving, own_dares, timing
from dealt_rules.dealt.state import Table


@dataclass
class _AtATable:
    notes: set[str] = field(default_factory=set)
    dares: set[int] = field(default_factory=set)
    closed_at: datetime | None = None

    def applied_to(self, table: Table) -> Table:
        table = own_dares.strike(table, self.dares, table.changed_at)
        if self.closed_at is None or table.closed:
            return table
        now = max(self.closed_at, table.changed_at)
        settled, name = timing.settle(table, now).table, names.default(table.deck, Locale.ES)
        return timing.with_alarm(leaving.close(settled, name=name, now=now).table, now)


class Takedowns:
    def __init__(self, log: Iterable[LogEntry], retracted: Iterable[Authorship]) -> None:
        self._tables = defaultdict[str, _AtATable](_AtATable)
        for mark in retracted:
            self._tables[TableItem.key(mark.table).pk].notes.add(mark.note)
        for entry in log:
            table, _, part = entry.about.partition(" ")
            pk = TableItem.key(table).pk
            if entry.action == "remove-note":
                self._tables[pk].notes.add(part)
            elif entry.action == "remove-dare" and part.isdecimal():
                self._tables[pk].dares.add(int(part))
            elif entry.action == "close-table":
                self._tables[pk].closed_at = clock.from_epoch(entry.at)

    def applied_to(self, item: RawItem) -> RawItem | None:
        """None for an item that must not come back."""
        kind = item["kind"]["S"]
        pk = TableItem.key(item["table"]["S"]).pk if kind == "authorship" else item["pk"]["S"]
        if (taken := self._tables.get(pk)) is None:
            return item
        match kind:
            case "note" if item["sk"]["S"].partition("#")[2] in taken.notes:
                return None
            case "authorship" if item["note"]["S"] in taken.notes:
                return None
            case "note_counts" if taken.notes:
                return None  # the next view counts them again
            case "dare_texts":
                kept = store.load(DareTexts, item)
                kept.texts = {n: t for n, t in kept.texts.items() if int(n) not in taken.dares}
                return kept.serialize()
            case "table":
                table = store.load(TableItem, item).unpacked()
                amended = taken.applied_to(table)
                return item if amended == table else TableItem.of(amended).serialize()
        return item
