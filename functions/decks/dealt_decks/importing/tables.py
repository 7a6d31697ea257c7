"""Rows that have several columns: which is the header, which the dare and which the level."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from dealt_decks.importing import lists, words
from dealt_decks.importing.choices import Choices, pick
from dealt_decks.importing.entries import Candidate, Column, Entry, Heading, Skipped, Source
from dealt_decks.importing.faults import Position, refusal, shown
from dealt_rules.dealt.cards import Intensity

MOST_CELLS = 64  # the rest of a longer row is left in its last cell
MOST_TITLE_ROWS = 10

# Each group yields to the one before it: beside «texto», «carta» is only a card's number.
_DARE, _LEVEL = ("dare", "dare_maybe"), ("intensity", "level")
# The web client's download puts an apostrophe before what a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?='*+[-=+@＝＋－＠])")
_OPEN_QUOTE = re.compile(rf'(?i)^"[^"]*+$|[,;|](?:{"|".join(Intensity)})\n')


@dataclass(frozen=True)
class Row:
    at: Position
    cells: list[str]

    @classmethod
    def of(cls, at: Position, texts: Iterable[str]) -> "Row":
        cells = list(texts)
        if len(cells) > MOST_CELLS:
            cells[MOST_CELLS - 1 :] = ["".join(cells[MOST_CELLS - 1 :])]
        return cls(at, cells)

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column].strip()

    @cached_property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.strip()]

    @cached_property
    def intensities(self) -> list[int]:
        return [column for column in self.filled if words.intensity_in(self[column])]

    @property
    def text(self) -> str:
        return " · ".join(self[column] for column in self.filled)


def unguarded(text: str) -> str:
    return _GUARD.sub("", text)


def names_both(row: Row) -> bool:
    return bool(_named(row, *_DARE) and _named(row, *_LEVEL))


def find_header(rows: Sequence[Row]) -> int | None:
    """The row that names a column or each column's level, or has words over a column of numbers."""
    for number, row in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        if len(row.filled) < 2:
            continue
        below = [each for each in rows[number + 1 :] if len(each.filled) > 1]
        # «Reto», «Verdad», «Reto»: such a column says what each row is.
        beside = below[0] if below else rows[number - 1]
        named = [
            c for c in _named(row, *_DARE) if beside is row or not words.names_a_kind(beside[c])
        ]
        numbers = [each[row.filled[0]] for each in below]
        numbered = numbers and all(n[:1].isdigit() and not words.has_letters(n) for n in numbers)
        if names_both(row) or len(_levels_named(row)) > 1:
            return number
        if row.intensities:
            break
        if named or _named(row, *_LEVEL) or (numbered and not row[row.filled[0]][0].isdigit()):
            return number
    return None


def title_rows(rows: Sequence[Row]) -> int:
    """With no header, a title is what stands above rows that all have several cells."""
    top = next((n for n, row in enumerate(rows) if len(row.filled) > 1), 0)
    whole = all(len(row.filled) > 1 or words.names_a_level(row.text) for row in rows[top:])
    return top if whole and top <= lists.MOST_TITLE_LINES else 0


def read(
    rows: Sequence[Row], choices: Choices, header: int | None, *, typed: bool = False
) -> Source:
    """In a `typed` table, a stray comma or quote can have moved a cell."""
    used = sorted({column for row in rows for column in row.filled})
    if len(used) < 2 and header is None:
        return lists.read([Candidate(row.at, unguarded(row.text)) for row in rows], choices)
    top = Row(rows[0].at, []) if header is None else rows[header]
    start = title_rows(rows) if header is None else header
    aside = [_aside(row, top, choices, above=number < start) for number, row in enumerate(rows)]
    body = [row for row, entry in zip(rows, aside, strict=True) if not entry]
    values = {c: texts for c in used if (texts := [row[c] for row in body if row[c]])}
    columns = [Column(c + 1, shown(top[c]), shown(texts[0])) for c, texts in values.items()]

    by_level = [] if choices.column or _named(top, *_DARE) else _levels_named(top)
    dare, level = (None, None) if by_level[1:] else _lay_out(top, values, columns, choices)
    entries = [entry for entry in aside if entry]
    if dare is not None:
        width = len(top.cells) or min((len(r.cells) for r in body if r.cells[1:]), default=1)
        entries += [_entry(row, dare, level, width if typed else None) for row in body]
        entries.sort(key=lambda entry: entry.at)
    elif by_level[1:]:
        for column in by_level:
            entries.append(Heading(top.at, top[column], lists.BY_HAND))
            entries += [Candidate(row.at, row[column]) for row in body if row[column]]
    else:
        return Source(entries, columns, doubt=refusal("columns", top.at) if body else None)
    taken = by_level if dare is None else (dare, level)
    entries += [Skipped(top.at, top[c] or values[c][0], "column") for c in values if c not in taken]
    return Source(lists.without_bullets(entries), columns, None if dare is None else dare + 1)


def _named(row: Row, *groups: str) -> list[int]:
    headings = {column: set(words.of(row[column])) for column in row.filled}
    for group in groups:
        wanted, names = words.known(group), words.known(*groups)
        if columns := [c for c, found in headings.items() if found <= names and found & wanted]:
            return columns
    return []


def _levels_named(row: Row) -> list[int]:
    return [column for column in row.filled if words.names_a_level(row[column])]


def _aside(row: Row, header: Row, choices: Choices, *, above: bool) -> Entry | None:
    """What a row is, if it is no dare. The header repeats where two files were pasted together."""
    if row.text.lstrip("\ufeff").lower() == header.text.lower():
        return Skipped(row.at, row.text, "header")
    alone = row.filled == [0] or (above and len(row.filled) == 1)
    if alone and (heading := lists.heading(Candidate(row.at, row.text), choices)):
        return heading
    return Skipped(row.at, row.text, "title") if above else None


def _lay_out(
    header: Row, values: dict[int, list[str]], columns: list[Column], choices: Choices
) -> tuple[int | None, int | None]:
    """The dares' column, unless several could be it, and the levels' column if there is one."""
    dares = _named(header, *_DARE)
    if choices.column:
        dares = [pick(choices.column, {c.number: c.name for c in columns}, field="column") - 1]
    others = {c: texts for c, texts in values.items() if c not in dares}
    counts = +Counter({c: _levels_in(texts, header[c], choices) for c, texts in others.items()})
    named = [c for c in _named(header, *_LEVEL) or _levels_named(header) if c not in dares]
    # Of two tables side by side, it is the level that stands by these dares.
    named.sort(key=lambda c: (abs(c - min(dares, default=0)), -c))
    level = named[0] if named else max(counts, key=counts.__getitem__, default=None)
    if not dares:
        worded = [c for c, texts in others.items() if c != level and any(map(_is_worded, texts))]
        dares = [c for c in worded if len(set(values[c])) > 1] or worded
    return dares[0] if len(dares) == 1 else None, level


def _levels_in(texts: list[str], name: str, choices: Choices) -> int:
    """Numbers and signs that repeat are levels too, unless the column's name says otherwise."""
    if any(map(words.has_letters, texts)):
        return sum(map(choices.is_level, texts))
    repeats = 1 < len(set(texts)) < len(texts)
    return len(texts) if all(map(choices.meaning, texts)) or (repeats and not name) else 0


def _is_worded(cell: str) -> bool:
    return words.has_letters(cell) and not (words.names_a_kind(cell) or words.intensity_in(cell))


def _entry(row: Row, dare: int, level: int | None, width: int | None) -> Entry:
    strays = [c for c in row.intensities if c not in (dare, level)]
    if all(c < dare and not words.has_letters(row[c]) for c in row.filled):
        return Skipped(row.at, row.text, "no_text")  # a numbering that runs on below the last dare
    if not row[dare]:
        fault = refusal("no_dare", row.at, word=row[row.filled[0]])
    elif strays and (not row[level] or strays[-1] >= (width or MOST_CELLS)):
        fault = refusal("stray_intensity", row.at, word=row[strays[-1]])
    elif width and _OPEN_QUOTE.search(row[dare]):
        fault = refusal("open_quote", row.at)
    elif width == dare + 1 != level and row[width]:
        fault = refusal("surplus", row.at, word=row[width])
    else:
        return Candidate(row.at, unguarded(row[dare]), row[level])
    return Skipped(row.at, row.text, "fault", fault)
