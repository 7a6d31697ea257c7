"""Telling a file's format from its contents. Its name and its media type are not to be trusted."""

from dataclasses import replace

from dealt_core.platform.problems import Problem
from dealt_decks.importing import chats, downloads, json_lists, lists, tables, workbooks
from dealt_decks.importing.choices import Choices
from dealt_decks.importing.dares import Reading, judge, with_plain_spaces
from dealt_decks.importing.decoding import decode
from dealt_decks.importing.delimiters import split
from dealt_decks.importing.entries import Source
from dealt_decks.importing.faults import refusal
from dealt_decks.importing.rows import NO_DELIMITER


def read_file(data: bytes, choices: Choices, *, sent_as: str = "") -> Reading:
    """`sent_as` is the upload's Content-Type. Raises only if no part of the file can be read."""
    return judge(_source(data, choices, sent_as.strip().lower()), choices)


def _source(data: bytes, choices: Choices, sent_as: str) -> Source:
    if sent_as.startswith("multipart/"):
        raise refusal("form")
    if workbooks.is_workbook(data) and not (sent_as.startswith("text/") and _is_damaged(data)):
        return workbooks.read(data, choices)
    if download := downloads.read(data):
        return download
    try:
        text = decode(data, sent_as=sent_as, encoding=choices.encoding)
    except Problem as doubt:
        if not (likeliest := doubt.extra.get("encoding")):
            raise
        # Read it that way all the same, so that a preview can show the letters.
        source = _source(data, replace(choices, encoding=str(likeliest)), sent_as)
        return replace(source, doubt=doubt)
    return replace(_from_text(with_plain_spaces(text), choices), encoding=choices.encoding or None)


def _from_text(text: str, choices: Choices) -> Source:
    if json := json_lists.json_in(text):
        return json_lists.read(json, choices)

    chat = chats.is_chat(text)
    text, skipped = chats.messages(text) if chat else (text, [])
    rows, delimiter = split(text)
    if delimiter == NO_DELIMITER:
        source = lists.read(rows, choices, chat=chat)
    else:
        source = tables.read(rows, delimiter, choices)
    return replace(source, entries=sorted([*skipped, *source.entries], key=lambda e: e.at))


def _is_damaged(data: bytes) -> bool:
    return "\ufffd".encode() in data
