"""What an import answers: before it stores, and after."""

from dataclasses import dataclass

from dealt_core.players import moderation
from dealt_core.texts import Locale
from dealt_decks.importing import Reading
from dealt_decks.importing.dares import quoted
from dealt_decks.importing.entries import Reason
from dealt_decks.models import SavedDeck
from dealt_rules.dealt.cards import Intensity


@dataclass(frozen=True)
class PreviewCard:
    text: str
    intensity: Intensity | None
    level: str | None
    line: int
    adult: bool


@dataclass(frozen=True)
class SkippedLine:
    line: int
    text: str
    reason: Reason
    detail: str

    @classmethod
    def all_of(cls, reading: Reading, locale: Locale) -> list["SkippedLine"]:
        lines = []
        for skipped in sorted(reading.skipped, key=lambda skipped: skipped.at.line):
            at, _, reason, fault = skipped
            detail = fault.detail(locale) if fault else locale.text(f"importing.skipped.{reason}")
            lines.append(cls(at.line, quoted(skipped), reason, detail))
        return lines


@dataclass(frozen=True)
class ImportedDeck(SavedDeck):
    skipped: list[SkippedLine]
    encoding: str | None


@dataclass(frozen=True)
class PreviewColumn:
    number: int
    name: str
    sample: str


@dataclass(frozen=True)
class ImportPreview:
    cards: list[PreviewCard]
    skipped: list[SkippedLine]
    unknown_levels: list[str]
    columns: list[PreviewColumn]
    column: int | None
    sheets: list[str]
    sheet: int | None
    encoding: str | None
    refusal: str | None

    @classmethod
    def of(cls, reading: Reading, locale: Locale) -> "ImportPreview":
        source = reading.source
        return cls(
            cards=[
                PreviewCard(text, intensity, level, at.line, moderation.is_adult(text))
                for at, text, intensity, level in reading.cards
            ],
            skipped=SkippedLine.all_of(reading, locale),
            unknown_levels=list(reading.unknown_levels.values()),
            columns=[PreviewColumn(*column) for column in source.columns],
            column=source.column,
            sheets=list(source.sheets),
            sheet=source.sheet,
            encoding=reading.encoding,
            refusal=reading.refusal.detail(locale) if reading.refusal else None,
        )
