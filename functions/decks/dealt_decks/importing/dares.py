"""Judging each row: it is a dare with its intensity, or the file is refused by that line."""

import re
import unicodedata

from dealt_core.games.decks.own import FEWEST_CARDS, MOST_CARDS
from dealt_core.players import user_text
from dealt_decks.importing.decoding import decode
from dealt_decks.importing.faults import bad_dare, refusal
from dealt_decks.importing.layout import Layout, has_letters, lay_out
from dealt_decks.importing.rows import NO_DELIMITER, Row
from dealt_rules.dealt.state import Intensity

# Text pasted from a web page comes with no-break spaces, which would not wrap on a card.
_NO_BREAK_SPACE = re.compile("[\xa0\u2007\u202f]")
_WORD = f"({'|'.join(Intensity)})"
# «Canta;picante» among commas, «Canta (picante)», «Picante: canta», or «PICANTE» over a section.
_STRAY = re.compile(
    rf'[,;|:(\[–—-] ?"?{_WORD}["\]),;]*$|^[\W_]{{0,4}}{_WORD} ?(?:[,;|:)\]–—-]|[\W_]{{0,4}}$)',
    re.IGNORECASE,
)


def read_deck(
    data: bytes, *, default: Intensity | None = None, sent_as: str = ""
) -> list[tuple[Intensity, str]]:
    """`default` is for rows without an intensity, and `sent_as` the upload's Content-Type."""
    text = _NO_BREAK_SPACE.sub(" ", decode(data, sent_as=sent_as))
    layout = lay_out(text, has_default=default is not None)
    rows = [row for row in layout.rows if not _only_numbered(row, layout)]
    if len(rows) > MOST_CARDS:
        raise refusal("too_many", most=MOST_CARDS)
    cards = [_card(_mended(row, layout), layout, default) for row in rows]
    if len(cards) < FEWEST_CARDS:
        raise refusal("too_few", least=FEWEST_CARDS, found=len(cards))
    return cards


def _only_numbered(row: Row, layout: Layout) -> bool:
    """A sheet's numbering often runs on below its last dare."""
    return all(c < layout.dare and not has_letters(row.at(c).text) for c in row.filled)


def _mended(row: Row, layout: Layout) -> Row:
    if layout.intensity is not None and layout.intensity > layout.dare:
        pushed_by = row.intensities[0] - layout.intensity if row.intensities else 0
    else:
        pushed_by = row.filled[-1] + 1 - layout.width
    return row.rejoined(layout.dare, layout.delimiter, most=pushed_by)


def _card(row: Row, layout: Layout, default: Intensity | None) -> tuple[Intensity, str]:
    dare = row.at(layout.dare)
    if layout.delimiter != NO_DELIMITER:
        _require_whole(row, layout)
    if not dare.text:
        raise refusal("no_dare", line=row.line, word=row.at(row.filled[0]).text)
    intensity = _own_intensity(row, layout)
    try:
        text = user_text.DARE.clean(dare.text)
        # Only now that it is known to be short: normalising can take quadratic time.
        text = user_text.DARE.clean(unicodedata.normalize("NFC", text))
    except user_text.BadText as bad:
        raise bad_dare(bad, line=row.line) from None
    if intensity:
        return intensity, text
    if not dare.quoted and (stray := _STRAY.search(" ".join(text.split()))):
        raise refusal("stray_intensity", line=row.line, word=stray[1] or stray[2])
    if default is None:
        raise refusal("no_intensity", line=row.line, word=text)
    return default, text


def _own_intensity(row: Row, layout: Layout) -> Intensity | None:
    cell = row.at(layout.intensity)
    if cell.text and not cell.intensity:
        raise refusal("unknown_intensity", line=row.line, word=cell.text)
    # A column with a name of its own may hold what it likes.
    loose = [c for c in row.intensities if not cell.text or c == layout.dare or c >= layout.width]
    if strays := [column for column in loose if column != layout.intensity]:
        raise refusal("stray_intensity", line=row.line, word=row.at(strays[0]).text)
    return cell.intensity


def _require_whole(row: Row, layout: Layout) -> None:
    """Neither has the dare swallowed other rows, nor has it lost its end to another cell."""
    dare = row.at(layout.dare)
    unclosed = not dare.quoted and dare.text.startswith('"') and dare.text.count('"') % 2
    swallowed = (
        re.search(rf"{re.escape(layout.delimiter)}{_WORD}\n", cell.text, re.IGNORECASE)
        for cell in row.cells
        if "\n" in cell.text
    )
    if unclosed or any(swallowed):
        raise refusal("open_quote", line=row.line)
    after = row.at(layout.dare + 1)
    beyond = layout.dare + 1 >= layout.width and layout.dare + 1 != layout.intensity
    if after.text and beyond and not dare.quoted and layout.delimiter != "\t":
        raise refusal("surplus", line=row.line, word=after.text)
