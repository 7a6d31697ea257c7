"""How people mark a list up, in Markdown or by hand: headings, bullets, numbers and emphasis."""

import re
from functools import cache
from typing import TYPE_CHECKING

from dealt_core.players import user_text
from dealt_decks.importing import words
from dealt_decks.importing.choices import Choices
from dealt_decks.importing.entries import Entry, Heading, Line
from dealt_decks.importing.faults import Place, refusal

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Under Markdown's six: «Verdades» and «Retos» divide a level without ending it.
BY_HAND, OF_A_KIND = 7, 8
MOST_MARKS = 30_000  # of Markdown's, each of which takes its parser some time

_FORMATTING = re.compile(r"[*_`~\[\\&]")
_HASHES = re.compile(r"(#{1,6})[ \t]++(.++)")
_FRAMED = re.compile(r"([=*_~-]{2,})[ \t]*+([^=*_~]+?)[ \t]*[=*_~-]{2,}:?|\[([^\[\]]++)\]")
_RULE = re.compile(r"(?:[-=*_~—–─][ \t]?){3,}+")
_ITEM = re.compile(
    r"(?:> ?)?(?:"
    r"[-*+–—>✅✔✓☐☑➡👉]\ufe0f?\s++|[•◦▪▫‣·●○■□\uf0b7]\ufe0f?\s*+|-(?=[^\W\d]|[¿¡])"
    r"|[#(]?\d{1,4}(?:\.-|[.)])(?:\s++|(?=[^\W\d]|[¿¡]))|\d{1,4} ?[-–:,]\s++|#\d{1,4}\s++"
    r"|(?:\d\ufe0f?\u20e3|🔟)++\s*+"
    r")(?:\[[ xX]\]\s++)?"
)


def heading(at: Place, text: str, choices: Choices) -> Heading | None:
    """A line that is marked as a heading, or says no more than one does."""
    if hashes := _HASHES.fullmatch(text):
        return Heading(at, bare(hashes[2]), len(hashes[1]))
    if len(text) > words.LONGEST or "\n" in text:
        return None
    if choices.meaning(text) or words.names_a_level(text) or words.starts_with_a_level(text):
        return Heading(at, bare(text), BY_HAND)
    if words.names_a_kind(text) and "(" not in text:
        return Heading(at, bare(text), OF_A_KIND)
    return None


def is_framed(text: str) -> bool:
    """«== Fiesta ==», «**Fiesta**» or «[Fiesta]»."""
    return len(text) <= words.LONGEST and bool(_FRAMED.fullmatch(text))


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def bare(heading: str) -> str:
    return heading.strip("#=*_~-[]: \t") or heading


def item(text: str) -> str:
    """What follows a line's bullet or number. Empty if it has neither."""
    marker = _ITEM.match(text)
    return text[marker.end() :] if marker else ""


def is_bullet(cell: str) -> bool:
    return item(f"{cell} x") == "x" and cell != "*"  # stars can be a level


def unformatted(entries: list[Entry]) -> list[Entry]:
    """With each dare as plain text."""
    # One that is too long to be a dare will be refused as it is.
    longest = 4 * user_text.DARE.most
    short = {e.text for e in entries if isinstance(e, Line) and len(e.text) <= longest}
    if sum(map(_marks, short)) > MOST_MARKS:
        raise refusal("too_much_markup", most=MOST_MARKS)
    plain = {text: _plain(text) for text in short}
    return [
        e._replace(text=plain.get(e.text, e.text)) if isinstance(e, Line) else e for e in entries
    ]


def _marks(text: str) -> int:
    """How many places `_plain` would stop at."""
    return len(re.findall(r"[^\w ,.]|_", text)) if _FORMATTING.search(text) else 0


def _plain(text: str) -> str:
    """Without Markdown's emphasis, code and links. «2*3*4» is a sum, whatever Markdown says."""
    if not _FORMATTING.search(text) or re.search(r"\d\*\d", text):
        return text
    tokens = _markdown().parseInline(text)[0].children or ()
    return "".join("\n" if token.type.endswith("break") else token.content for token in tokens)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to load, and few requests need it

    return MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
