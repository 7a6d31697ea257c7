"""CSV, TSV and pasted cells: whether a text is a table, and what stands between its cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from dealt_decks.importing import markdown, tables, words
from dealt_decks.importing.choices import Choices
from dealt_decks.importing.entries import MOST_ENTRIES, Candidate, Skipped, Source, bounded
from dealt_decks.importing.faults import Position
from dealt_decks.importing.tables import Row
from dealt_rules.dealt.cards import Intensity


def download(text: str) -> Source | None:
    """The web client's own CSV is read to the letter, so that any deck comes back as it was."""
    if not text.startswith('text,intensity\r\n"'):
        return None
    header, *rows = bounded(_rows(text, ","))
    if not all(len(row.cells) == 2 and row.cells[1] in tuple(Intensity) for row in rows):
        return None
    dares = [Candidate(row.at, tables.unguarded(row[0]), row[1]) for row in rows]
    return Source([Skipped(header.at, header.text, "header"), *dares], exact=True)


def read(text: str, choices: Choices) -> Source | None:
    """None for a plain list, whose commas and semicolons belong to its dares."""
    marks = "\t;," if markdown.TABLE_RULE.search(text) else "\t;,|"
    found = {mark: _rows(text, mark) for mark in marks if mark in text or '"' in text}
    fitting = [mark for mark, rows in found.items() if _fits(rows, text, mark, choices)]
    if not fitting:
        return None
    mark = max(fitting, key=lambda mark: _evidence(found[mark]))
    header = tables.find_header(rows := bounded(found[mark]))
    width = 0 if header is None else len(rows[header].cells)
    for number, row in enumerate(rows):
        if mark != "\t" and number != header and len(row.cells) > width:
            rows[number] = _rejoined(row, mark, choices)
    return tables.read(rows, choices, header, typed=mark != "\t")


def _rows(text: str, mark: str) -> list[Row]:
    """Quotes enclose cells only if they do so all through the file. Otherwise they are text."""
    padded = bool(re.search(rf'(?m)(?:"|^\w++) ?[{mark}] ++"', text))
    for dialect in (
        {"strict": not padded, "skipinitialspace": padded},
        {"quoting": csv.QUOTE_NONE},
    ):
        with suppress(csv.Error):
            return list(islice(_parsed(text, delimiter=mark, **dialect), MOST_ENTRIES + 1))
    return [Row(Position(1), [text])]  # a cell is longer than `csv` reads


def _parsed(text: str, **dialect: Any) -> Iterator[Row]:
    reader, line = csv.reader(io.StringIO(text, newline=""), **dialect), 1
    for number, cells in enumerate(reader, start=1):
        if "".join(cells).strip():
            yield Row.of(Position(line, row=0 if line == number else number), cells)
        line = reader.line_num + 1


def _fits(rows: list[Row], text: str, mark: str, choices: Choices) -> bool:
    if all(len(row.filled) == 1 for row in rows):
        # One column, as a spreadsheet saves it: with empty cells beside it, or with quotes.
        widths, typed = {len(row.cells) for row in rows}, set(map(str.strip, text.split("\n")))
        unquoted = [row.text for row in rows if row.text not in typed]
        needed = len(unquoted) == len(rows) or re.search(r'[,;"\n]', "".join(unquoted))
        return len(widths) == 1 and bool(needed)
    split = [row for row in rows if len(row.cells) > 1]
    header = tables.find_header(rows)
    if header is not None and (tables.names_both(rows[header]) or _is_cut(rows[header], mark)):
        return True
    if any(row.intensities and _is_cut(row, mark) for row in split):
        return True
    body = [
        row for row in rows[header or tables.title_rows(rows) :] if not choices.is_level(row.text)
    ]
    return all(
        len(row.cells) > 1
        and (header is not None or _is_cut(row, mark) or _has_label(row, choices))
        for row in body
    )


def _evidence(rows: list[Row]) -> tuple[bool, int, int]:
    split = [row for row in rows if len(row.filled) > 1]
    return tables.find_header(rows) is not None, sum(bool(r.intensities) for r in split), len(split)


def _is_cut(row: Row, mark: str) -> bool:
    """Its last mark is neither followed by a space, as in prose, nor inside a number."""
    before, last = row.cells[-2:]
    return mark == "\t" or not (last[:1] == " " or (before[-1:] + last[:1]).isdigit())


def _has_label(row: Row, choices: Choices) -> bool:
    return _is_label(row[0], choices) or _is_label(row[len(row.cells) - 1], choices)


def _is_label(cell: str, choices: Choices) -> bool:
    return cell.strip().isdecimal() or choices.is_level(cell) or words.names_a_kind(cell)


def _rejoined(row: Row, mark: str, choices: Choices) -> Row:
    """With a dare's own commas, which nobody quoted, put back into its cell."""
    cells = row.cells[:1]
    for cell in row.cells[1:]:
        runs_on = cell[:1] == " " and cell.strip() and cells[-1].strip()
        if runs_on and not (_is_label(cell, choices) or _is_label(cells[-1], choices)):
            cells[-1] += mark + cell
        else:
            cells.append(cell)
    return Row(row.at, cells)
