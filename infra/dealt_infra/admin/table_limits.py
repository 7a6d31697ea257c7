"""Players' limits at tables, which a roll-back never raises."""

from contextlib import suppress
from dataclasses import replace

from dealt_core.games.tables.items import TableItem
from dealt_core.platform import store
from dealt_core.platform.store.item import RawItem
from dealt_rules.dealt import limits
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.state import Table


class TableLimits:
    def __init__(self) -> None:
        self._present: dict[str, dict[str, Intensity]] = {}

    def note(self, item: RawItem) -> None:
        with suppress(Exception):  # a table that no longer opens may be why there is a restore
            table = store.load(TableItem, item).unpacked()
            self._present[table.id] = _of_everybody(table)

    def applied_to(self, item: RawItem) -> RawItem:
        if not self._present or item["kind"]["S"] != "table":
            return item
        table = then = store.load(TableItem, item).unpacked()
        present = self._present.get(table.id, {})
        for player, limit in _of_everybody(then).items():
            if limit.above(present.get(player, limit)):
                table = _lowered(table, player, present[player])
        return item if table == then else TableItem.of(table).serialize()


def _of_everybody(table: Table) -> dict[str, Intensity]:
    seats = {seat.id: seat.limit for seat in table.seats}
    return seats | {guest.id: guest.limit for guest in (*table.invited, *table.knocks)}


def _lowered(table: Table, player: str, limit: Intensity) -> Table:
    table, seat = table.with_guest(player, limit=limit), table.find_seat(player)
    if seat is None or not seat.limit.above(limit):
        return table
    if not seat.seated:
        return table.with_seat(replace(seat, limit=limit))
    # At the table's own time, so that a second run comes to the same item.
    now = table.changed_at
    return limits.set_limit(table, by=player, limit=limit, adult=seat.of_age, now=now).table
