"""Why a file is refused, and what to do about it."""

from dealt_core.platform.problems import Problem
from dealt_core.players.user_text import BadText
from dealt_core.texts import Text

LONGEST_WORD = 40


def refusal(fault: str, *, line: int = 0, word: str = "", **facts: str | int) -> Problem:
    shown = "".join(char if char.isprintable() else " " for char in word[:LONGEST_WORD])
    shown += "…" if len(word) > LONGEST_WORD else ""
    detail = Text(f"importing.faults.{fault}", word=shown, **facts)
    return _problem(detail, line, {"word": shown} if word else {})


def bad_dare(bad: BadText, *, line: int) -> Problem:
    return _problem(Text(f"importing.bad_dare.{bad.cause}", **bad.facts), line, {})


def _problem(detail: Text, line: int, extra: dict[str, str | int]) -> Problem:
    if line:
        detail, extra = Text("importing.on_line", line=line, fault=detail), {"line": line, **extra}
    return Problem("invalid", field="body", detail=detail, extra=extra)
