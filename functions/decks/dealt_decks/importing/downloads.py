"""The CSV that the web client downloads. It is read to the letter, so that any deck comes back.

After a byte order mark and the header, each row is a quoted text and an intensity. A text that a
spreadsheet would take for a formula has an apostrophe before it.
"""

import re

from dealt_decks.importing.entries import MOST_ENTRIES, Line, Source
from dealt_decks.importing.faults import Place
from dealt_rules.dealt.state import Intensity

_TOP = "\ufefftext,intensity\r\n"
_ROW = re.compile(rf'"((?:[^"]++|"")*+)",({"|".join(Intensity)})\r\n')
_GUARD = re.compile(r"'(?='*+[-=+@＝＋－＠])")


def read(data: bytes) -> Source | None:
    """None for any other file, which includes one that another program has saved again."""
    if not data.startswith(_TOP.encode()):
        return None
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return None
    lines: list[Line] = []
    at = len(_TOP)
    while len(lines) <= MOST_ENTRIES and (row := _ROW.match(text, at)):
        dare = unguarded(row[1].replace('""', '"'))
        lines.append(Line(Place(len(lines) + 2, "row"), dare, row[2], quoted=True, exact=True))
        at = row.end()
    return Source(lines) if at == len(text) else None


def unguarded(text: str) -> str:
    return text[1:] if _GUARD.match(text) else text
