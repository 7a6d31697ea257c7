"""The built-in decks, from data/<id>.<version>.json.

Tables in play refer to these files, so a released one is never edited: add the next version.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dealt_core.games.decks.edition import Edition
from dealt_core.texts import Translations
from dealt_rules.dealt.state import Dare, Intensity

CURRENT = {"pareja": 1, "piso": 1, "familia": 1, "amigos": 1}

_DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class BuiltIn(Edition):
    name: Translations
    about: Translations


def current(deck: str) -> BuiltIn:
    return edition(deck, CURRENT[deck])


@cache
def edition(deck: str, version: int) -> BuiltIn:
    data = json.loads((_DATA / f"{deck}.{version}.json").read_text(encoding="utf-8"))
    return BuiltIn(
        id=deck,
        version=version,
        dares=tuple(Dare(dare["id"], Intensity(dare["intensity"])) for dare in data["dares"]),
        texts={
            dare["id"]: {language: dare[language] for language in data["name"] if language in dare}
            for dare in data["dares"]
        },
        name=data["name"],
        about=data["about"],
    )
