"""What every format is read into, before any of it is judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dealt_core.games.decks.own import MOST_CARDS
from dealt_core.platform.problems import Problem
from dealt_decks.importing.faults import Place

MOST_ENTRIES = MOST_CARDS + 500  # room for titles, headings and notes

Reason = Literal[
    "title", "header", "heading", "note", "no_text", "chat", "sheet", "left_out", "fault"
]


class Line(NamedTuple):
    """What should be a dare."""

    at: Place
    text: str
    level: str = ""  # as its own cell has it
    quoted: bool = False  # so all of it is the dare, even what looks like a level
    exact: bool = False  # not even its spaces or accents are to be tidied


class Heading(NamedTuple):
    """It stands over the lines that follow, until one that is as shallow."""

    at: Place
    text: str
    depth: int


class Skipped(NamedTuple):
    at: Place
    text: str
    reason: Reason
    fault: Problem | None = None  # it may hold a dare, so the file cannot be stored as it is


Entry = Line | Heading | Skipped


class Column(NamedTuple):
    number: int
    name: str
    sample: str


@dataclass(frozen=True)
class Source:
    entries: Sequence[Entry]
    columns: Sequence[Column] = ()
    column: int | None = None
    sheets: Sequence[str] = ()
    sheet: int | None = None
    encoding: str | None = None  # where the bytes leave it open
    doubt: Problem | None = None  # which column, sheet or encoding


def faulty(at: Place, text: str, fault: Problem) -> Skipped:
    return Skipped(at, text, "fault", fault)
