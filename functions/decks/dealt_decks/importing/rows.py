"""Splitting a text into rows and cells.

The csv module cannot serve: it takes the quotes out of `"Hola" al vecino`, lets one open quote
swallow the rows below, and does not say whether a cell was quoted or padded.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from dealt_decks.importing.faults import Place
from dealt_decks.importing.words import intensity_in
from dealt_rules.dealt.state import Intensity

MOST_CELLS = 64  # the rest of a longer row is left in its last cell
NO_DELIMITER = "\n"
OWN_CELLS = ""  # the delimiter of a format that needs none

_PADDING = " \t\n\u2009\u200b\u2060\u3000\ufeff"
_REST_OF_LINE = re.compile(".*")


class Cell(NamedTuple):
    raw: str
    text: str  # without its padding, or the quotes around it
    quoted: bool
    intensity: Intensity | None

    @classmethod
    def of(cls, raw: str, within_quotes: str | None = None) -> "Cell":
        text = raw if within_quotes is None else within_quotes.replace('""', '"')
        text = text.strip(_PADDING)
        return cls(raw, text, within_quotes is not None, intensity_in(text))

    @property
    def runs_on(self) -> bool:
        """It follows its delimiter as prose follows a comma: after a space."""
        return self.raw.startswith(" ") and bool(self.text) and not self.quoted


EMPTY = Cell.of("")


@dataclass(frozen=True)
class Row:
    place: Place
    cells: tuple[Cell, ...]

    @classmethod
    def of(cls, place: Place, texts: Iterable[str]) -> "Row":
        """From a format that has cells of its own."""
        return cls(place, tuple(Cell.of(text.strip()) for text in islice(texts, MOST_CELLS)))

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else EMPTY

    @cached_property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.text]

    @cached_property
    def intensities(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.intensity]

    @property
    def text(self) -> str:
        return " · ".join(cell.text for cell in self.cells if cell.text)

    def rejoined(self, column: int, delimiter: str, *, most: int = MOST_CELLS) -> "Row":
        """With a dare's own commas, which nobody quoted, put back into its cell."""
        end = column + 1
        while end - column <= most and self.at(end).runs_on and not self.at(end).intensity:
            end += 1
        if end == column + 1 or delimiter in ("\t", OWN_CELLS) or not self.at(column).text:
            return self
        whole = Cell.of(delimiter.join(cell.raw for cell in self.cells[column:end]))
        return Row(self.place, (*self.cells[:column], whole, *self.cells[end:]))


def rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that hold anything. Quotes count only where they enclose a whole cell."""
    ends, padding = re.escape(delimiter) + r"\n", _PADDING.replace(delimiter, "").replace("\n", "")
    pad = f"[{padding}]*+"
    cell = re.compile(rf'{pad}"((?:[^"]++|"")*+)"{pad}(?![^{ends}])|[^{ends}]*+')
    # A spreadsheet can save a million empty rows, which must not take a million turns of the loop.
    nothing = re.compile(rf'(?:[{padding}{ends},;]++|"{pad}"(?!"))*+')
    at, line, folded = 0, 1, 0
    while (content := _end(nothing, text, at)) < len(text):
        start = max(at, text.rfind("\n", at, content) + 1)
        line += text.count("\n", at, start)
        cells, at = _cells(text, start, cell)
        yield Row(Place(line, folded=folded), cells)
        line += text.count("\n", start, at)
        folded += text.count("\n", start, at - 1)


def _cells(text: str, at: int, cell: re.Pattern[str]) -> tuple[tuple[Cell, ...], int]:
    cells: list[Cell] = []
    while True:
        last = len(cells) == MOST_CELLS - 1
        found = (_REST_OF_LINE if last else cell).match(text, at)
        assert found, "both patterns match an empty cell"
        cells.append(Cell.of(found[0].rstrip(",;|")) if last else Cell.of(found[0], found[1]))
        at = found.end() + 1
        if text[found.end() : at] in ("\n", ""):
            return tuple(cells), at


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else len(text)
