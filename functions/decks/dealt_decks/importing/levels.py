"""Finding each dare's level: in its own cell, within its text, or in a heading above it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from dealt_decks.importing import words
from dealt_decks.importing.choices import Choices, Meaning
from dealt_decks.importing.entries import Candidate, Entry, Heading

_TAG = r"([^\W_]++(?: \d{1,2})?)"
# «Canta;picante» among commas or «Canta (picante)»; and «Picante: canta».
_TAG_AFTER = re.compile(rf' ?[,;|:(\[–—-] ?"?{_TAG}["\]),;]*+$')
_TAG_BEFORE = re.compile(rf"[\W_]{{0,4}}{_TAG} ?[,;|:)\]–—-] ?")


class Level(NamedTuple):
    word: str
    meaning: Meaning | None  # None until the player says
    found: Literal["cell", "text", "heading"]


def levelled(
    entries: Sequence[Entry], choices: Choices
) -> Iterator[tuple[Candidate, Level | None]]:
    headed = list(_under_headings(entries))
    # A heading that stands over every dare tells none from another: it is the list's title.
    titles = set.intersection(*(set(above) for _, above in headed)) if headed else set()
    all_tagged = all(_tag(candidate.text) for candidate, _ in headed)
    for candidate, above in headed:
        word, rest = _tag(candidate.text) or ("", "")
        if candidate.level:
            meaning = choices.meaning(candidate.level) or words.intensity_in(candidate.level)
            yield candidate, Level(candidate.level, meaning, "cell")
        elif all_tagged or words.intensity_in(word):
            # It may be part of the dare, so even one of our own words waits for the player's say.
            yield candidate._replace(text=rest), Level(word, choices.meaning(word), "text")
        else:
            yield candidate, _by_heading(above, titles, choices)


def _under_headings(entries: Sequence[Entry]) -> Iterator[tuple[Candidate, list[Heading]]]:
    above: list[Heading] = []
    for entry in entries:
        if isinstance(entry, Heading):
            above = [entry, *(heading for heading in above if heading.depth < entry.depth)]
        elif isinstance(entry, Candidate):
            yield entry, above


def _tag(text: str) -> tuple[str, str] | None:
    """A level that is set apart at one end of the text, and the rest of the text."""
    after = _TAG_AFTER.search(text, max(0, len(text) - words.LONGEST))
    for found in (after, _TAG_BEFORE.match(text[: words.LONGEST])):
        if found and words.names_a_level(found[1]):
            return found[1], text[: found.start()] + text[found.end() :]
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
