"""Knowing a header when there is one."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from dealt_decks.importing.faults import refusal
from dealt_decks.importing.rows import Row

MOST_TITLE_ROWS = 10
MOST_TITLE_ROWS_OF_A_LIST = 2  # with one column, nothing else tells a title from a dare

# Each group yields to the one before it: beside «texto», «carta» is only a card's number.
_DARE = (
    "reto retos texto textos dare dares text texts desafio desafios challenge challenges",
    "carta cartas card cards pruebas descripcion description frase enunciado pregunta",
)
_INTENSITY = (
    "intensidad intensidades intensity intensities",
    "nivel niveles level levels dificultad difficulty grado limite limit",
)
_FILLERS = {"de", "del", "el", "la", "of", "the"}


@dataclass(frozen=True)
class Header:
    place: int  # among the rows
    row: Row
    dares: list[int]  # the columns named so
    intensities: list[int]

    @property
    def names_both(self) -> bool:
        return bool(self.dares and self.intensities)

    def column(self, named: list[int]) -> int | None:
        if len(named) > 1:
            raise refusal("columns", line=self.row.line)
        return named[0] if named else None

    def repeats_in(self, row: Row) -> bool:
        """As it does where two files were pasted together."""
        mine, theirs = ([r.at(c).text.lower() for c in r.filled] for r in (self.row, row))
        return mine == theirs


def find_header(rows: Sequence[Row], *, most_above: int = MOST_TITLE_ROWS) -> Header | None:
    """It stands above every row with an intensity. A title can pass for one, so take the best."""
    found = []
    for place, row in enumerate(rows[: most_above + 1]):
        if row.intensities:
            break
        header = Header(place, row, _named(row, _DARE), _named(row, _INTENSITY))
        # One name alone is slight evidence, so it must be exact: «Reto (a ciegas)» is a dare.
        alone = [row.at(column).text for column in header.dares + header.intensities]
        if header.names_both or any("(" not in heading for heading in alone):
            found.append(header)
    return max(found, key=lambda h: (h.names_both, len(h.row.filled)), default=None)


def _named(row: Row, groups: tuple[str, ...]) -> list[int]:
    headings = {column: _words(row.at(column).text) for column in row.filled}
    names = set(" ".join(groups).split())
    for group in groups:
        wanted = set(group.split())
        if columns := [c for c, words in headings.items() if words <= names and words & wanted]:
            return columns
    return []


def _words(heading: str) -> set[str]:
    """«Texto del reto (máx. 280):» gives texto and reto."""
    if len(heading) > 80:
        return set()
    plain = unicodedata.normalize("NFKD", heading.partition("(")[0].lower())
    return set(re.findall(r"[^\W_]+", plain.replace("\u0301", ""))) - _FILLERS
