"""The cap on a player's tables that have not ended.

Ending a table writes nothing here. The list is checked against the tables only when it is full.
"""

from datetime import timedelta

from pynamodb.attributes import NumberAttribute

from dealt_core import clock
from dealt_core.games.tables.items import TableItem
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store import Key, ReadItems, StringListAttribute, Write
from dealt_core.players.profiles import PlayerItem, partition
from dealt_core.players.rate_limits import DAY, Limit
from dealt_core.texts import Text

MOST_OPEN = 100
KEPT = timedelta(days=395)  # a lobby's wait, and the longest table

# A table that was left is no longer open, but it still names the player until it is removed.
SITTINGS = Limit("sitting", 150, DAY)


class OpenTables(PlayerItem, discriminator="open_tables"):
    revision = NumberAttribute()
    tables = StringListAttribute()

    @staticmethod
    def key(player: str) -> "Key[OpenTables]":
        return Key(OpenTables, partition(player), "OPEN_TABLES")


def adding(found: ReadItems, player: str, table: str) -> list[Write]:
    old = found.get(OpenTables.key(player))
    tables = old.tables if old else []
    if table in tables:
        return []
    if len(tables) >= MOST_OPEN:
        found.fetch(*map(TableItem.key, tables))
        tables = [other for other in tables if _is_open(found.get(TableItem.key(other)), player)]
    if len(tables) >= MOST_OPEN:
        raise Problem("too_many", detail=Text("tables.too_many_open", most=MOST_OPEN))
    return [_saving(player, old, [*tables, table], ttl=clock.epoch(clock.now() + KEPT))]


def drop(player: str, table: str) -> None:
    """For a table that is gone."""

    def attempt() -> None:
        old = store.get(OpenTables.key(player))
        if old and table in old.tables:
            others = [other for other in old.tables if other != table]
            store.write(_saving(player, old, others, ttl=old.ttl))

    retry_on_conflict(attempt)


def _saving(player: str, old: OpenTables | None, tables: list[str], *, ttl: float) -> Write:
    as_read = OpenTables.revision == old.revision if old else store.vacant()
    if not tables:
        return store.delete(OpenTables.key(player), as_read)
    revision = old.revision + 1 if old else 0
    return store.put(OpenTables.key(player).new(revision=revision, tables=tables, ttl=ttl), as_read)


def _is_open(item: TableItem | None, player: str) -> bool:
    if item is None:
        return False
    table = item.unpacked()
    there = player in table.everyone or any(knock.id == player for knock in table.knocks)
    return there and (table.ends_at is None or table.ends_at > clock.now())
