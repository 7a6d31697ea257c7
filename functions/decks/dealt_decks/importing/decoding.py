"""From a file's bytes to its text."""

import codecs
import re

from dealt_core.platform.problems import Problem
from dealt_decks.importing.faults import Place, refusal

# Those that the bytes cannot tell apart for certain, so the player may name one.
ENCODINGS = {"windows-1252": "Windows-1252", "macintosh": "Mac Roman", "cp850": "MS-DOS"}

_SIGNATURES = {b"%PDF-": "PDF", b"{\\rtf": "RTF"}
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
_MARKUP = re.compile(r"\s*+<(?:\?xml|!doctype|html|table|[ou]l\b)", re.IGNORECASE)

# Windows-1252 takes nearly any bytes, so look for what other encodings turn into under it.
_TRIED = 600_000  # characters, which is more than the longest deck of Latin letters has
_UTF_8 = re.compile("[ÂÃ][\xa0-\xbf]|â€|ðŸ")
_OTHER_ALPHABET = re.compile(r"(?<![A-Za-zÀ-ÿ])(?=[À-ÖØ-öø-ÿ]{4})([À-ÿ])\1*+([À-ÿ])\2*+(?!\1)[À-ÿ]")
_SIGNS = {
    "macintosh": re.compile(
        "[a-z][‡ŽŸÇÈÒÓ]|‡[a-z]|[a-z]œ(?!u)|œ[b-df-hj-np-tv-z]"  # á, é, ü, ú and quotes
        "|[ÀÁÇÒ][A-Z][a-z]|(?<![A-Za-z])À[a-z]"  # ¿, ¡ and opening quotes
        r"|[a-z]–[a-z]|\b[A-Za-z]—[b-z]|[a-z]—[b-z]\b"  # ñ and ó
        r"|(?<!\b[CDJLMNSTYcdjlmnsty])(?<!qu)(?<=[a-z])’(?!(?:s|t|d|m|n|re|ll|ve|am|clock)\b)[a-z]"
        r"|\b[A-Za-z]’[ao]s?\b|\b(?:[Aa]qu|[Aa]ll|[Aa]h|[Ssm])’(?!\w)"  # í
    ),
    "cp850": re.compile(r"[a-z][¢¤]|¤[a-z]|[a-z][‚£¡][a-z]|(?<!\w)[¨\xad][A-Z]"),
}


def decode(data: bytes, *, sent_as: str = "", encoding: str = "") -> str:
    """The text, with every line ending in a bare line feed."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise refusal("document", kind=kind)
    if sent_as.startswith("text/") and (at := data.find(_REPLACEMENT.encode())) >= 0:
        raise refusal("sent_as_text", _after(data[:at].decode("latin-1")))

    # MS-DOS programs end a file with Ctrl-Z.
    text = unix(_text(data, encoding)).lstrip("\ufeff").rstrip("\x1a")
    if _is_binary(text):
        raise refusal("binary")
    if _REPLACEMENT in text:
        raise refusal("damaged", _after(text.partition(_REPLACEMENT)[0]))
    if _MARKUP.match(text):
        raise refusal("document", kind="HTML / XML")
    return text


def unix(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _text(data: bytes, named: str) -> str:
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if marked:
            before = data[: error.start].decode(marked, "replace")
            raise refusal("encoding", _after(before)) from None
    text = data.decode(named or "cp1252", "replace")
    if encoding or _is_binary(text):
        raise refusal("binary")
    if not named:
        _require_windows(text)
    return text


def _require_windows(text: str) -> None:
    if odd := _UTF_8.search(text) or _OTHER_ALPHABET.search(text, 0, _TRIED):
        raise refusal("encoding", _after(text[: odd.start()]))
    signs = {name: len(sign.findall(text, 0, _TRIED)) for name, sign in _SIGNS.items()}
    likeliest = max(signs, key=signs.__getitem__)
    odd = _SIGNS[likeliest].search(text, 0, _TRIED)
    # Only a Mac ends lines with a bare carriage return, and it has ó, ñ and í where these are.
    if not odd and "\n" not in text:
        odd = re.search("[–—’‡Žœ]", text)
    if odd:
        raise _looks_like(likeliest, _after(text[: odd.start()]))
    if _REPLACEMENT in text:
        raise refusal("encoding", _after(text.partition(_REPLACEMENT)[0]))


def _looks_like(encoding: str, at: Place) -> Problem:
    problem = refusal("other_encoding", at, name=ENCODINGS[encoding])
    problem.extra["encoding"] = encoding
    return problem


def _unmarked_utf16(data: bytes) -> str | None:
    """In any script, its line endings have their zero bytes on one side."""
    if b"\0" not in data:
        return None
    readings = {name: data.decode(name, "replace") for name in ("utf-16-le", "utf-16-be")}
    signs = {name: sum(map(text.count, '\n\r"')) for name, text in readings.items()}
    likeliest = max(signs, key=signs.__getitem__)
    # One stray zero after a line ending does not make a file UTF-16.
    return likeliest if signs[likeliest] > 1 else None


def _is_binary(text: str) -> bool:
    """A stray control character or two is told by its line instead."""
    return len(_UNPRINTABLE.findall(text[:4096])) > 2


def _after(before: str) -> Place:
    return Place(unix(before).count("\n") + 1)
