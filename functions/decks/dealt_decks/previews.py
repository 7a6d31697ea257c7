"""What an import shows before it stores."""

from dataclasses import dataclass

from dealt_core.players import moderation
from dealt_core.texts import Locale
from dealt_decks.importing import Reading
from dealt_decks.importing.entries import Reason, Skipped
from dealt_decks.importing.faults import shown
from dealt_rules.dealt.state import Intensity

LONGEST_SKIPPED = 120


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
    def of(cls, skipped: Skipped, locale: Locale) -> "SkippedLine":
        at, text, reason, fault = skipped
        detail = fault.detail(locale) if fault else locale.text(f"importing.skipped.{reason}")
        return cls(at.line, shown(text, LONGEST_SKIPPED), reason, detail)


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
            skipped=[SkippedLine.of(skipped, locale) for skipped in reading.skipped],
            unknown_levels=list(reading.unknown_levels.values()),
            columns=[PreviewColumn(*column) for column in source.columns],
            column=source.column,
            sheets=list(source.sheets),
            sheet=source.sheet,
            encoding=source.encoding,
            refusal=reading.refusal.detail(locale) if reading.refusal else None,
        )
