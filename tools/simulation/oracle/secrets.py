"""Every secret is a word that occurs nowhere else, so anything sent can be searched for all."""

import re
from collections.abc import Collection

from dealt_core.games.decks import builtin
from tools.simulation.loop import Violation

CHECK = "no secret reaches the wrong player"
LOG = "the log"
OWN_DARE = "darequis"  # in the text of every dare in a player's own deck

_WORD = re.compile(r"\w+")
_OPENING = 6  # words, by which a built-in dare is known


class Secrets:
    def __init__(self) -> None:
        self._kinds: dict[str, str] = {}
        self._readers: dict[str, set[str]] = {}
        self._names: set[str] = set()
        self._erased: set[str] = set()
        editions = map(builtin.current, builtin.CURRENT)
        texts = (
            text for deck in editions for pair in deck.texts.values() for text in pair.values()
        )
        self._openings = {tuple(_WORD.findall(text)[:_OPENING]) for text in texts}

    def keep(self, word: str, kind: str, *readers: str) -> None:
        """Whoever has been allowed to know a secret stays so."""
        self._kinds[word] = kind
        self._readers.setdefault(word, set()).update(readers)

    def name(self, name: str) -> None:
        """Any player may learn a name, and no log."""
        self._names.add(name)

    def erased(self, names: Collection[str]) -> None:
        self._erased.update(names)

    def inspect(self, text: str, readers: Collection[str], *, where: str, dares: bool) -> None:
        """`text` goes to one of `readers`. Only with `dares` may it hold a dare's text."""
        words = _WORD.findall(text)
        found = set(words)
        for word in sorted(found & self._kinds.keys()):
            if self._readers[word].isdisjoint(readers):
                raise Violation(CHECK, f"{self._kinds[word]} {word} is in {where}: {text}")
        if erased := found & self._erased:
            raise Violation("a deleted name is nowhere", f"{min(erased)} is in {where}: {text}")
        if LOG in readers and not found.isdisjoint(self._names):
            raise Violation(CHECK, f"a name is in {where}: {text}")
        runs = zip(*(words[at:] for at in range(_OPENING)), strict=False)
        if not dares and (OWN_DARE in found or not self._openings.isdisjoint(runs)):
            raise Violation(CHECK, f"a dare's text is in {where}: {text}")
