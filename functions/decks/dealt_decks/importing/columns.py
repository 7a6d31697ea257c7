"""Which of a table's columns is the dare, and which its level."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dealt_decks.importing import markup, words
from dealt_decks.importing.choices import Choices, pick
from dealt_decks.importing.entries import Column
from dealt_decks.importing.faults import shown
from dealt_decks.importing.headers import Header, holds_kinds, named
from dealt_decks.importing.rows import Row

MOST_LEVELS_OF_A_COLUMN = 12  # with more values than this, it holds something else


@dataclass(frozen=True)
class Layout:
    columns: Sequence[Column]
    dare: int | None  # None if it is in doubt
    level: int | None
    width: int


def lay_out(rows: Sequence[Row], header: Header | None, choices: Choices) -> Layout:
    values: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        for column in row.filled:
            values[column].append(row.at(column).text)
    columns = [
        Column(c + 1, shown(header.row.at(c).text) if header else "", shown(values[c][0]))
        for c in sorted(values)
    ]
    dares = header.dares if header else []
    if choices.column:
        dares = [pick(choices.column, {c.number: c.name for c in columns}, field="column") - 1]
    others = {
        c: texts for c, texts in values.items() if c not in dares and not holds_kinds(rows, c)
    }
    levels = [c for c in (header.intensities if header else ()) if c not in dares]
    if len(levels) > 1 and choices.column:  # two tables side by side
        levels = [min(levels, key=lambda c: (abs(c - dares[0]), -c))]
    level = levels[0] if levels else _level_column(rows, others, header, choices)
    others.pop(-1 if level is None else level, None)
    dare = dares[0] if dares else _dare_column(others, level)
    if len(dares) > 1 or len(levels) > 1:
        dare = None
    if header:
        return Layout(columns, dare, level, max(header.row.filled, default=0) + 1)

    if dare is not None and level is None:
        # With no header, the words beside a dare may be meant as its level, so they are asked.
        beside = [c for c, texts in others.items() if c > dare or words.has_letters(texts[0])]
        beside = [c for c in beside if c != dare]
        few = [c for c in beside if _are_few(others[c], repeated=bool(choices.column))]
        level = max(few, key=lambda c: len(others[c]), default=None)
        if beside and not few and not choices.column:
            dare = None
    width = _commonest([row.filled[-1] + 1 for row in rows if row.filled]) or 1
    return Layout(columns, dare, level, max(width, (dare or 0) + 1))


def _level_column(
    rows: Sequence[Row], values: dict[int, list[str]], header: Header | None, choices: Choices
) -> int | None:
    """The one with our own words, or else with words that are levels to somebody."""
    ours = [row.intensities[0] for row in rows if row.intensities and len(row.filled) > 1]
    if (column := _commonest([c for c in ours if c in values])) is not None:
        return column
    categories = named(header.row, "category") if header else []
    for column, texts in values.items():
        if not _are_few(texts, repeated=False) or all(map(markup.is_bullet, texts)):
            continue
        numbers = _are_few(texts) and not any(map(words.has_letters, set(texts)))
        times = Counter(texts)
        told = [text for text in times if choices.meaning(text) and not text.isdigit()]
        levels = {*told, *filter(words.names_a_level, times)}
        if 2 * sum(times[text] for text in levels) > len(texts):
            return column
        if numbers and (not header or all(map(choices.meaning, times))):
            return column
        if header and words.names_a_level(header.row.at(column).text):  # «Spicy»: yes or no
            return column
        if column in categories and (
            numbers or not choices.default or any(map(words.mentions_a_level, times))
        ):
            return column
    return None


def _dare_column(values: dict[int, list[str]], level: int | None) -> int | None:
    """The one with far the most to say. What a column repeats counts once."""
    amounts = Counter(
        {c: sum(len(t) for t in set(texts) if words.has_letters(t)) for c, texts in values.items()}
    )
    if not (amounts := +amounts):
        return max(values, default=1 if level == 0 else 0)
    first, (longest, most), *rest = min(amounts), *amounts.most_common(2)
    if all(most >= 2 * amount for _, amount in rest) and longest == first:
        return first
    if level == first + 1 and not _are_few(values[first]):
        # A dare, its level and then notes; but a short name could stand first too.
        return first if 3 * amounts[first] > most else None
    if all(most >= 3 * amount for _, amount in rest):
        return longest
    varied = [column for column in amounts if not _are_few(values[column])]
    return varied[0] if len(varied) == 1 else None


def _are_few(texts: list[str], *, repeated: bool = True) -> bool:
    """As a column's levels are: short, and the same few again and again."""
    distinct = set(texts)
    short = all(len(text) <= words.LONGEST // 2 for text in distinct)
    most = min(MOST_LEVELS_OF_A_COLUMN, len(texts) - repeated)
    return short and len(distinct) <= most


def _commonest(numbers: list[int]) -> int | None:
    return Counter(numbers).most_common(1)[0][0] if numbers else None
