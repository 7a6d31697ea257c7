"""Text copied or exported from a chat, where each message comes with a name and a time."""

import re

from dealt_decks.importing import lists, words
from dealt_decks.importing.entries import Skipped

_DATE = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?"
_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.? ?m\.?)?"
_DAY = r"(?:today|yesterday) at|(?:hoy|ayer) a las?"
# WhatsApp stamps the message's own line. One with no name is the app's notice.
_WHATSAPP = re.compile(
    rf"(?i)\u200e?(?:\[(?:{_DATE},? {_TIME}|{_TIME},? {_DATE})\] |{_DATE},? {_TIME} - )"
    r"(?:[^:]{1,60}+:(?: |$)(?P<message>.*+)|.*+)"
)
_ABOVE = (
    re.compile(rf"(?i).{{1,64}}, \[{_DATE},? {_TIME}\]"),  # Telegram
    re.compile(rf"(?i).{{1,32}} — (?:{_DATE},? |(?:{_DAY}) )?{_TIME}"),  # Discord
    re.compile(rf"(?i).{{1,64}}  \[?{_TIME}\]?"),  # Slack
)


def messages(text: str) -> tuple[str, list[Skipped]] | None:
    """The text with only what people wrote, each line where it was; and the lines left out."""
    first = text.lstrip().partition("\n")[0].rstrip()
    app = next((app for app in (_WHATSAPP, *_ABOVE) if app.fullmatch(first)), None)
    if app is None:
        return None
    lines = lists.lines(text)
    stamps = [app.fullmatch(line.text) for line in lines]
    if all(stamp and not stamp.groupdict().get("message") for stamp in stamps):
        return None  # nobody says anything, so these are dares with a time
    kept, skipped = text.split("\n"), []
    for line, stamp in zip(lines, stamps, strict=True):
        if stamp:
            kept[line.at.line - 1] = _written(stamp.groupdict().get("message") or "")
            skipped += [] if kept[line.at.line - 1] else [Skipped(line.at, line.text, "chat")]
    return "\n".join(kept), skipped


def _written(message: str) -> str:
    """Without the app's own notices. An iPhone starts those with a direction mark."""
    before, _, last = message.rpartition("<")
    if words.folded(last.rstrip(">")) in words.known("chat_notices"):
        return before.rstrip(" \u200e")
    return "" if message.startswith("\u200e") else message
