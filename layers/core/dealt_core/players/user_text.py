"""What a name, a dare or a reason may be. Characters are counted as people count them."""

from dataclasses import dataclass

import regex

BYTES_A_CHARACTER = 10

_CHARACTER = regex.compile(r"\X")
_VISIBLE = regex.compile(r"[^\p{Z}\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800]")
# Direction overrides would turn the text around a name backwards.
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e]")
# Phones put these around a contact's name, unseen.
_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))


class BadText(ValueError):
    """`cause` is one of the catalogue's `[causes]`."""

    def __init__(self, cause: str, **facts: int) -> None:
        super().__init__(cause)
        self.cause = cause
        self.facts = facts


@dataclass(frozen=True)
class TextKind:
    most: int
    lines: bool = False

    def clean(self, text: str) -> str:
        """The text without its outer spaces, or BadText."""
        text = text.translate(_ISOLATES)
        if self.lines:
            text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
        if _CONTROL.search(text.replace("\n", "") if self.lines else text):
            raise BadText("control")
        text = text.strip()
        most_bytes = self.most * BYTES_A_CHARACTER
        # Counting is the slow check, so it never sees more than the bytes allow.
        if len(text) > self.most and len(_CHARACTER.findall(text[: most_bytes + 1])) > self.most:
            raise BadText("long", most=self.most)
        if len(text.encode()) > most_bytes:
            raise BadText("heavy", most=most_bytes)
        if not _VISIBLE.search(text):
            raise BadText("blank")
        return text


NAME = TextKind(40)
DARE = TextKind(280, lines=True)
REASON = TextKind(1000, lines=True)
