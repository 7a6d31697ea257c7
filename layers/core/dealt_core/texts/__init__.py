"""What players read. Each text is a pair: Spanish, then English."""

from enum import StrEnum


class Locale(StrEnum):
    ES = "es"
    EN = "en"

    def pick(self, pair: tuple[str, str]) -> str:
        return pair[0] if self is Locale.ES else pair[1]

    @classmethod
    def accepted(cls, header: str | None) -> "Locale":
        """The first of our languages in an Accept-Language header; else Spanish, the game's own."""
        languages = (part.strip()[:2].lower() for part in (header or "").split(","))
        return next((cls(language) for language in languages if language in ("es", "en")), cls.ES)


NAMELESS = ("Alguien que se fue", "Someone who left")
UNNAMED_TABLE = ("Nuestra mesa", "Our table")
