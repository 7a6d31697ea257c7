"""Decks that the operator gives everyone without a release, and new versions of built-in ones.

A published version is numbered 1000 times the next built-in version, plus its turn.
So it never takes a number that a release may use, and gives way when a release brings the next.
Its pages are kept for good: any table may name them.
"""

import re
from functools import lru_cache

from dealt_core.games.decks import builtin, pages
from dealt_core.games.decks.bulletin import Bulletin
from dealt_core.games.decks.edition import SharedEdition

ID = re.compile("[a-z][a-z0-9-]{1,11}")  # shorter than the id of a player's deck
MOST_DECKS = 20
TURNS = 1000


def newest(news: Bulletin) -> dict[str, int]:
    """Every shared deck's current version: the built-in ones first."""
    published = {
        deck: version
        for deck, version in news.versions.items()
        if version // TURNS > builtin.CURRENT.get(deck, 0)
    }
    return builtin.CURRENT | published


def next_version(deck: str, news: Bulletin) -> int:
    return max(news.versions.get(deck, 0), (builtin.CURRENT.get(deck, 0) + 1) * TURNS) + 1


def shared_edition(deck: str, version: int) -> SharedEdition:
    return builtin.edition(deck, version) if version < TURNS else edition(deck, version)


@lru_cache(maxsize=2 * MOST_DECKS)
def edition(deck: str, version: int) -> SharedEdition:
    about, *dares = pages.read(deck, version)
    return SharedEdition.of(deck, version, {**about, "dares": dares})
