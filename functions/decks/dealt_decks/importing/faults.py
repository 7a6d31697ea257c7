"""Why a file is refused, and what to do about it: Spanish, then English."""

from dealt_core.platform.problems import Problem
from dealt_core.players.user_text import BadText
from dealt_core.texts.problems import CAUSES

LONGEST_WORD = 40

_SAVE = ("Guárdalo como «CSV UTF-8» y súbelo otra vez.", "Save it as “CSV UTF-8” and upload that.")
_HEADER = (
    "Pon arriba una cabecera con una columna «reto» y otra «intensidad».",
    "Put a header on top, with one column “dare” and one “intensity”.",
)


def _with(fix: tuple[str, str], spanish: str, english: str) -> tuple[str, str]:
    return f"{spanish} {fix[0]}", f"{english} {fix[1]}"


FAULTS: dict[str, tuple[str, str]] = {
    "document": _with(
        _SAVE,
        "El archivo es {kind}, no un CSV ni un texto simple.",
        "The file is {kind}, not CSV or plain text.",
    ),
    "binary": _with(
        _SAVE,
        "El archivo es binario, no un CSV ni un texto simple.",
        "The file is binary, not CSV or plain text.",
    ),
    "json": (
        "El archivo es JSON. Envíalo a POST /v1/decks, o sube un CSV.",
        "The file is JSON. Send it to POST /v1/decks, or upload a CSV.",
    ),
    "form": (
        "El archivo llegó dentro de un formulario (multipart). "
        "Envía solo sus bytes, como application/octet-stream.",
        "The file came inside a form (multipart). "
        "Send its bytes alone, as application/octet-stream.",
    ),
    "sent_as_text": (
        "el archivo llegó dañado, porque un cuerpo text/* solo puede ser UTF-8. "
        "Envíalo como application/octet-stream.",
        "the file was damaged on the way, since a text/* body can only be UTF-8. "
        "Send it as application/octet-stream.",
    ),
    "damaged": _with(
        _SAVE,
        "hay un carácter dañado (\ufffd); vuelve a escribirlo en el archivo.",
        "a character is damaged (\ufffd); type it again in the file.",
    ),
    "encoding": _with(
        _SAVE,
        "el archivo no es todo UTF-8, UTF-16 ni Windows-1252.",
        "the file is not all UTF-8, UTF-16 or Windows-1252.",
    ),
    "too_few": (
        "Un mazo necesita al menos {least} retos, y el archivo tiene {found}.",
        "A deck needs at least {least} dares, and the file has {found}.",
    ),
    "too_many": (
        "El archivo tiene más de {most} retos. Repártelos en varios mazos.",
        "The file has more than {most} dares. Split them into several decks.",
    ),
    "columns": _with(
        _HEADER,
        "no está claro qué columna es el reto y cuál la intensidad.",
        "it is not clear which column is the dare and which the intensity.",
    ),
    "unknown_intensity": (
        "«{word}» no es una intensidad. Usa suave, picante, intenso o infernal; "
        "si es parte del reto, pon el reto entre comillas.",
        "“{word}” is not an intensity. Use suave, picante, intenso or infernal; "
        "if it is part of the dare, put the dare in quotes.",
    ),
    "no_intensity": (
        "«{word}» no tiene intensidad. Añádesela, o elige una para las filas que no la tengan.",
        "“{word}” has no intensity. Add one, or choose one for the rows that have none.",
    ),
    "stray_intensity": (
        "«{word}» parece una intensidad, pero no está en su columna. "
        "Ponla ahí, bajo una cabecera «intensidad»; si es parte del reto, ponlo entre comillas.",
        "“{word}” looks like an intensity, but is not in that column. "
        "Put it there, under a header “intensity”; if it is part of the dare, quote the dare.",
    ),
    "no_dare": ("falta el reto junto a «{word}».", "there is no dare beside “{word}”."),
    "surplus": (
        "«{word}» queda fuera de las columnas. Si es parte del reto, ponlo entre comillas.",
        "“{word}” lies outside the columns. If it is part of the dare, put the dare in quotes.",
    ),
    "open_quote": (
        "hay unas comillas que se abren y no se cierran.",
        "a quote is opened and not closed.",
    ),
}


def refusal(fault: str, *, line: int = 0, word: str = "", **facts: str | int) -> Problem:
    shown = "".join(char if char.isprintable() else " " for char in word[:LONGEST_WORD])
    shown += "…" if len(word) > LONGEST_WORD else ""
    spanish, english = (text.format(word=shown, **facts) for text in FAULTS[fault])
    return _problem(spanish, english, line, {"word": shown} if word else {})


def bad_dare(bad: BadText, *, line: int) -> Problem:
    spanish, english = (text.format(**bad.facts) for text in CAUSES[bad.cause])
    return _problem(f"el reto {spanish}", english.replace("this", "the dare", 1), line, {})


def _problem(spanish: str, english: str, line: int, extra: dict[str, str | int]) -> Problem:
    if line:
        spanish, english = f"Línea {line}: {spanish}", f"Line {line}: {english}"
        extra = {"line": line, **extra}
    return Problem("invalid", field="body", detail=(spanish, english), extra=extra)
