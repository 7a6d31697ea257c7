"""What a summary says, in its reader's language and time zone. All of it is plain text."""

from collections.abc import Mapping
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from dealt_core import clock
from dealt_core.games.tables.news import Ending, ScoreRow
from dealt_core.notifications.names import shown, told_apart
from dealt_core.texts import Locale, formats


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
    highlights: str  # only that there are some: a mail holds no dare


def story(
    ending: Ending, *, reader: str, names: Mapping[str, str], locale: Locale, zone: ZoneInfo
) -> Story:
    """`names` is by player, in the order of their seats."""
    names, table_name = told_apart(names), shown(ending["name"])
    lines = sorted(ending["lines"], key=lambda line: (-line["done"], -line["served"]))
    ended = formats.moment(clock.from_epoch(ending["ended_at"]), zone, locale)
    return Story(
        locale=locale,
        subject=locale.text("mail.summary.subject", table=table_name),
        table_name=table_name,
        when=locale.text("mail.summary.when", moment=ended),
        opening=_opening(lines, locale),
        titles=_titles(ending, names, locale),
        columns=tuple(locale.words("mail.summary.columns")),
        rows=tuple(
            Row(names[line["player"]], _counts(line), is_reader=line["player"] == reader)
            for line in lines
        ),
        left_over=_left_over(ending, locale),
        highlights=locale.text("mail.summary.highlights")
        if any(line["served"] for line in lines)
        else "",
    )


def _counts(line: ScoreRow) -> tuple[int, int, int]:
    return line["served"], line["done"], line["refused"]


def _opening(lines: list[ScoreRow], locale: Locale) -> str:
    served, done = sum(line["served"] for line in lines), sum(line["done"] for line in lines)
    if not served:
        return locale.text("mail.summary.quiet")
    dares = locale.text("mail.summary.dares", count=served)
    return locale.text("mail.summary.opening", served=dares, done=done)


def _titles(ending: Ending, names: Mapping[str, str], locale: Locale) -> tuple[Title, ...]:
    counts = {line["player"]: _counts(line) for line in ending["lines"]}
    kinds = (
        ("🃏", "mail.summary.most_served", ending["most_served"]),
        ("🔥", "mail.summary.most_done", ending["most_done"]),
        ("🙈", "mail.summary.most_refused", ending["most_refused"]),
    )
    return tuple(
        Title(
            mark=mark,
            title=locale.text(title),
            names=formats.listed([names[player] for player in leaders], locale),
            count=locale.text("mail.summary.dares", count=counts[leaders[0]][column]),
        )
        for column, (mark, title, leaders) in enumerate(kinds)
        if leaders
    )


def _left_over(ending: Ending, locale: Locale) -> str:
    counts = {
        "mail.summary.unfinished": ending["unfinished"],
        "mail.summary.unanswered": ending["unanswered"],
    }
    parts = [locale.text(key, count=count) for key, count in counts.items() if count]
    if not parts:
        return ""
    return locale.text("mail.summary.left_over", dares=formats.listed(parts, locale))
