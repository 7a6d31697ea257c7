"""Telling a file's format from its contents. Its name and its media type are not to be trusted.

A format is recognised only when the whole file fits it. Otherwise each line is a dare, as typed.
"""

import re

from dealt_decks.importing import chats, delimited, json_lists, lists, markdown, workbooks
from dealt_decks.importing.choices import Choices
from dealt_decks.importing.dares import Reading, judge, with_plain_spaces
from dealt_decks.importing.decoding import decode
from dealt_decks.importing.entries import Source
from dealt_decks.importing.faults import refusal

_DOCUMENT = re.compile(r"\s*+(?:\{\\rtf|<(?:\?xml|!doctype|html|table|[ou]l\b))", re.IGNORECASE)


def read_file(data: bytes, choices: Choices, *, sent_as: str = "") -> Reading:
    """`sent_as` is the upload's Content-Type. Raises only if no part of the file can be read."""
    sent_as = sent_as.strip().lower()
    if sent_as.startswith("multipart/"):
        raise refusal("form")
    if sent_as.startswith("text/") and "\ufffd".encode() in data:
        raise refusal("sent_as_text")
    if workbooks.is_workbook(data):
        return judge(workbooks.read(data, choices), choices, encoding=None)
    text, encoding = decode(data, choices.encoding)
    source = delimited.download(text) if encoding == "utf-8-sig" else None
    return judge(source or _from_text(text, choices), choices, encoding=encoding)


def _from_text(text: str, choices: Choices) -> Source:
    if _DOCUMENT.match(text):
        raise refusal("document")
    text = with_plain_spaces(lists.unix(text))
    text, skipped = chats.messages(text) or (text, [])
    source = (
        json_lists.read(text, choices)
        or delimited.read(text, choices)
        or markdown.read(text, choices)
        or lists.read(lists.lines(text), choices)
    )
    return source._replace(entries=[*skipped, *source.entries])
