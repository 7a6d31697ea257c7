"""One column of lines. Each is a dare as typed, unless all that it says is a level or a header."""

import re
from collections.abc import Sequence

from dealt_decks.importing import words
from dealt_decks.importing.choices import Choices
from dealt_decks.importing.entries import Candidate, Entry, Heading, Skipped, Source, bounded
from dealt_decks.importing.faults import Position

MOST_TITLE_LINES = 2
COUNTED_SHARE = 0.75  # a numbered list may start anywhere, and have lost some lines
# Depths under Markdown's six: «Verdades» and «Retos» divide a level without ending it.
BY_HAND, OF_A_KIND = 7, 8

_HASHES = re.compile(r"(#{1,6}) ++(.++)")
_NO_TEXT = re.compile(r"(?:[-=*_~—–─] ?){3,}+|[,;\s]++|\d++[.)]")
_BULLET = re.compile(
    r"^(?:[-*+–—>✅✔✓☐☑➡👉]\ufe0f?\s++|[•◦▪▫‣·●○■□\uf0b7]\ufe0f?\s*+|-(?=[^\W\d]|[¿¡])"
    r"|[#(]?\d{1,4}(?:\.-|[.)])(?:\s++|(?=[^\W\d]|[¿¡]))|\d{1,4} ?[-–:]\s++|#\d{1,4}\s++"
    r"|(?:\d\ufe0f?\u20e3|🔟)++\s*+)(?:\[[ xX]\]\s++)?"
)
_NUMBER = re.compile(r"[#(]?(\d{1,4})( ?[-–:]\s)?")


def unix(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def lines(text: str) -> list[Candidate]:
    numbered = enumerate(map(str.strip, text.split("\n")), start=1)
    return bounded(Candidate(Position(number), line) for number, line in numbered if line)


def read(column: Sequence[Candidate], choices: Choices) -> Source:
    entries: list[Entry] = [heading(line, choices) or line for line in column]
    for number, (at, text, _) in enumerate(column):
        if _NO_TEXT.fullmatch(text) and not choices.meaning(text):
            entries[number] = Skipped(at, text, "no_text")
    title = _title(entries)
    titles = [Skipped(line.at, line.text, "title") for line in column[:title]]
    return Source([*titles, *without_bullets(entries[title:])])


def heading(line: Candidate, choices: Choices) -> Heading | None:
    if hashes := _HASHES.fullmatch(line.text):
        return Heading(line.at, hashes[2], len(hashes[1]))
    text = _BULLET.sub("", line.text)
    text = text.strip("=*_~-[]: ") or text
    if choices.is_level(text):
        return Heading(line.at, text, BY_HAND)
    return Heading(line.at, text, OF_A_KIND) if words.names_a_kind(text) else None


def _title(entries: Sequence[Entry]) -> int:
    """How many lines stand above the header «Dare», or above a list that is all bullets."""
    for number, entry in enumerate(entries[: MOST_TITLE_LINES + 1]):
        if isinstance(entry, Heading):
            return number if entry.depth == OF_A_KIND or _is_bulleted(entries[number:]) else 0
        if _is_bulleted(entries[number:]):
            return number
        if _BULLET.match(entry.text):
            break
    return 0


def _is_bulleted(entries: Sequence[Entry]) -> bool:
    texts = [entry.text for entry in entries if isinstance(entry, Candidate)]
    return bool(texts) and all(map(_BULLET.match, texts)) and not _are_amounts(texts)


def _are_amounts(texts: Sequence[str]) -> bool:
    """In «10 - flexiones» the number is part of the dare, unless the list counts one by one."""
    starts = list(filter(None, map(_NUMBER.match, texts)))
    numbers = [int(start[1]) for start in starts]
    following = {1, *(number + 1 for number in numbers)}
    counted = sum(number in following for number in numbers)
    return any(start[2] for start in starts) and counted < COUNTED_SHARE * len(numbers)


def without_bullets(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Where every dare has a bullet or a number, none of those is part of a dare."""
    if not _is_bulleted(entries):
        return entries
    return [
        e._replace(text=_BULLET.sub("", e.text)) if isinstance(e, Candidate) else e for e in entries
    ]
