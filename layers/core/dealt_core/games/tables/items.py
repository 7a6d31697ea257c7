"""A table's item, and the pointer to it in each of its players' partitions."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from pynamodb.attributes import BooleanAttribute, NumberAttribute

from dealt_core import clock
from dealt_core.games.tables import packing
from dealt_core.platform import store
from dealt_core.platform.store import Item, JsonAttribute, Key, Write
from dealt_core.platform.store.item import RawItem, Upgrades
from dealt_core.players.profiles import PlayerItem, partition
from dealt_rules.dealt.state import BOT, Table
from dealt_rules.dealt.timing import kept_until


def _from_format_1(raw: RawItem) -> RawItem:
    codec = JsonAttribute()
    state = packing.upgrade(codec.deserialize(raw["state"]["S"]))
    return raw | {"state": {"S": codec.serialize(state)}}


class TableItem(Item, discriminator="table"):
    UPGRADES: ClassVar[Upgrades] = {1: _from_format_1}

    version = NumberAttribute()
    state = JsonAttribute()

    @staticmethod
    def key(table: str) -> "Key[TableItem]":
        return Key(TableItem, f"TABLE#{table}", "TABLE")

    @staticmethod
    def of(table: Table) -> "TableItem":
        return TableItem.key(table.id).new(
            version=table.version, state=packing.pack(table), ttl=clock.epoch(kept_until(table))
        )

    def unpacked(self) -> Table:
        table_id = self.pk.removeprefix(TableItem.key("").pk)
        return packing.unpack(table_id, int(self.version), self.state)


class TablePointer(PlayerItem, discriminator="place"):
    """This table names the player: they sit there, once sat there, knock or are invited."""

    seated = BooleanAttribute()
    waiting = BooleanAttribute(null=True)  # knocking or invited

    @staticmethod
    def key(player: str, table: str = "") -> "Key[TablePointer]":
        return Key(TablePointer, partition(player), f"TABLE#{table}")

    @property
    def table(self) -> str:
        return self.sk.removeprefix(TablePointer.key("").sk)


class Membership(NamedTuple):
    seated: bool
    waiting: bool


def members(table: Table) -> dict[str, Membership]:
    """Everyone whom the table names."""
    seated, waiting = table.everyone, [guest.id for guest in (*table.knocks, *table.invited)]
    named = (*waiting, *(seat.id for seat in table.seats if seat.id != BOT))
    return {player: Membership(player in seated, player in waiting) for player in named}


def pointing(before: Table | None, table: Table) -> Iterator[Write]:
    was, now = members(before) if before else {}, members(table)
    for player, member in now.items():
        if was.get(player) == member:
            continue
        seat = table.find_seat(player)
        if seat is None or seat.name:
            yield store.put(
                TablePointer.key(player, table.id).new(
                    seated=member.seated, waiting=member.waiting or None
                )
            )
    # A seat loses its name when its player is deleted, and their partition is swept.
    yield from (
        store.delete(TablePointer.key(player, table.id)) for player in was if player not in now
    )
