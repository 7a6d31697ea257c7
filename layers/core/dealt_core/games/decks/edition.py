"""One version of a deck, with its texts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from dealt_rules.dealt.state import Dare, Deck


@dataclass(frozen=True)
class Edition:
    id: str
    version: int
    dares: tuple[Dare, ...]
    texts: Mapping[int, tuple[str, str]]  # by dare; a player's own deck has one text for both

    def playable(self, *, without: Collection[int]) -> Deck:
        return Deck(self.id, self.version, tuple(d for d in self.dares if d.id not in without))
