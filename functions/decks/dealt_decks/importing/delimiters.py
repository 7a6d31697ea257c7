"""Whether a text is a table, and if so what stands between its cells."""

import re
from collections.abc import Iterator
from itertools import islice

from dealt_core.games.decks.own import MOST_CARDS
from dealt_decks.importing.entries import MOST_ENTRIES
from dealt_decks.importing.faults import refusal
from dealt_decks.importing.headers import find_header, holds_kinds
from dealt_decks.importing.rows import NO_DELIMITER, Row, rows

DELIMITERS = "\t;,|"
MOST_CELLS_TRIED = 10_000  # with each delimiter, before one is chosen

_SEP_LINE = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*+\n', re.IGNORECASE)
# What Markdown puts around a list, or under a table's header.
_MARKDOWN = re.compile(r"^(?:```\w*+|\| ?:?-[-:| ]*+|:?-++:? ?\|[-:| ]*+)$", re.MULTILINE)


def split(text: str) -> tuple[list[Row], str]:
    """The rows, and their delimiter: NO_DELIMITER for a plain list."""
    delimiters, text = DELIMITERS, _MARKDOWN.sub("", text)
    if stated := _SEP_LINE.match(text):  # Excel's own way of naming the delimiter
        delimiters, text = stated[1], text[stated.end() - 1 :]
    readings = {d: list(_sample(text, d)) for d in delimiters if d in text}
    tables = [d for d, found in readings.items() if _is_table(found, d)]
    delimiter = max(tables, key=lambda d: _evidence(readings[d]), default=NO_DELIMITER)
    found = list(islice(rows(text, delimiter), MOST_ENTRIES + 1))
    if len(found) > MOST_ENTRIES:
        raise refusal("too_many", most=MOST_CARDS)
    return found, delimiter


def _sample(text: str, delimiter: str) -> Iterator[Row]:
    tried = 0
    for row in islice(rows(text, delimiter), MOST_ENTRIES):
        yield row
        if (tried := tried + len(row.cells)) > MOST_CELLS_TRIED:
            return


def _marked(found: list[Row]) -> list[Row]:
    return [row for row in found if len(row.cells) > 1 and row.intensities]


def _evidence(found: list[Row]) -> tuple[bool, int, int]:
    return _is_headed(found), len(_marked(found)), sum(_is_cut(row) for row in found)


def _is_headed(found: list[Row]) -> bool:
    header = find_header(found)
    if header is None or header.names_both:
        return header is not None
    below, width = found[header.place + 1 :], len(header.row.filled)
    return width > 1 and 5 * sum(len(row.cells) >= width for row in below) > 4 * len(below)


def _is_table(found: list[Row], delimiter: str) -> bool:
    """Or else it is a plain list, whose commas and semicolons belong to its dares."""
    headed, marked, cut = _evidence(found)
    telling = sum(not _ends_in_decimal(row) for row in found)  # "…10,3" could be either
    if delimiter == "\t":  # which prose does not have, but to indent
        cut, telling = sum(len(row.filled) > 1 for row in found), len(found)
    unlike_prose = any(_is_cut(row) and len(row.filled) > 1 for row in _marked(found))
    kinds = holds_kinds([row if len(row.filled) > 1 else Row(row.place, ()) for row in found], 0)
    return headed or kinds or unlike_prose or 2 * marked > len(found) or 3 * cut > 2 * telling


def _is_cut(row: Row) -> bool:
    """Its last delimiter is neither followed by a space, as in prose, nor inside a number."""
    return len(row.cells) > 1 and not row.cells[-1].runs_on and not _ends_in_decimal(row)


def _ends_in_decimal(row: Row) -> bool:
    if len(row.cells) < 2:
        return False
    before, last = row.cells[-2:]
    return before.raw[-1:].isdigit() and last.raw[:1].isdigit()
