"""Working out how a file is laid out: its delimiter, its header, and what each column holds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from dealt_core.games.decks.own import MOST_CARDS
from dealt_decks.importing.faults import refusal
from dealt_decks.importing.headers import MOST_TITLE_ROWS_OF_A_LIST, Header, find_header
from dealt_decks.importing.rows import NO_DELIMITER, Row, rows

DELIMITERS = "\t;,|"
MOST_ROWS = MOST_CARDS + 100  # room for titles and repeated headers
MOST_CELLS_TRIED = 10_000  # with each delimiter, before one is chosen

_SEP_LINE = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*+\n', re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Layout:
    rows: Sequence[Row]  # those that should each be a card
    delimiter: str
    dare: int = 0
    intensity: int | None = None
    width: int = 1


def lay_out(text: str, *, has_default: bool) -> Layout:
    delimiters = DELIMITERS
    if stated := _SEP_LINE.match(text):  # Excel's own way of naming the delimiter
        delimiters, text = stated[1], text[stated.end() - 1 :]
    readings = {d: list(_sample(text, d)) for d in delimiters if d in text}
    tables = [d for d, found in readings.items() if _is_table(found, d, has_default)]
    delimiter = max(tables, key=lambda d: _evidence(readings[d]), default=NO_DELIMITER)
    found = list(islice(rows(text, delimiter), MOST_ROWS + 1))
    if len(found) > MOST_ROWS:
        raise refusal("too_many", most=MOST_CARDS)

    if not tables:
        header = find_header(found, most_above=MOST_TITLE_ROWS_OF_A_LIST)
        return Layout(_below(header, found), NO_DELIMITER)
    header = find_header(found)
    cards = _below(header, found)
    if not cards:
        return Layout(cards, delimiter)
    if header and len(header.row.filled) > 1:
        return _by_header(header, cards, delimiter)
    return _by_contents(cards, delimiter)


def has_letters(text: str) -> bool:
    return bool(_LETTER.search(text))


def _sample(text: str, delimiter: str) -> Iterator[Row]:
    tried = 0
    for row in islice(rows(text, delimiter), MOST_ROWS):
        yield row
        if (tried := tried + len(row.cells)) > MOST_CELLS_TRIED:
            return


def _below(header: Header | None, found: list[Row]) -> list[Row]:
    if header is None:
        return found
    return [row for row in found[header.place :] if not header.repeats_in(row)]


def _marked(found: Sequence[Row]) -> list[Row]:
    return [row for row in found if len(row.cells) > 1 and row.intensities]


def _evidence(found: list[Row]) -> tuple[bool, int, int]:
    header = find_header(found)
    named = header is not None and header.names_both
    return named, len(_marked(found)), sum(_is_cut(row) for row in found)


def _is_table(found: list[Row], delimiter: str, has_default: bool) -> bool:
    """Or else it is a plain list, whose commas and semicolons belong to its dares."""
    named, marked, cut = _evidence(found)
    telling = sum(not _ends_in_decimal(row) for row in found)  # "…10,3" could be either
    if not has_default or delimiter == "\t":
        # Here a list could only be refused, or its tabs are no prose.
        cut, telling = sum(len(row.cells) > 1 for row in found), len(found)
    unlike_prose = any(_is_cut(row) for row in _marked(found))
    return named or unlike_prose or 2 * marked > len(found) or 5 * cut > 4 * telling


def _is_cut(row: Row) -> bool:
    """Its last delimiter is neither followed by a space, as in prose, nor inside a number."""
    return len(row.cells) > 1 and not row.cells[-1].runs_on and not _ends_in_decimal(row)


def _ends_in_decimal(row: Row) -> bool:
    if len(row.cells) < 2:
        return False
    before, last = row.cells[-2:]
    return before.raw[-1:].isdigit() and last.raw[:1].isdigit()


def _by_header(header: Header, cards: list[Row], delimiter: str) -> Layout:
    dare, intensity = header.column(header.dares), header.column(header.intensities)
    if intensity is None:
        intensity = _commonest([row.intensities[0] for row in _marked(cards)])
    if dare is None:
        dare = _dare_column(cards, intensity)
    return Layout(cards, delimiter, dare, intensity, width=header.row.filled[-1] + 1)


def _by_contents(cards: list[Row], delimiter: str) -> Layout:
    first = min(_worded(cards), default=0)
    cards = [row.rejoined(first, delimiter) if row.intensities else row for row in cards]
    intensity = _commonest([row.intensities[0] for row in _marked(cards)])
    dare = _dare_column(cards, intensity)
    if intensity is None:
        # Whatever stands beside the dare must be meant as one, and will be refused by name.
        others = [c for row in cards for c in row.filled if c > dare or c in range(first, dare)]
        intensity = _commonest(others)
    width = _commonest([row.filled[-1] + 1 for row in cards if row.filled]) or 1
    return Layout(cards, delimiter, dare, intensity, max(width, dare + 1))


def _worded(cards: list[Row]) -> Counter[int]:
    """How much text each column has, leaving out numbering, bullets and intensities."""
    amounts: Counter[int] = Counter()
    for row in cards:
        for column, cell in enumerate(row.cells):
            if cell.text and not cell.intensity and has_letters(cell.text):
                amounts[column] += len(cell.text)
    return amounts


def _dare_column(cards: list[Row], intensity: int | None) -> int:
    amounts = _worded(cards)
    if intensity is not None:
        del amounts[intensity]
    if not amounts:
        return 1 if intensity == 0 else 0
    first, (longest, most), *rest = min(amounts), *amounts.most_common(2)
    if all(most >= 2 * amount for _, amount in rest) and longest == first:
        return first
    if intensity is None or intensity == first + 1:
        return first  # a dare, its intensity, and then notes
    if all(most >= 3 * amount for _, amount in rest):
        return longest
    raise refusal("columns", line=cards[0].line)


def _commonest(numbers: list[int]) -> int | None:
    return Counter(numbers).most_common(1)[0][0] if numbers else None
