"""From a file's bytes to its text."""

import codecs
import re

from dealt_core.platform.problems import Problem
from dealt_decks.importing.faults import refusal

_SIGNATURES = {
    b"PK\x03\x04": "XLSX, ODS, Numbers, DOCX / ZIP",
    b"\xd0\xcf\x11\xe0": "XLS / DOC",
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
}
# UTF-32's little-endian mark starts as UTF-16's does, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_REPLACEMENT = "\ufffd"
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f]")
_MARKUP = re.compile(r"\s*+<(?:\?xml|!doctype|html|table)", re.IGNORECASE)
_JSON = re.compile(r'\s*+(?:\{\s*+"|\[\s*+[{\["])')
# What Markdown puts around a list, or under a table's header.
_MARKDOWN = re.compile(r"^(?:```\w*+|\| ?:?---[-:| ]*+)$", re.MULTILINE)
# Windows-1252 takes nearly any bytes, so look for what other encodings turn into under it.
_NOT_WINDOWS = re.compile(
    "[ÂÃ][\xa0-\xbf]|â€|ðŸ"  # UTF-8
    "|[a-z][‡Ž¢¤]|[‡Ž¤][a-z]|[a-z][‚£][a-z]|ci—n"  # Mac Roman, and MS-DOS
    "|[À-ÖØ-öø-ÿ]{5}"  # another alphabet
)


def decode(data: bytes, *, sent_as: str) -> str:
    """The text, with every line ending in a bare line feed."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise refusal("document", kind=kind)
    sent_as = sent_as.strip().lower()
    if sent_as.startswith("multipart/"):
        raise refusal("form")
    if sent_as.startswith("text/") and (at := data.find(_REPLACEMENT.encode())) >= 0:
        raise _refusal_after("sent_as_text", data[:at].decode("latin-1"))

    # MS-DOS programs end a file with Ctrl-Z.
    text = _unix(_text(data)).lstrip("\ufeff").rstrip("\x1a")
    text = _MARKDOWN.sub("", text)
    if _is_binary(text):
        raise refusal("binary")
    if _REPLACEMENT in text:
        raise _refusal_after("damaged", text.partition(_REPLACEMENT)[0])
    if _MARKUP.match(text):
        raise refusal("document", kind="HTML / XML")
    if _JSON.match(text) and text.rstrip().endswith(("}", "]")):
        raise refusal("json")
    return text


def _text(data: bytes) -> str:
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if marked:
            before = data[: error.start].decode(marked, "replace")
            raise _refusal_after("encoding", before) from None
    text = data.decode("cp1252", "replace")
    if encoding or _is_binary(text):
        raise refusal("binary")
    if odd := _NOT_WINDOWS.search(text) or re.search(_REPLACEMENT, text):
        raise _refusal_after("encoding", text[: odd.start()])
    return text


def _unmarked_utf16(data: bytes) -> str | None:
    """In any script, its line endings have their zero bytes on one side."""
    if b"\0" not in data:
        return None
    readings = {name: data.decode(name, "replace") for name in ("utf-16-le", "utf-16-be")}
    endings = {name: text.count("\n") + text.count("\r") for name, text in readings.items()}
    likeliest = max(endings, key=endings.__getitem__)
    # One stray zero after a line ending does not make a file UTF-16.
    return likeliest if endings[likeliest] > 1 else None


def _is_binary(text: str) -> bool:
    """A stray control character or two is told by its line instead."""
    return len(_UNPRINTABLE.findall(text[:4096])) > 2


def _unix(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _refusal_after(fault: str, before: str) -> Problem:
    return refusal(fault, line=_unix(before).count("\n") + 1)
