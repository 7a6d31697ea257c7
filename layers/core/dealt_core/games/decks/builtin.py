"""The built-in decks, from data/<id>.<version>.json.

Tables in play refer to these files, so a released one is never edited: add the next version.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from dealt_core.games.decks.edition import SharedEdition
from dealt_core.platform.problems import Problem

# In the order in which they are offered. The first suits any group.
CURRENT = {"amigos": 3, "pareja": 3, "piso": 3, "familia": 3, "viaje": 2, "fiesta": 2}

_DATA = Path(__file__).parent / "data"


def current(deck: str) -> SharedEdition:
    return edition(deck, CURRENT[deck])


def name(deck: str) -> dict[str, str]:
    """In each language, without the cost of making its dares."""
    names: dict[str, str] = _data(deck, CURRENT[deck])["name"]
    return names


@cache
def edition(deck: str, version: int) -> SharedEdition:
    if version > CURRENT.get(deck, 0):
        raise Problem("newer_format")  # a later release dealt this table
    return SharedEdition.of(deck, version, _data(deck, version))


def _data(deck: str, version: int) -> Any:
    return json.loads((_DATA / f"{deck}.{version}.json").read_text(encoding="utf-8"))
