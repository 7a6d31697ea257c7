"""What the operator sees. Players write some of it, so none of it can act on a terminal."""

import json
import sys
from typing import Any

import regex

from dealt_core.admin.answers import Refusal, Row

# Controls, direction marks and invisible tags. The joiners stay: emoji and Persian need them.
_UNSAFE = regex.compile(r"(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]")


def harmless(text: str) -> str:
    return _UNSAFE.sub(lambda found: json.dumps(found[0])[1:-1], text)


def as_json(answer: Any) -> str:
    """Readable, and JSON's own escapes keep it both harmless and exact."""
    lines = json.dumps(answer, ensure_ascii=False, indent=2).split("\n")
    return "\n".join(map(harmless, lines))


def as_text(answer: Row | list[Row]) -> str:
    rows = answer if isinstance(answer, list) else [answer]
    return "\n\n".join(map(_block, rows)) or "None."


def _block(row: Row) -> str:
    shown = {key: value for key, value in row.items() if value is not None and value != []}
    width = max(map(len, shown))
    return "\n".join(
        f"{key}\n{_columns(value)}"
        if isinstance(value, list) and isinstance(value[0], dict)
        else f"{key:<{width}}  {harmless(_plain(value))}"
        for key, value in shown.items()
    )


def _columns(rows: list[Row]) -> str:
    cells = [["" if cell is None else harmless(_plain(cell)) for cell in r.values()] for r in rows]
    lines = [list(rows[0]), *cells]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(f"  {'  '.join(map(str.ljust, line, widths))}".rstrip() for line in lines)


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return " ".join(_plain(part) for part in value.values() if part is not None)
    return ", ".join(map(_plain, value)) if isinstance(value, list) else str(value)


def confirm(about: Row, question: str) -> None:
    print(f"{as_text(about)}\n{question} Type yes: ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip() != "yes":
        raise Refusal("Nothing was changed. To go on without being asked, add --yes.")
