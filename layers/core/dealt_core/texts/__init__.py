"""What players read. A language is a folder of catalogues here, and nothing else."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from dealt_core.texts import catalogue

# A text that a deck holds, by language. The first is in the deck's own.
Translations = Mapping[str, str]

_OFFER = re.compile(r"\s*([a-z]{2,3})(?:[-_][\w-]*)?\s*(?:;\s*q\s*=\s*(\d(?:\.\d*)?))?\s*")


class Text:
    """A key and its facts, for a reader whose language is not known yet. A fact can be one too."""

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key, self.facts = key, facts


class Locale(StrEnum):
    _ignore_ = "language"
    if TYPE_CHECKING:
        ES, EN = "es", "en"
    else:
        for language in catalogue.languages():
            vars()[language.upper()] = language

    @classmethod
    def stored(cls, language: str) -> "Locale":
        """A later release may have stored a language that this one lacks."""
        return cls(language if language in list(cls) else catalogue.DEFAULT)

    @classmethod
    def accepted(cls, header: str | None) -> "Locale":
        """The one of our languages that an Accept-Language header wants most."""
        offers = (_OFFER.fullmatch(part) for part in (header or "").lower().split(","))
        weights = [(offer[1], float(offer[2] or 1)) for offer in offers if offer]
        ours = [(language, weight) for language, weight in weights if language in list(cls)]
        wanted = [language for language, weight in sorted(ours, key=lambda o: -o[1]) if weight]
        unrefused = [locale for locale in cls if locale not in dict(ours)]
        return cls([*wanted, *unrefused, catalogue.DEFAULT][0])

    def text(self, key: str, /, **facts: Any) -> str:
        """The fact `count` picks among a text's plural forms."""
        entry = catalogue.entry(self.value, key)
        if isinstance(entry, dict):
            import babel  # slow to load, and few requests need it

            entry = entry.get(babel.Locale.parse(self).plural_form(facts["count"]), entry["other"])
        assert isinstance(entry, str), f"{key} is a list of words"
        return entry.format_map(
            {name: self.say(v) if isinstance(v, Text) else v for name, v in facts.items()}
        )

    def say(self, text: Text) -> str:
        return self.text(text.key, **text.facts)

    def words(self, key: str) -> list[str]:
        entry = catalogue.entry(self.value, key)
        assert isinstance(entry, list), f"{key} is a text"
        return entry

    def choose(self, translations: Translations) -> str:
        return translations.get(self) or next(iter(translations.values()))
