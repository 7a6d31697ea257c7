"""What a command gives back: plain values, or a refusal."""

from typing import Any

from dealt_core import clock
from dealt_core.players.user_text import BadText, TextKind

Row = dict[str, Any]


class Refusal(Exception):
    """Told to the operator as it is, with no traceback. Nothing has been changed."""


def time(seconds: float | None) -> str | None:
    return None if seconds is None else clock.rfc3339(clock.from_epoch(seconds))


def cleaned(text: str, kind: TextKind, what: str) -> str:
    try:
        return kind.clean(text)
    except BadText:
        raise Refusal(f"{what} is plain text of 1 to {kind.most:,} characters.") from None
