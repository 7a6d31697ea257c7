"""The number on an app's icon: how many cards wait for the player's answer.

It is counted from the tables themselves, so that no lost push can skew it.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import timedelta

from dealt_core import clock
from dealt_core.games.tables import repository
from dealt_core.games.tables.items import TablePointer
from dealt_core.games.tables.news import to_answer
from dealt_core.platform import store
from dealt_core.platform.store import Item, Key, NewerFormat, ReadItems, StringListAttribute
from dealt_core.players.profiles import PlayerItem, partition, still_active
from dealt_rules.dealt.state import Status, Table

MOST_TABLES = 50  # the newest, as on the first page of the player's list
KEPT = timedelta(days=90)


class BadgeTables(PlayerItem, discriminator="badge_tables"):
    """Where a card can wait for the player, so that a push need not read every table of theirs.

    It has the channels' prefix, so the query that finds those brings it too.
    """

    tables = StringListAttribute()

    @staticmethod
    def key(player: str) -> "Key[BadgeTables]":
        return Key(BadgeTables, partition(player), "REACH#TABLES")


def keys(tables: Iterable[str]) -> list[Key[Item]]:
    return [key for table in tables for key in repository.keys(table)]


def tables_of(player: str, listed: BadgeTables | None) -> list[str]:
    """A player who has no list yet is looked up by their pointers."""
    if listed:
        return listed.tables
    pointers, _ = store.page(
        TablePointer.key(player), cursor=None, size=MOST_TABLES, keep=lambda each: each.seated
    )
    return [pointer.table for pointer in pointers]


def count(player: str, tables: Collection[str], found: ReadItems) -> int:
    return sum(to_answer(table)[player] for table in _running(player, tables, found))


def keep(player: str, tables: Collection[str], found: ReadItems) -> None:
    """List these tables, less those that are over for the player."""
    running = sorted((table.id for table in _running(player, tables, found)), reverse=True)
    ttl = clock.epoch(clock.now() + KEPT)
    listed = BadgeTables.key(player).new(tables=running[:MOST_TABLES], ttl=ttl)
    store.try_write(store.put(listed), still_active(player))


def _running(player: str, tables: Collection[str], found: ReadItems) -> Iterator[Table]:
    found.fetch(*keys(tables))
    for table in tables:
        with suppress(NewerFormat):
            loaded = repository.load(found, table)
            if loaded and loaded.table.status is Status.RUNNING and player in loaded.table.everyone:
                yield loaded.table
