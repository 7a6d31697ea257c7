"""Judging a file's entries: each is a card, or is skipped for a reason."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dealt_core.games.decks import pages
from dealt_core.games.decks.own import FEWEST_CARDS, MOST_CARDS
from dealt_core.platform.problems import Problem
from dealt_core.players import user_text
from dealt_decks.importing import words
from dealt_decks.importing.choices import MOST_LEVELS, SKIP, Choices, level_key, level_name
from dealt_decks.importing.entries import Heading, Line, Skipped, Source, faulty
from dealt_decks.importing.faults import Place, bad_dare, refusal
from dealt_decks.importing.levels import Level, Levelled, levelled
from dealt_rules.dealt.state import Intensity

# Text pasted from a web page comes with no-break spaces, which would not wrap on a card.
_NO_BREAK_SPACE = re.compile("[\xa0\u2007\u202f]")
_UNKNOWN = {"cell": "unknown_intensity", "text": "stray_intensity", "heading": "unknown_heading"}


class Card(NamedTuple):
    at: Place
    text: str
    intensity: Intensity | None
    level: str | None  # the file's own word for it


@dataclass
class Reading:
    source: Source
    cards: list[Card] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    unknown_levels: dict[str, str] = field(default_factory=dict)  # by key
    refusal: Problem | None = None  # the first thing that keeps it from being stored

    def deck(self) -> list[tuple[Intensity, str]]:
        if self.refusal:
            raise self.refusal
        return [(card.intensity, card.text) for card in self.cards if card.intensity]


def with_plain_spaces(text: str) -> str:
    return _NO_BREAK_SPACE.sub(" ", text)


def judge(source: Source, choices: Choices) -> Reading:
    reading = Reading(source, refusal=source.doubt)
    lines = levelled(source.entries, choices)
    if sum(not level or level.meaning != SKIP for _, level in lines.values()) > MOST_CARDS:
        raise refusal("too_many", most=MOST_CARDS)
    _require_levels_in_place(source, list(lines.values()))
    for number, entry in enumerate(source.entries):
        if isinstance(entry, Line):
            fault = _add(reading, lines[number], choices)
        elif isinstance(entry, Skipped):
            reading.skipped.append(entry)
            fault = entry.fault
        else:
            reading.skipped += [Skipped(entry.at, entry.text, "heading")] if entry.text else []
            fault = None
        reading.refusal = reading.refusal or fault
    if sum(len(card.text.encode()) for card in reading.cards) > pages.MOST_BYTES:
        raise Problem("too_large", facts={"most": pages.MOST_BYTES})  # only a workbook can be
    if not reading.refusal and len(reading.cards) < FEWEST_CARDS:
        reading.refusal = refusal("too_few", least=FEWEST_CARDS, found=len(reading.cards))
    return reading


def _add(reading: Reading, found: Levelled, choices: Choices) -> Problem | None:
    line, level = found
    meaning = level.meaning if level else choices.default
    if meaning == SKIP:
        reading.skipped.append(Skipped(line.at, line.text, "left_out"))
        return None
    try:
        text = _cleaned(line)
    except user_text.BadText as bad:
        reading.skipped.append(faulty(line.at, line.text, bad_dare(bad, line.at)))
        return reading.skipped[-1].fault
    name = level and level_name(level.word)
    if level and name and not meaning and len(reading.unknown_levels) < MOST_LEVELS:
        # Spelt as where it was first met, so that a client can find its cards.
        name = reading.unknown_levels.setdefault(level_key(name), name)
    reading.cards.append(Card(line.at, text, meaning, name))
    if meaning:
        return None
    if level is None:
        return refusal("no_intensity", line.at, word=text)
    return _unknown(level, line.at, first=len(reading.cards) == 1 and not reading.skipped)


def _cleaned(line: Line) -> str:
    text = user_text.DARE.clean(line.text)
    if line.exact:
        return text
    # Only now that it is known to be short: normalising can take quadratic time.
    return user_text.DARE.clean(unicodedata.normalize("NFC", with_plain_spaces(text)))


def _unknown(level: Level, at: Place, *, first: bool) -> Problem:
    maybe_header = first and level.found == "cell"
    return refusal("unknown_header" if maybe_header else _UNKNOWN[level.found], at, word=level.word)


def _require_levels_in_place(source: Source, lines: Sequence[Levelled]) -> None:
    """Two layouts in which the levels would go to the wrong dares."""
    kept = [entry for entry in source.entries if not isinstance(entry, Skipped)]
    last = kept[-1] if kept and isinstance(kept[0], Line) else None
    if isinstance(last, Heading) and words.names_a_level(last.text):
        raise refusal("level_below", last.at, word=last.text)
    stated = [line for line, _ in lines if line.level]
    once_each = 1 < len(stated) == len({level_key(line.level) for line in stated})
    if once_each and lines[0].line.level and 2 * len(stated) < len(lines):
        raise refusal("level_once", stated[0].at, word=stated[0].level)
