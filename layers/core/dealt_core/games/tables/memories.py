"""What each player remembers of each deck, as stored (D33, D34)."""

from collections.abc import Iterable
from datetime import timedelta

from pynamodb.attributes import NumberAttribute

from dealt_core import clock
from dealt_core.games.tables.rows import Rows
from dealt_core.platform import store
from dealt_core.platform.store import JsonAttribute, Key, ReadItems, Write
from dealt_core.players.profiles import PlayerItem, partition
from dealt_rules.dealt.cards import Deck
from dealt_rules.dealt.memory import Memory, remember
from dealt_rules.dealt.state import Table

KEPT = timedelta(days=365)

_ROWS = Rows(clock.from_epoch(0))


class MemoryItem(PlayerItem, discriminator="memory"):
    revision = NumberAttribute()
    state = JsonAttribute()

    @staticmethod
    def key(player: str, deck: str = "") -> "Key[MemoryItem]":
        return Key(MemoryItem, partition(player), f"MEMORY#{deck}")

    @property
    def deck(self) -> str:
        return self.sk.removeprefix(MemoryItem.key("").sk)

    def unpacked(self) -> Memory:
        memory: Memory = _ROWS.read(Memory, self.state)
        return memory


def keys(players: Iterable[str], deck: str) -> list[Key[MemoryItem]]:
    return [MemoryItem.key(player, deck) for player in players]


def load(found: ReadItems, player: str, deck: str) -> Memory:
    item = found.get(MemoryItem.key(player, deck))
    return item.unpacked() if item else Memory()


def remembering(found: ReadItems, table: Table, player: str, deck: Deck) -> list[Write]:
    """Nothing, if the player's memory has this table as it is."""
    key, before = MemoryItem.key(player, table.deck), load(found, player, table.deck)
    after = remember(before, table, player=player, deck=deck)
    if after == before:
        return []
    old = found.get(key)
    item = key.new(
        revision=old.revision + 1 if old else 0,
        state=_ROWS.write(after),
        ttl=clock.epoch(clock.now() + KEPT),
    )
    return [store.put(item, MemoryItem.revision == old.revision if old else store.vacant())]
