"""What every format is read into, before any of it is judged."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from dealt_core.games.decks.own import MOST_CARDS
from dealt_core.platform.problems import Problem
from dealt_decks.importing.faults import Position, refusal

T = TypeVar("T")

MOST_ENTRIES = MOST_CARDS + 500  # room for titles, headings and notes

Reason = Literal[
    "title", "header", "heading", "note", "no_text", "chat", "sheet", "column", "left_out", "fault"
]


class Candidate(NamedTuple):
    """What should be a dare."""

    at: Position
    text: str
    level: str = ""  # as its own cell has it


class Heading(NamedTuple):
    """It stands over the entries that follow, until one that is as shallow."""

    at: Position
    text: str
    depth: int


class Skipped(NamedTuple):
    at: Position
    text: str
    reason: Reason
    fault: Problem | None = None  # it may hold a dare, so the file cannot be stored as it is


Entry = Candidate | Heading | Skipped


class Column(NamedTuple):
    number: int
    name: str
    sample: str


class Source(NamedTuple):
    entries: Sequence[Entry]
    columns: Sequence[Column] = ()
    column: int | None = None
    sheets: Sequence[str] = ()
    sheet: int | None = None
    doubt: Problem | None = None  # which column or sheet
    exact: bool = False  # not even spaces or accents are to be tidied


def joined(parts: Sequence[Source]) -> Source:
    """The first table among them says which columns there are to choose from."""
    first = next((part for part in parts if part.columns), Source([]))
    doubt = next((part.doubt for part in parts if part.doubt), None)
    return first._replace(entries=[entry for part in parts for entry in part.entries], doubt=doubt)


def bounded(items: Iterable[T]) -> list[T]:
    found = list(islice(items, MOST_ENTRIES + 1))
    if len(found) > MOST_ENTRIES:
        raise refusal("too_many", most=MOST_CARDS)
    return found
