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
from dealt_decks.importing.entries import Candidate, Entry, Heading, Skipped, Source
from dealt_decks.importing.faults import Position, refusal
from dealt_decks.importing.levels import Level, levelled
from dealt_rules.dealt.cards import Intensity

LONGEST_QUOTED = 1000

# Text pasted from a web page comes with no-break spaces, which would not wrap on a card.
_NO_BREAK_SPACE = re.compile("[\xa0\u2007\u202f]")
_UNPRINTABLE = re.compile("[\0-\t\v-\x1f\ud800-\udfff]")
_UNSEEN = " \u200b\u2060\ufeff"
_UNKNOWN = {"cell": "unknown_intensity", "text": "stray_intensity", "heading": "unknown_heading"}


class Card(NamedTuple):
    at: Position
    text: str
    intensity: Intensity | None
    level: str | None  # the file's own word for it


@dataclass
class Reading:
    source: Source
    encoding: str | None  # a workbook has none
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


def quoted(skipped: Skipped) -> str:
    """Enough of it to be mended and taken back."""
    cut = "…" if len(skipped.text) > LONGEST_QUOTED else ""
    return _UNPRINTABLE.sub(" ", skipped.text[:LONGEST_QUOTED]) + cut


def judge(source: Source, choices: Choices, *, encoding: str | None) -> Reading:
    reading = Reading(source, encoding, refusal=source.doubt or _misplaced_levels(source.entries))
    candidates = levelled(source.entries, choices)
    for entry in source.entries:
        fault = None
        if isinstance(entry, Candidate):
            fault = _add(reading, *next(candidates), choices)
        elif isinstance(entry, Skipped):
            reading.skipped.append(entry)
            fault = entry.fault
        elif entry.text:
            reading.skipped.append(Skipped(entry.at, entry.text, "heading"))
        reading.refusal = reading.refusal or fault
    if len(reading.cards) > MOST_CARDS:
        raise refusal("too_many", most=MOST_CARDS)
    texts = [card.text for card in reading.cards] + [quoted(skipped) for skipped in reading.skipped]
    if sum(len(text.encode()) for text in texts) > pages.MOST_BYTES:
        raise Problem("too_large", facts={"most": pages.MOST_BYTES})  # only a workbook can be
    if not reading.refusal and len(reading.cards) < FEWEST_CARDS:
        reading.refusal = refusal("too_few", least=FEWEST_CARDS, found=len(reading.cards))
    return reading


def _add(
    reading: Reading, found: Candidate, level: Level | None, choices: Choices
) -> Problem | None:
    meaning = level.meaning if level else choices.default
    if meaning == SKIP:
        reading.skipped.append(Skipped(found.at, found.text, "left_out"))
        return None
    try:
        text = user_text.DARE.clean(found.text)
        text = text if reading.source.exact else _tidied(text)
    except user_text.BadText as bad:
        fault = refusal(bad.cause, found.at, most=bad.facts.get("most", 0))
        reading.skipped.append(Skipped(found.at, found.text, "fault", fault))
        return fault
    name = level and level_name(level.word)
    if name and not meaning and len(reading.unknown_levels) < MOST_LEVELS:
        # Spelt as where it was first met, so that a client can find its cards.
        name = reading.unknown_levels.setdefault(level_key(name), name)
    reading.cards.append(Card(found.at, text, meaning, name))
    if meaning:
        return None
    fault_name, word = (_UNKNOWN[level.found], level.word) if level else ("no_intensity", text)
    return refusal(fault_name, found.at, word=word)


def _tidied(text: str) -> str:
    """Only once it is known to be short: normalising can take quadratic time."""
    if "\ufffd" in text:
        raise user_text.BadText("damaged")
    return user_text.DARE.clean(
        unicodedata.normalize("NFC", with_plain_spaces(text)).strip(_UNSEEN)
    )


def _misplaced_levels(entries: Sequence[Entry]) -> Problem | None:
    """Two layouts in which the levels would go to the wrong dares."""
    kept = [entry for entry in entries if not isinstance(entry, Skipped)]
    if not kept or not isinstance(first := kept[0], Candidate):
        return None
    if isinstance(kept[-1], Heading) and words.names_a_level(kept[-1].text):
        return refusal("level_below", kept[-1].at, word=kept[-1].text)
    levels = [entry.level for entry in kept if isinstance(entry, Candidate)]
    stated = list(filter(None, levels))
    if first.level and not all(levels) and 1 < len(stated) == len(set(stated)):
        return refusal("level_once", first.at, word=first.level)
    return None
