"""What the player says about their file, where it does not say so itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal

from dealt_core.platform.problems import invalid
from dealt_decks.importing import words
from dealt_decks.importing.faults import shown
from dealt_rules.dealt.cards import Intensity

SKIP: Final = "skip"
MOST_LEVELS = 50

Meaning = Intensity | Literal["skip"]


@dataclass(frozen=True)
class Choices:
    default: Intensity | None = None  # for dares that have no level at all
    levels: Mapping[str, Meaning] = field(default_factory=dict)  # by `level_key`
    column: str = ""
    sheet: str = ""
    encoding: str = ""

    def meaning(self, level: str) -> Meaning | None:
        """`easy:suave` also answers for the heading «Easy dares»."""
        if not self.levels:
            return None
        return self.levels.get(level_key(level)) or self.levels.get(" ".join(words.telling(level)))

    def is_level(self, text: str) -> bool:
        """All that it says is a level: one that we know, or one that the player has explained."""
        return len(text) <= words.LONGEST and bool(self.meaning(text) or words.names_a_level(text))


def level_name(level: str) -> str:
    """As it is shown, and as `levels=` can take it back."""
    return " ".join(shown(level).replace(",", " ").split()) or "?"


def level_key(level: str) -> str:
    name = level_name(level)
    return words.folded(name) or name


def read_levels(text: str) -> dict[str, Meaning]:
    """`easy:suave,hard:intenso,rules:skip`."""
    pairs = [pair.rpartition(":") for pair in text.split(",") if pair.strip()]
    if len(pairs) > MOST_LEVELS:
        raise invalid("levels", "at_most", most=MOST_LEVELS)
    levels: dict[str, Meaning] = {}
    for level, _, word in pairs:
        meaning: Meaning | None = SKIP if words.folded(word) == SKIP else words.intensity_in(word)
        if not (level.strip() and meaning) or levels.get(level_key(level), meaning) != meaning:
            raise invalid("levels", "levels")
        levels[level_key(level)] = meaning
    return levels


def pick(wanted: str, names: Mapping[int, str], *, field: str) -> int:
    """A column or a sheet, by its number or else its name."""
    by_number = [number for number in names if str(number) == wanted.strip()]
    by_name = [n for n, name in names.items() if name and level_key(name) == level_key(wanted)]
    if len(found := by_number or by_name) != 1:
        raise invalid(field, "name_or_number", most=max(names, default=1))
    return found[0]
