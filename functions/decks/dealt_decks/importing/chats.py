"""Text copied or exported from a chat, where each message comes with a name and a time."""

import re
from itertools import islice

from dealt_core.games.decks.own import MOST_CARDS
from dealt_decks.importing import words
from dealt_decks.importing.entries import MOST_ENTRIES, Skipped
from dealt_decks.importing.faults import Place, refusal

_DATE = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?"
_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.? ?m\.?)?"
_STAMPED = re.compile(
    # WhatsApp, on the message's own line. One with no name is the app's notice.
    rf"^\u200e?(?:\[(?:{_DATE},? {_TIME}|{_TIME}(?:,? {_DATE})?)\] |{_DATE},? {_TIME} - )"
    r"(?:[^:\n]{1,60}+:(?: |$)(?P<message>.*+)|.*+)"
    # Telegram, Discord and Slack, on the line above.
    rf"|^(?=.{{8,90}}+$).{{1,50}}(?:, \[{_DATE},? {_TIME}\]"
    rf"| — (?:{_DATE},? |(?:[^\W\d]++ ){{0,3}}){_TIME}|  \[?{_TIME}\]?)$",
    re.IGNORECASE | re.MULTILINE,
)
_DETECTED_WITHIN = 4096


def is_chat(text: str) -> bool:
    start = text[:_DETECTED_WITHIN].lstrip()
    return bool(_STAMPED.match(start)) or len(_STAMPED.findall(start)) > 2


def messages(text: str) -> tuple[str, list[Skipped]]:
    """The text with only what people wrote, each line in its place; and the lines left out."""
    stamps = list(islice(_STAMPED.finditer(text), MOST_ENTRIES + 1))
    if len(stamps) > MOST_ENTRIES:
        raise refusal("too_many", most=MOST_CARDS)
    kept, skipped, at, line = [], [], 0, 1
    for stamp in stamps:
        line += text.count("\n", at, stamp.start())
        message = stamp["message"] or ""
        if not message or _is_the_apps_own(message):
            skipped.append(Skipped(Place(line), stamp[0], "chat"))
            message = ""
        kept += [text[at : stamp.start()], _unedited(message)]
        at = stamp.end()
    return "".join([*kept, text[at:]]), skipped


def _is_the_apps_own(message: str) -> bool:
    """An iPhone starts these with a direction mark."""
    plain = words.folded(message.strip("<> "))
    return message.startswith("\u200e") or plain in words.known("chat_notices")


def _unedited(message: str) -> str:
    before, mark, note = message.rpartition("<")
    edited = mark and words.folded(note.rstrip(">")) in words.known("chat_notices")
    return before.rstrip(" \u200e") if edited else message
