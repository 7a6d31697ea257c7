"""What a summary says, in its reader's language and time zone. All of it is plain text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from dealt_core.games.tables.news import Ending, Line
from dealt_core.platform import clock
from dealt_core.texts import Locale

_DAYS = (
    "lunes martes miércoles jueves viernes sábado domingo",
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
)
_MONTHS = (
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "January February March April May June July August September October November December",
)
_WHEN = (
    "Terminó el {weekday} {day} de {month} de {year} a las {time} ({zone}).",
    "Ended on {weekday} {day} {month} {year} at {time} ({zone}).",
)
_QUIET = (
    "Nadie sirvió ni una carta. La revancha no puede salir peor.",
    "Nobody served a single card. The rematch can only go better.",
)


@dataclass(frozen=True)
class Title:
    """Who did the most of something. There are no points and no winner (D32)."""

    mark: str
    title: str
    names: str
    count: str


@dataclass(frozen=True)
class Row:
    name: str
    counts: tuple[int, int, int]
    is_reader: bool


@dataclass(frozen=True)
class Story:
    locale: Locale
    subject: str
    table_name: str
    when: str
    opening: str
    titles: tuple[Title, ...]
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    left_over: str


def story(
    ending: Ending, *, reader: str, names: Mapping[str, str], locale: Locale, zone: ZoneInfo
) -> Story:
    lines = sorted(ending["lines"], key=lambda line: (-line["done"], -line["served"]))
    subject = locale.pick(("{}: el resumen de la mesa", "{}: your table's summary"))
    return Story(
        locale=locale,
        subject=subject.format(ending["name"]),
        table_name=ending["name"],
        when=_when(clock.from_epoch(ending["ended_at"]).astimezone(zone), zone, locale),
        opening=_opening(lines, locale),
        titles=_titles(ending, names, locale),
        columns=tuple(locale.pick(("Servidos Cumplidos Negados", "Served Done Refused")).split()),
        rows=tuple(
            Row(names[line["player"]], _counts(line), is_reader=line["player"] == reader)
            for line in lines
        ),
        left_over=_left_over(ending, locale),
    )


def _counts(line: Line) -> tuple[int, int, int]:
    return line["served"], line["done"], line["refused"]


def _when(moment: datetime, zone: ZoneInfo, locale: Locale) -> str:
    return locale.pick(_WHEN).format(
        weekday=locale.pick(_DAYS).split()[moment.weekday()],
        day=moment.day,
        month=locale.pick(_MONTHS).split()[moment.month - 1],
        year=moment.year,
        time=f"{moment:%H:%M}",
        zone=zone.key.rpartition("/")[2].replace("_", " "),
    )


def _dares(count: int, locale: Locale) -> str:
    return f"{count} {locale.pick(('reto', 'dare'))}{'' if count == 1 else 's'}"


def _listed(words: list[str], locale: Locale) -> str:
    *first, last = words
    spanish = "e" if re.match(r"h?[ií][^aeou]", last.lower()) else "y"  # "Bea e Íñigo"
    return f"{', '.join(first)} {locale.pick((spanish, 'and'))} {last}" if first else last


def _opening(lines: list[Line], locale: Locale) -> str:
    served, done = sum(line["served"] for line in lines), sum(line["done"] for line in lines)
    if not served:
        return locale.pick(_QUIET)
    wording = (
        "Se acabó el plazo: {served} sobre la mesa, {done} hasta el final.",
        "Time's up: {served} on the table, {done} seen through.",
    )
    return locale.pick(wording).format(served=_dares(served, locale), done=done)


def _titles(ending: Ending, names: Mapping[str, str], locale: Locale) -> tuple[Title, ...]:
    counts = {line["player"]: _counts(line) for line in ending["lines"]}
    kinds = (
        ("🃏", ("Quien más sirvió", "Served the most"), ending["most_served"]),
        ("🔥", ("Quien más cumplió", "Fulfilled the most"), ending["most_done"]),
        ("🙈", ("Quien más se negó", "Refused the most"), ending["most_refused"]),
    )
    return tuple(
        Title(
            mark=mark,
            title=locale.pick(title),
            names=_listed([names[player] for player in leaders], locale),
            count=_dares(counts[leaders[0]][column], locale),
        )
        for column, (mark, title, leaders) in enumerate(kinds)
        if leaders
    )


def _left_over(ending: Ending, locale: Locale) -> str:
    kinds = (
        (ending["unfinished"], ("sin cumplir", "still pending")),
        (ending["unanswered"], ("sin respuesta", "unanswered")),
    )
    parts = [f"{_dares(count, locale)} {locale.pick(words)}" for count, words in kinds if count]
    if not parts:
        return ""
    return locale.pick(("En el tintero: {}.", "Left over: {}.")).format(_listed(parts, locale))
