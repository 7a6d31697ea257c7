"""One version of a deck, with its texts."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any
from unicodedata import normalize

import regex

from dealt_core.players import moderation
from dealt_core.texts import Translations
from dealt_rules.dealt.cards import Dare, Deck, Intensity

UNSAID_DAYS = 7  # for a dare that is tagged `long`, with no `days`

# Ñ is a letter of its own, so its tilde stays.
_IMMATERIAL = regex.compile(r"[\u0300-\u0302\u0308\ufe0f\p{Cf}\p{P}\s]+")


def folded(text: str) -> str:
    """Texts that differ only in case, accents, spaces or punctuation are one dare."""
    return _IMMATERIAL.sub("", normalize("NFKD", text).lower()) or text


@dataclass(frozen=True)
class Edition(ABC):
    id: str
    version: int
    texts: Mapping[int, Translations]  # by dare

    @property
    @abstractmethod
    def dares(self) -> tuple[Dare, ...]: ...

    def original(self, dare: int) -> str:
        """A dare in the deck's own language."""
        return next(iter(self.texts[dare].values()))

    def playable(self, *, without: Collection[int]) -> Deck:
        return Deck(self.id, self.version, tuple(d for d in self.dares if d.id not in without))


@dataclass(frozen=True)
class SharedEdition(Edition):
    """A dare keeps its id from version to version, and no two have one text."""

    name: Translations
    about: Translations
    labels: tuple[Dare, ...]

    @classmethod
    def of(cls, deck: str, version: int, data: Mapping[str, Any]) -> "SharedEdition":
        """`data` is as in a built-in deck's file. The first language of `name` is its own."""
        languages, dares = list(data["name"]), data["dares"]
        texts = {dare["id"]: {n: dare[n] for n in languages if n in dare} for dare in dares}
        return cls(deck, version, texts, data["name"], data["about"], tuple(map(_labels, dares)))

    @property
    def dares(self) -> tuple[Dare, ...]:
        return self.labels


@dataclass(frozen=True)
class OwnEdition(Edition):
    """A dare's id is its place in this version, so its text is what names it across them."""

    intensities: Mapping[int, Intensity]

    @cached_property
    def dares(self) -> tuple[Dare, ...]:
        """Worked out only for a deal. No verdict is stored, so a wider filter meets old decks."""
        texts = ((dare, self.original(dare)) for dare in self.texts)
        return tuple(
            Dare(dare, self.intensities[dare], adult=moderation.is_adult(text), key=_key(text))
            for dare, text in texts
        )


def _labels(dare: Mapping[str, Any]) -> Dare:
    remote, days = dare.get("remote", False), dare.get("days", UNSAID_DAYS * dare.get("long", 0))
    return Dare(dare["id"], Intensity(dare["intensity"]), remote=remote, days=days)


def _key(text: str) -> int:
    return int.from_bytes(blake2b(folded(text).encode(), digest_size=4).digest())
