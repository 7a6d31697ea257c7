"""Reading rows that have several columns."""

import re
from collections.abc import Iterator, Sequence

from dealt_core.platform.problems import Problem
from dealt_decks.importing import lists, markup, words
from dealt_decks.importing.choices import Choices, pick
from dealt_decks.importing.columns import Layout, lay_out
from dealt_decks.importing.downloads import unguarded
from dealt_decks.importing.entries import Entry, Line, Skipped, Source, faulty
from dealt_decks.importing.faults import refusal
from dealt_decks.importing.headers import ROWS_TRIED, Header, find_header
from dealt_decks.importing.rows import OWN_CELLS, Row
from dealt_rules.dealt.state import Intensity


def read(
    rows: Sequence[Row], delimiter: str, choices: Choices, header: Header | None = None
) -> Source:
    """`header` is for a format that states its own."""
    if not header and len({column for row in rows for column in row.filled}) <= 1:
        if choices.column:
            pick(choices.column, _lone_column(rows), field="column")
        return lists.read([Row(r.place, (r.at(r.filled[0]),)) for r in rows if r.filled], choices)
    rows = [row for row in rows if row.filled]
    header = header or find_header(rows)
    aside = {row.place: entry for row, entry in _not_dares(rows, header, choices)}
    cards = [row for row in rows if row.place not in aside]
    if not cards:
        return Source(list(aside.values()))
    if header and len(header.row.filled) == 1 < len(cards[0].filled):
        header = None  # it was a title
    if header is None:
        first = min(
            (c for row in cards[:ROWS_TRIED] for c in row.filled if _is_worded(row, c)), default=0
        )
        cards = [row.rejoined(first, delimiter) if row.intensities else row for row in cards]

    layout = lay_out(cards, header, choices)
    if (dare := layout.dare) is None:
        doubt = refusal("columns", header.row.place if header else cards[0].place)
        return Source(list(aside.values()), layout.columns, doubt=doubt)
    entries = [*aside.values(), *(_entry(row, dare, layout, delimiter) for row in cards)]
    entries = _unnumbered(sorted(entries, key=lambda entry: entry.at))
    if delimiter == "|":
        entries = markup.unformatted(entries)
    return Source(entries, layout.columns, dare + 1)


def _lone_column(rows: Sequence[Row]) -> dict[int, str]:
    top = next((row for row in rows if row.filled), None)
    return {top.filled[0] + 1: top.at(top.filled[0]).text} if top else {}


def _not_dares(
    rows: Sequence[Row], header: Header | None, choices: Choices
) -> Iterator[tuple[Row, Entry]]:
    # A level alone in the levels' column has lost its dare, and is no heading.
    ours = {c for row in rows if len(row.filled) > 1 for c in row.intensities[:1]}
    for place, row in enumerate(rows):
        text = row.text
        alone = len(row.filled) == 1 and row.filled[0] not in ours
        if header and place >= header.place and header.repeats_in(row):
            yield row, Skipped(row.place, text, "header")
        elif alone and (heading := markup.heading(row.place, text, choices)):
            yield row, heading
        elif header and place < header.place:
            yield row, Skipped(row.place, text, "title")


def _is_worded(row: Row, column: int) -> bool:
    cell = row.at(column)
    return not cell.intensity and words.has_letters(cell.text) and not words.names_a_kind(cell.text)


def _entry(row: Row, dare: int, layout: Layout, delimiter: str) -> Entry:
    text = row.text
    # A sheet's numbering often runs on below its last dare.
    if all(c < dare and not words.has_letters(row.at(c).text) for c in row.filled):
        return Skipped(row.place, text, "no_text")
    if layout.level is not None and layout.level > dare:
        pushed_by = row.intensities[0] - layout.level if row.intensities else 0
        if not row.intensities and delimiter and row.at(dare + 1).runs_on:
            pushed_by = row.filled[-1] + 1 - layout.width
    else:
        pushed_by = row.filled[-1] + 1 - layout.width
    row = row.rejoined(dare, delimiter, most=pushed_by)
    if fault := _broken(row, dare, layout, delimiter) or _misplaced(row, dare, layout):
        return faulty(row.place, text, fault)
    cell = row.at(dare)
    return Line(row.place, unguarded(cell.text), row.at(layout.level).text, cell.quoted)


def _broken(row: Row, dare: int, layout: Layout, delimiter: str) -> Problem | None:
    """The dare has swallowed other rows, or lost its end to another cell."""
    if delimiter == OWN_CELLS:
        return None
    cell = row.at(dare)
    unclosed = not cell.quoted and cell.text.startswith('"') and cell.text.count('"') % 2
    row_end = rf"(?i){re.escape(delimiter)}(?:{'|'.join(Intensity)})\n"
    if unclosed or any(re.search(row_end, c.text) for c in row.cells if "\n" in c.text):
        return refusal("open_quote", row.place)
    after = row.at(dare + 1)
    beyond = dare + 1 >= layout.width and dare + 1 != layout.level
    if after.text and beyond and not cell.quoted and delimiter != "\t":
        return refusal("surplus", row.place, word=after.text)
    return None


def _misplaced(row: Row, dare: int, layout: Layout) -> Problem | None:
    if not row.at(dare).text:
        return refusal("no_dare", row.place, word=row.at(row.filled[0]).text)
    level = row.at(layout.level)
    # A column with a name of its own may hold what it likes.
    loose = [c for c in row.intensities if not level.text or c == dare or c >= layout.width]
    if strays := [column for column in loose if column != layout.level]:
        return refusal("stray_intensity", row.place, word=row.at(strays[0]).text)
    return None


def _unnumbered(entries: list[Entry]) -> list[Entry]:
    """Where every dare has its number or its bullet, none of them is part of a dare."""
    if not all(markup.item(entry.text) for entry in entries if isinstance(entry, Line)):
        return entries
    return [e._replace(text=markup.item(e.text)) if isinstance(e, Line) else e for e in entries]
