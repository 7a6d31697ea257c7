"""A player's totals over their ended tables, alone and with each friend (D43)."""

from collections.abc import Collection
from dataclasses import astuple, dataclass
from itertools import zip_longest

from pynamodb.attributes import NumberAttribute

from dealt_core.platform import store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store import Item, JsonAttribute, Key, ReadItems, Write
from dealt_core.players.profiles import PlayerItem, Profile, partition, unless_leaving
from dealt_rules.dealt.scoreboard import Score, score
from dealt_rules.dealt.state import Table

MOST_FRIENDS = 100

# By friend, the latest last: tables, my score and theirs. Under ALL: tables and my score.
Tallies = dict[str, list[int]]
ALL = ""


class RecordItem(PlayerItem, discriminator="record"):
    revision = NumberAttribute(default=0)
    tallies = JsonAttribute()

    @staticmethod
    def key(player: str) -> "Key[RecordItem]":
        return Key(RecordItem, partition(player), "RECORD")


class Counted(PlayerItem, discriminator="counted"):
    """What one table has added to a record, so that a repeat or a second end adds only the rest."""

    version = NumberAttribute()
    tallies = JsonAttribute()

    @staticmethod
    def key(player: str, table: str) -> "Key[Counted]":
        return Key(Counted, partition(player), f"COUNTED#{table}")


@dataclass(frozen=True, slots=True)
class FriendRecord:
    """Your ended tables with one friend, and the cards between the two of you."""

    id: str
    name: str
    tables: int
    mine: Score
    theirs: Score


@dataclass(frozen=True, slots=True)
class Record:
    """Your totals over the tables that have ended. The friend last played with comes first."""

    tables: int
    served: int
    done: int
    refused: int
    friends: tuple[FriendRecord, ...]


def view(me: Profile, found: ReadItems) -> Record:
    item = found.fetch(RecordItem.key(me.player)).get(RecordItem.key(me.player))
    tallies: Tallies = item.tallies if item else {}
    ids = [friend for friend in reversed(tallies) if friend != ALL and friend not in me.avoids]
    found.fetch(*map(Profile.key, ids))
    friends = tuple(
        FriendRecord(friend, me.reads(profile.name), t[0], Score(*t[1:4]), Score(*t[4:7]))
        for friend in ids
        if (profile := unless_leaving(found.get(Profile.key(friend)))) and (t := tallies[friend])
    )
    tables, served, done, refused, *_ = tallies.get(ALL, [0] * 4)
    return Record(tables, served, done, refused, friends)


def keys(player: str, table: str) -> list[Key[Item]]:
    return [RecordItem.key(player), Counted.key(player, table)]


def counting(found: ReadItems, table: Table, player: str, friends: Collection[str]) -> list[Write]:
    """Add an ended table to the player's record, unless it is there already."""
    now = {ALL: [1, *astuple(score(table, player))]}
    for friend in friends:
        pair = (score(table, player, against=friend), score(table, friend, against=player))
        now[friend] = [1, *astuple(pair[0]), *astuple(pair[1])]
    counted = found.get(Counted.key(player, table.id))
    if counted and (counted.version >= table.version or counted.tallies == now):
        return []

    record = found.get(RecordItem.key(player))
    tallies: Tallies = dict(record.tallies) if record else {}
    for who, numbers in now.items():
        before = counted.tallies.get(who, ()) if counted and who in tallies else ()
        columns = zip_longest(tallies.pop(who, ()), numbers, before, fillvalue=0)
        tallies[who] = [total + new - old for total, new, old in columns]
    for forgotten in [friend for friend in tallies if friend != ALL][:-MOST_FRIENDS]:
        del tallies[forgotten]
    mark = Counted.key(player, table.id).new(version=table.version, tallies=now)
    return [_saving(player, record, tallies), store.put(mark)]


def friends_of(player: str) -> list[str]:
    record = store.get(RecordItem.key(player))
    return [friend for friend in record.tallies if friend != ALL] if record else []


def drop(player: str, *, from_record_of: str) -> None:
    def attempt() -> None:
        record = store.get(RecordItem.key(from_record_of))
        if record and player in record.tallies:
            tallies = {who: numbers for who, numbers in record.tallies.items() if who != player}
            store.write(_saving(from_record_of, record, tallies))

    retry_on_conflict(attempt)


def _saving(player: str, old: RecordItem | None, tallies: Tallies) -> Write:
    item = RecordItem.key(player).new(revision=old.revision + 1 if old else 0, tallies=tallies)
    return store.put(item, RecordItem.revision == old.revision if old else store.vacant())
