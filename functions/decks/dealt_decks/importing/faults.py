"""Why a file is refused, where, and what to do about it."""

from typing import Literal, NamedTuple

from dealt_core.platform.problems import Problem
from dealt_core.players.user_text import BadText
from dealt_core.texts import Text

LONGEST_WORD = 40


class Place(NamedTuple):
    line: int  # a text's line, a sheet's row or a JSON list's item, from 1
    unit: Literal["line", "row", "item"] = "line"
    folded: int = 0  # line breaks within the cells above, which a spreadsheet does not count

    @property
    def row(self) -> int:
        return self.line - self.folded


def shown(text: str, longest: int = LONGEST_WORD) -> str:
    start = "".join(char if char.isprintable() else " " for char in text[:longest])
    return start + ("…" if len(text) > longest else "")


def refusal(fault: str, at: Place | None = None, *, word: str = "", **facts: str | int) -> Problem:
    detail = Text(f"importing.faults.{fault}", word=shown(word), **facts)
    return _problem(detail, at, {"word": shown(word)} if word else {})


def bad_dare(bad: BadText, at: Place) -> Problem:
    return _problem(Text(f"importing.bad_dare.{bad.cause}", **bad.facts), at, {})


def _problem(detail: Text, at: Place | None, extra: dict[str, str | int]) -> Problem:
    if at:
        key = f"importing.on.{'row_and_line' if at.folded else at.unit}"
        detail = Text(key, line=at.line, row=at.row, fault=detail)
        extra = {"line": at.line, **({"row": at.row} if at.folded else {}), **extra}
    return Problem("invalid", field="body", detail=detail, extra=extra)
