"""Finding each line's level: in its own cell, within its text, or in a heading above it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from dealt_decks.importing import words
from dealt_decks.importing.choices import Choices, Meaning
from dealt_decks.importing.entries import Entry, Heading, Line

_TAG = r"([^\W_]++(?: \d{1,2})?)"
# «Canta;picante» among commas or «Canta (picante)»; and «Picante: canta».
_TAGGED_AFTER = re.compile(rf' ?[,;|:(\[–—-] ?"?{_TAG}["\]),;]*+$')
_TAGGED_BEFORE = re.compile(rf"[\W_]{{0,4}}{_TAG} ?(?:[,;|:)\]–—-] ?|[\W_]{{0,4}}$)")


class Level(NamedTuple):
    word: str
    meaning: Meaning | None  # None until the player says
    found: Literal["cell", "text", "heading"]


class Levelled(NamedTuple):
    line: Line
    level: Level | None


def levelled(entries: Sequence[Entry], choices: Choices) -> dict[int, Levelled]:
    """For each line, by its index among the entries."""
    above = dict(_headings_above(entries))
    lines = {n: entry for n, entry in enumerate(entries) if isinstance(entry, Line)}
    # A heading that stands over every dare tells none from another: it is the list's title.
    titles = set.intersection(*map(set, above.values())) if above else set()
    tags = {n: _tags(line) for n, line in lines.items() if not line.level and not line.quoted}
    theirs = [word for found in tags.values() for word, _ in found if words.names_a_level(word)]
    usual = 2 * len(theirs) > len(lines)
    found = {}
    for n, line in lines.items():
        if line.level:
            meaning = choices.meaning(line.level) or words.intensity_in(line.level)
            found[n] = Levelled(line, Level(line.level, meaning, "cell"))
        else:
            tagged = _by_tag(line, tags.get(n, []), choices, usual=usual)
            found[n] = tagged or Levelled(line, _by_heading(above[n], titles, choices))
    return found


def _headings_above(entries: Sequence[Entry]) -> Iterator[tuple[int, tuple[Heading, ...]]]:
    above: tuple[Heading, ...] = ()
    for number, entry in enumerate(entries):
        if isinstance(entry, Heading):
            above = (entry, *(heading for heading in above if heading.depth < entry.depth))
        elif isinstance(entry, Line):
            yield number, above


def _tags(line: Line) -> list[tuple[str, str]]:
    """Each word that is set apart at an end of the text, with the rest of the text."""
    text = line.text
    after = _TAGGED_AFTER.search(text, max(0, len(text) - words.LONGEST))
    before = _TAGGED_BEFORE.match(text[: words.LONGEST + 1])
    return [
        *([(after[1], text[: after.start()])] if after else []),
        *([(before[1], text[before.end() :])] if before else []),
    ]


def _by_tag(
    line: Line, tags: list[tuple[str, str]], choices: Choices, *, usual: bool
) -> Levelled | None:
    """It may be part of the dare, so even one of our own words waits for the player's say."""
    for word, rest in tags:
        theirs = usual and words.names_a_level(word)
        if words.intensity_in(word) or theirs:
            meaning = choices.meaning(word)
            return Levelled(line._replace(text=rest or line.text), Level(word, meaning, "text"))
    return None


def _by_heading(above: Sequence[Heading], titles: set[Heading], choices: Choices) -> Level | None:
    for heading in above:
        meaning = choices.meaning(heading.text) or words.intensity_of_heading(heading.text)
        if meaning or words.mentions_a_level(heading.text):
            return Level(heading.text, meaning, "heading")
    for heading in above:
        if heading.text and heading not in titles and not words.names_a_kind(heading.text):
            return Level(heading.text, None, "heading")
    return None
