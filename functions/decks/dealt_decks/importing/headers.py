"""Knowing a table's header when there is one."""

from collections.abc import Sequence
from dataclasses import dataclass

from dealt_decks.importing import words
from dealt_decks.importing.rows import Row

MOST_TITLE_ROWS = 10
ROWS_TRIED = 30

# Each group yields to the one before it: beside «texto», «carta» is only a card's number.
_DARE = ("dare", "dare_maybe")
_INTENSITY = ("intensity", "level")


@dataclass(frozen=True)
class Header:
    place: int  # among the rows
    row: Row
    dares: list[int]  # the columns named so
    intensities: list[int]

    @classmethod
    def of(cls, row: Row, place: int = 0) -> "Header":
        return cls(place, row, named(row, *_DARE), named(row, *_INTENSITY))

    @property
    def names_both(self) -> bool:
        return bool(self.dares and self.intensities)

    def repeats_in(self, row: Row) -> bool:
        """As it does where two files were pasted together."""
        return row.text.lower() == self.row.text.lower()


def find_header(rows: Sequence[Row]) -> Header | None:
    """It stands above every row with an intensity. A title can pass for one, so take the best."""
    found = []
    for place, row in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        if row.intensities and len(row.filled) > 1:
            break
        header = Header.of(row, place)
        # One name alone is slight evidence, so it must be exact: «Reto (a ciegas)» is a dare.
        alone = [c for c in header.dares + header.intensities if "(" not in row.at(c).text]
        if header.names_both or any(not holds_kinds(rows[:ROWS_TRIED], c) for c in alone):
            found.append(header)
    best = max(found, key=lambda h: (h.names_both, len(h.row.filled)), default=None)
    return best if best and len(best.row.filled) > 1 else _over_numbers(rows) or best


def holds_kinds(rows: Sequence[Row], column: int) -> bool:
    """«Reto», «Verdad», «Reto»…: the column says what each row is, and is not the dare."""
    kinds = sum(words.names_a_kind(row.at(column).text) for row in rows)
    return kinds > 2 and 2 * kinds > len(rows)


def named(row: Row, *groups: str) -> list[int]:
    headings = {column: set(words.of(row.at(column).text)) for column in row.filled}
    for group in groups:
        wanted, names = words.known(group), words.known(*groups)
        if columns := [c for c, found in headings.items() if found <= names and found & wanted]:
            return columns
    return []


def _over_numbers(rows: Sequence[Row]) -> Header | None:
    """A header in words that we do not know: it has one over the column of numbers or dates."""
    if len(rows) < 3 or len(rows[0].filled) < 2 or rows[0].intensities:
        return None
    below = [row.at(rows[0].filled[0]).text for row in rows[1:ROWS_TRIED]]
    top = rows[0].at(rows[0].filled[0]).text
    numbers = all(text[:1].isdigit() and not words.has_letters(text) for text in below)
    return Header.of(rows[0]) if numbers and not top[0].isdigit() else None
