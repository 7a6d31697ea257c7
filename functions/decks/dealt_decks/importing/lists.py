"""Reading one column of lines: a plain list, or one with headings, bullets or numbers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dealt_decks.importing import markup, words
from dealt_decks.importing.choices import Choices
from dealt_decks.importing.downloads import unguarded
from dealt_decks.importing.entries import Entry, Heading, Line, Skipped, Source, faulty
from dealt_decks.importing.faults import Place, refusal
from dealt_decks.importing.headers import Header
from dealt_decks.importing.rows import Row

MOST_TITLE_LINES = 2  # with one column, little else tells a title from a dare
MOST_HEADING_WORDS = 6

_COUNTED = re.compile(r"[^\W\d]++ \d{1,2}")  # «Round 2»
_CONTENTS = re.compile(r"\[[^\]]*+\]\(#[^)]*+\)")


class _Line(NamedTuple):
    at: Place
    text: str
    item: str  # the text after its bullet or number, if it has one
    indent: int
    quoted: bool
    apart: bool  # it is the first, or has a blank line above it


def read(rows: Sequence[Row], choices: Choices, *, chat: bool = False) -> Source:
    lines = list(_lines(rows))
    markdown = any(line.text.startswith(("# ", "## ", "### ")) for line in lines)
    items = sum(bool(line.item) for line in lines)
    others = sum(not line.item and not _heading(lines, n, choices) for n, line in enumerate(lines))
    if bulleted := items > others or (markdown and items >= 5):
        entries = list(_bulleted(lines, choices, markdown=markdown))
    else:
        entries = list(_plain(lines, _header(rows), choices, chat=chat))
    return Source(markup.unformatted(entries) if markdown or bulleted or chat else entries)


def _lines(rows: Sequence[Row]) -> Iterator[_Line]:
    last = -1
    for row in rows:
        cell = row.at(0)
        raw = cell.raw[: words.LONGEST].expandtabs(4)
        item = "" if markup.is_rule(cell.text) else markup.item(cell.text)
        apart = row.place.row > last + 1
        yield _Line(row.place, cell.text, item, len(raw) - len(raw.lstrip()), cell.quoted, apart)
        last = row.place.row


def _header(rows: Sequence[Row]) -> int:
    """How many lines the title and the header take, where there is a header."""
    for place, row in enumerate(rows[: MOST_TITLE_LINES + 1]):
        text = row.at(0).text
        if words.mentions_a_level(text):
            break
        if Header.of(row).dares and "(" not in text:
            return place + 1
    return 0


def _heading(lines: Sequence[_Line], number: int, choices: Choices) -> Heading | None:
    line, below = lines[number], lines[number + 1 : number + 2]
    if line.item or markup.is_rule(line.text):
        return None
    if line.apart and below and not below[0].apart and markup.is_rule(below[0].text):
        return Heading(line.at, line.text, 1 if below[0].text[0] == "=" else 2)
    if found := markup.heading(line.at, line.text, choices):
        return found
    short = len(line.text.split(maxsplit=MOST_HEADING_WORDS)) <= MOST_HEADING_WORDS
    if not (below and short) or line.quoted:
        return None
    # «Retos para parejas», «En casa:» and «EN CASA» open a block; a dare seldom does so.
    about_dares = not words.known("many_dares").isdisjoint(words.of(line.text)[:1])
    shouted = line.text.isupper() and line.text[-1].isalpha() and not below[0].text.isupper()
    opens = line.apart and (about_dares or (not below[0].apart and shouted))
    framed = markup.is_framed(line.text) and not markup.is_framed(below[0].text)
    if opens or framed or line.text.endswith(":"):
        return Heading(line.at, markup.bare(line.text), markup.BY_HAND)
    return None


def _plain(lines: list[_Line], header: int, choices: Choices, *, chat: bool) -> Iterator[Entry]:
    sections = _sections(lines, choices)
    for number, line in enumerate(lines):
        if number < header:
            yield Skipped(line.at, line.text, "header" if number == header - 1 else "title")
        elif markup.is_rule(line.text) or _is_numbering(line, choices):
            yield Skipped(line.at, line.text, "no_text")
        elif heading := _heading(lines, number, choices):
            yield heading
        elif number in sections or (line.item and _heads(line, [], choices)):
            yield Heading(line.at, markup.bare(line.item or line.text), markup.BY_HAND)
        elif number == 0 and len(lines) > 2 and words.names_a_level(lines[1].text):
            # With its level on the next line, this is a dare after all, and `dares` will tell.
            paired = words.names_a_level(lines[-1].text)
            yield Line(line.at, line.text) if paired else Skipped(line.at, line.text, "title")
        else:
            text = (chat and line.item) or unguarded(line.text)
            yield Line(line.at, text, quoted=line.quoted)


def _sections(lines: list[_Line], choices: Choices) -> set[int]:
    """The first lines of a list's blocks, if every one of them hints at being a heading."""
    firsts = {n for n, line in enumerate(lines[:-1]) if line.apart and not lines[n + 1].apart}

    def hints(number: int) -> bool:
        text, below = lines[number].text, lines[number + 1].text
        counted = _COUNTED.fullmatch(text) and not _COUNTED.fullmatch(below)
        wordless = not words.has_letters(text) and not _is_numbering(lines[number], choices)
        return bool(counted or wordless or words.mentions_a_level(text))

    hinted = all(hints(number) or _heading(lines, number, choices) for number in firsts)
    return firsts if hinted and len(firsts) > 1 else set()


def _is_numbering(line: _Line, choices: Choices) -> bool:
    return line.text.rstrip(".)").isdecimal() and not choices.meaning(line.text)


def _bulleted(lines: list[_Line], choices: Choices, *, markdown: bool) -> Iterator[Entry]:
    """Only what has a bullet or a number is a dare. Other lines are headings, notes or in doubt."""
    begun, number, under = False, 0, ""
    while number < len(lines):
        line, inner = lines[number], _within(lines, number)
        below = lines[number + 1] if number + 1 < len(lines) else None
        if markup.is_rule(line.text):
            yield Skipped(line.at, line.text, "no_text")
        elif heading := _heading(lines, number, choices):
            begun, under = False, heading.text
            yield heading
        elif _CONTENTS.fullmatch(line.item):
            yield Skipped(line.at, line.text, "note")
        elif line.item and _heads(line, inner, choices):
            yield Heading(line.at, markup.bare(line.item), markup.OF_A_KIND + 1 + line.indent)
        elif line.item:
            begun, number = True, number + len(inner)
            parts = (f"\n{more.text}" if more.item else f" {more.text}" for more in inner)
            yield Line(line.at, line.item + "".join(parts))
        elif not markdown and below and below.item and _could_head(line):
            yield Heading(line.at, markup.bare(line.text), markup.BY_HAND)
        elif not begun and (_is_note(lines, number, under) if markdown else _is_title(number)):
            yield Skipped(line.at, line.text, "note")
        else:
            yield faulty(line.at, line.text, refusal("not_listed", line.at, word=line.text))
        number += 1


def _within(lines: list[_Line], number: int) -> list[_Line]:
    """The lines indented under an item. Numbers set flush right differ by one space."""
    end = number + 1
    while lines[number].item and end < len(lines) and lines[end].indent > lines[number].indent + 1:
        end += 1
    return lines[number + 1 : end]


def _heads(line: _Line, inner: list[_Line], choices: Choices) -> bool:
    """Or else what is under it is the rest of the dare, as in «Elige una:»."""
    if choices.meaning(line.item) or words.names_a_level(line.item):
        return True
    return bool(inner and inner[0].item) and not line.item.endswith((":", "?"))


def _could_head(line: _Line) -> bool:
    return line.apart and len(line.text) <= words.LONGEST


def _is_title(number: int) -> bool:
    return number < MOST_TITLE_LINES


def _is_note(lines: list[_Line], number: int, under: str) -> bool:
    """Prose before a section's list. Under a level that has no list, it may be a dare."""
    after = (line for line in lines[number:] if line.item or line.text.startswith("#"))
    return not words.names_a_level(under) or bool(next(after, lines[number]).item)
