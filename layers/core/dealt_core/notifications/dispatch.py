"""A game has changed: fill the inboxes, tell the sockets and phones, and set its next timers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError

from dealt_core import clock
from dealt_core.games.matches.news import MatchNews
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.jobs import SetTimer
from dealt_core.games.tables.news import News
from dealt_core.notifications import inbox, inboxes
from dealt_core.notifications.audience import Audience
from dealt_core.notifications.fan_out import fan_out
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.notifications.mail.summaries import MailSummary
from dealt_core.platform import outbox, schedules, store
from dealt_core.platform.outbox import Payload


@dataclass(frozen=True)
class RestOfNews(Payload):
    """The sockets and devices that a slow broadcast had yet to reach."""

    KIND = "rest_of_news"
    IS_MESSAGE = True

    news: dict[str, Any]
    channels: list[str]


def tell(news: News) -> None:
    audience = Audience.of(_notices(news), watching=news.seated)
    summaries = {
        (player, happening["id"]): MailSummary(player, happening["id"], happening["ending"])
        for happening in news.happenings
        if happening["ending"]
        for player in happening["to"]
    }
    inboxes.fill(audience, summaries)
    _tell_channels(news, audience)

    for due in news.wake_at:
        timer = SetTimer(news.table, due)
        try:
            set_timer(timer)
        except (ClientError, BotoCoreError):
            # A job of its own, or each retry would push every notice again.
            store.try_write(outbox.enqueue(TableItem.key(news.table).pk, str(due), timer))


def tell_the_rest(job: RestOfNews) -> None:
    news = News.read(job.news)
    _tell_channels(news, Audience.of(_notices(news), watching=news.seated), only=job.channels)


def tell_of_match(news: MatchNews) -> None:
    item = _notice(news.to, news.notice, news.kind, news.at, match=news.match, actor=news.actor)
    audience = Audience.of([item])
    inboxes.fill(audience, {})
    # What one player's slow channels leave undone is not resumed: a match will not wait.
    fan_out(audience)


def set_timer(timer: SetTimer) -> None:
    table = timer.table
    schedules.wake(f"table-{table}", at=clock.from_epoch(timer.due), message={"table": table})


def _tell_channels(news: News, audience: Audience, only: list[str] | None = None) -> None:
    changed = {"type": "table", "id": news.table, "version": news.version}
    if left := fan_out(audience, changed, only=only):
        # Behind whatever else is waiting, so that a slow table holds up no other.
        rest, name = RestOfNews(asdict(news), left), f"{news.version}-{len(left)}"
        store.try_write(outbox.enqueue(TableItem.key(news.table).pk, name, rest))


def _notices(news: News) -> list[NoticeItem]:
    def facts(happening: Mapping[str, Any]) -> dict[str, Any]:
        return {name: happening.get(name) for name in ("card", "actor", "stolen")}

    return [
        _notice(player, each["id"], each["kind"], each["at"], table=news.table, **facts(each))
        for each in news.happenings
        for player in each["to"]
    ]


def _notice(player: str, notice: str, kind: str, at: int, **facts: str | None) -> NoticeItem:
    ttl = clock.epoch(clock.now() + inbox.KEPT)
    return NoticeItem.key(player, notice).new(about=kind, at=at, ttl=ttl, **facts)
