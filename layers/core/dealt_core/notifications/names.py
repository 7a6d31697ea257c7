"""Names that players chose, made fit to stand in our own sentences: on a lock screen or in mail."""

import unicodedata
from collections import Counter
from collections.abc import Mapping

from dealt_core.players.moderation import mask

_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def shown(name: str) -> str:
    name = mask(name)
    # Unless it is isolated, a right-to-left name pulls the words and names beside it around.
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in name):
        return f"\u2068{name}\u2069"
    return name


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """`names` is by player, in the order of their seats. The second Ana is "Ana (2)"."""
    met: Counter[str] = Counter()
    distinct = {}
    for player, name in names.items():
        fit = shown(name)
        met[plain := unicodedata.normalize("NFKC", fit).casefold()] += 1
        distinct[player] = fit if met[plain] == 1 else f"{fit} ({met[plain]})"
    return distinct
