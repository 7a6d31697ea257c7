"""The operator's counts: totals by day, and marks against dares. None names a player or a game.

A count is an outbox job, so that no player's write waits for a counter that others share.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, get_args

from pynamodb.attributes import NumberAttribute

from dealt_core import chance, clock
from dealt_core.platform import logs, outbox, store
from dealt_core.platform.outbox import Payload
from dealt_core.platform.store import Item, Key, Write

SHARDS = 8
KEPT = timedelta(days=366)

Total = Literal["players", "new_players", "tables", "rematches", "matches"]
Mark = Literal["refused", "vetoed", "reported"]


class DayTotals(Item, discriminator="day_totals"):
    players = NumberAttribute(null=True)  # who did anything that day
    new_players = NumberAttribute(null=True)
    tables = NumberAttribute(null=True)
    rematches = NumberAttribute(null=True)
    matches = NumberAttribute(null=True)

    @staticmethod
    def key(shard: int, day: str) -> "Key[DayTotals]":
        return Key(DayTotals, f"STATS#{shard}", f"DAY#{day}")


class DareMarks(Item, discriminator="dare_marks"):
    """Only for the decks that everybody has. It lasts for a year after its latest mark."""

    refused = NumberAttribute(null=True)
    vetoed = NumberAttribute(null=True)
    reported = NumberAttribute(null=True)

    @staticmethod
    def key(shard: int, dare: str = "") -> "Key[DareMarks]":
        return Key(DareMarks, f"STATS#{shard}", f"DARE#{dare}")


@dataclass(frozen=True)
class Count(Payload):
    KIND = "count"

    id: str
    day: str
    totals: list[str]
    marks: list[list[str]]  # a dare, such as piso:12, and its mark


def counting(*totals: Total, marks: Sequence[tuple[str, Mark]] = ()) -> Write:
    day, listed = clock.now().date().isoformat(), [list(mark) for mark in marks]
    return store.put(_job(Count(chance.new_id(), day, list(totals), listed)))


def add(count: Count) -> None:
    """The job is deleted in the same transaction, so running it twice counts once."""
    ttl = Item.ttl.set(clock.epoch(clock.now() + KEPT))

    def adding(key: Key[Item], names: Iterable[str]) -> Write:
        known = key.model.get_attributes()
        actions = (known[name].add(n) for name, n in Counter(names).items() if name in known)
        return store.update(key, ttl, *actions)

    writes = [store.delete(_job(count).primary_key, Item.pk.exists())]
    if count.totals:
        writes.append(adding(DayTotals.key(_shard(count.id), count.day), count.totals))
    for dare in dict.fromkeys(dare for dare, _ in count.marks):
        marks = (mark for marked, mark in count.marks if marked == dare)
        writes.append(adding(DareMarks.key(_shard(dare), dare), marks))
    if store.try_write(*writes):
        for total in count.totals:
            logs.count(total.title().replace("_", ""))
        for (dare, mark), times in Counter(map(tuple, count.marks)).items():
            logs.logger.info("dare marked", dare=dare, mark=mark, count=times)


def by_day(days: Sequence[date]) -> dict[date, dict[str, int]]:
    keys = {day: [DayTotals.key(shard, day.isoformat()) for shard in range(SHARDS)] for day in days}
    found = store.read(*(key for shards in keys.values() for key in shards))
    return {day: _summed(map(found.get, shards), get_args(Total)) for day, shards in keys.items()}


def by_dare() -> dict[str, dict[str, int]]:
    items = (item for shard in range(SHARDS) for item in store.query(DareMarks.key(shard)))
    prefix = DareMarks.key(0).sk
    return {item.sk.removeprefix(prefix): _summed([item], get_args(Mark)) for item in items}


def _summed(items: Iterable[Item | None], names: Sequence[str]) -> dict[str, int]:
    present = [item for item in items if item]
    return {name: sum(int(getattr(item, name) or 0) for item in present) for name in names}


def _job(count: Count) -> outbox.OutboxJob:
    return outbox.job(f"COUNT#{count.id}", "count", count)


def _shard(name: str) -> int:
    return zlib.crc32(name.encode()) % SHARDS
