"""One version of a deck, with its texts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from dealt_core.texts import Translations
from dealt_rules.dealt.state import Dare, Deck


@dataclass(frozen=True)
class Edition:
    id: str
    version: int
    dares: tuple[Dare, ...]
    texts: Mapping[int, Translations]  # by dare

    def original(self, dare: int) -> str:
        """A dare in the deck's own language."""
        return next(iter(self.texts[dare].values()))

    def playable(self, *, without: Collection[int]) -> Deck:
        return Deck(self.id, self.version, tuple(d for d in self.dares if d.id not in without))
