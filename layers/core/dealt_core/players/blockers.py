"""Those who blocked a player whose profile had no room left for them."""

from collections.abc import Iterable
from typing import Self

from dealt_core.platform import store
from dealt_core.platform.store import Item, Key


class Blocker(Item, discriminator="blocker"):
    @staticmethod
    def key(player: str, blocker: str = "") -> "Key[Blocker]":
        return Key(Blocker, f"PLAYER#{player}", f"BLOCKER#{blocker}")

    @property
    def blocker(self) -> str:
        return self.sk.removeprefix(Blocker.key("").sk)


class WidelyAvoided(frozenset[str]):
    """A profile's `avoids` when there are more: asking about anybody else takes a read."""

    player: str

    @classmethod
    def of(cls, player: str, listed: Iterable[str]) -> Self:
        avoided = cls(listed)
        avoided.player = player
        return avoided

    def __contains__(self, other: object) -> bool:
        listed = super().__contains__(other)
        return listed or store.get(Blocker.key(self.player, str(other))) is not None

    def isdisjoint(self, others: Iterable[object]) -> bool:
        return not any(other in self for other in others)
