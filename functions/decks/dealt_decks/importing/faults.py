"""Why a file is refused, where, and what to do about it."""

from typing import Literal, NamedTuple

from dealt_core.platform.problems import Problem
from dealt_core.texts import Text

LONGEST_WORD = 40


class Position(NamedTuple):
    line: int  # a text's line, a sheet's row or a JSON list's item, from 1
    unit: Literal["line", "row", "item"] = "line"
    row: int = 0  # as a spreadsheet counts it, where the cells above hold line breaks


def shown(text: str) -> str:
    start = "".join(char if char.isprintable() else " " for char in text[:LONGEST_WORD])
    return start + ("…" if len(text) > LONGEST_WORD else "")


def refusal(
    fault: str, at: Position | None = None, *, word: str = "", **facts: str | int
) -> Problem:
    detail = Text(f"importing.faults.{fault}", word=shown(word), **facts)
    extra: dict[str, str | int] = {"word": shown(word)} if word else {}
    if at:
        key = f"importing.on.{'row_and_line' if at.row else at.unit}"
        detail = Text(key, line=at.line, row=at.row, fault=detail)
        extra |= {"line": at.line, "row": at.row} if at.row else {"line": at.line}
    return Problem("invalid", field="body", detail=detail, extra=extra)
