"""A game has changed: fill the inboxes, tell the sockets and devices, and ask for the mail."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from dealt_core import clock
from dealt_core.games.matches.news import MatchNews
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.news import News, NewsEvent
from dealt_core.notifications import badges, inbox, policy
from dealt_core.notifications.account_news import AccountNews
from dealt_core.notifications.fan_out import Frame, Listener, fan_out, head_start
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.notifications.mail import cards
from dealt_core.notifications.mail.summaries import MailSummary
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import Payload
from dealt_core.platform.store import Item, Key, ReadItems
from dealt_core.players import reach
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_rules.dealt.events import NoticeKind


@dataclass(frozen=True)
class RestOfNews(Payload):
    """The sockets and devices that a slow fan-out had yet to reach."""

    KIND = "rest_of_news"
    IS_MESSAGE = True

    news: dict[str, Any]
    channels: list[str]


def tell(news: News) -> bool:
    """False if this news has been told already.

    A player is waiting, so the outbox has not read its job first. Until `_read` does, nothing
    happens that a repeat would show.
    """
    listeners = _listeners(news)
    if _fill_inboxes(listeners):
        head_start(listeners[0])
    job = outbox.key(TableItem.key(news.table).pk, News, str(news.version))
    found = _read(listeners, job)
    if found.get(job) is None:
        return False
    _leave_for_later(news, fan_out(listeners, found))
    for listener in listeners:
        if reader := listener.reader(found):
            _ask_for_mail(reader, listener, news.happenings)
            _keep_up(reader, listener, found)
    return True


def tell_the_rest(job: RestOfNews) -> None:
    news = News.read(job.news)
    listeners = _listeners(news)
    _leave_for_later(news, fan_out(listeners, _read(listeners), only=job.channels))


def tell_of_match(news: MatchNews) -> None:
    item = _notice(news.to, news.notice, news.kind, news.at, match=news.match, actor=news.actor)
    _tell_one(item)


def tell_of_account(news: AccountNews) -> None:
    _tell_one(_notice(news.to, news.notice, news.kind, news.at))


def _tell_one(item: NoticeItem) -> None:
    listeners = [Listener(item.player, [item])]
    _fill_inboxes(listeners)
    # What one player's slow channels leave undone is not resumed: a match will not wait.
    fan_out(listeners, _read(listeners))


def _listeners(news: News) -> list[Listener]:
    """Those who have a notice come first."""
    changed: Frame = {"type": "table", "id": news.table, "version": news.version}
    notices = [_from_event(news, event, to) for event in news.happenings for to in event["to"]]
    return [
        Listener(
            player,
            [item for item in notices if item.player == player],
            table=news.table,
            changed=changed if player in news.seated else None,
            relieved=player in news.relieved,
        )
        for player in dict.fromkeys((*(n.player for n in notices), *news.seated, *news.relieved))
    ]


def _from_event(news: News, event: NewsEvent, player: str) -> NoticeItem:
    return _notice(
        player,
        event["id"],
        event["kind"],
        event["at"],
        table=news.table,
        table_name=news.name if event["kind"] == NoticeKind.REMOVED else None,
        sequel=news.sequel if event["kind"] == NoticeKind.INVITED else None,
        card=event["card"],
        actor=event["actor"],
        stolen=event["stolen"],
    )


def _notice(player: str, notice: str, kind: str, at: int, **facts: str | None) -> NoticeItem:
    ttl = clock.epoch(clock.now() + inbox.KEPT)
    return NoticeItem.key(player, notice).new(about=kind, at=at, ttl=ttl, **facts)


def _fill_inboxes(listeners: Sequence[Listener]) -> bool:
    """Each notice is written once. Says whether any was new."""
    items = (item for listener in listeners for item in listener.notices)
    written = [store.try_write(store.put(item, NoticeItem.pk.does_not_exist())) for item in items]
    return any(written)


def _read(listeners: Sequence[Listener], *also: Key[Item]) -> ReadItems:
    """One read, which also finds the inboxes that a deletion has swept meanwhile, and empties them.

    A transaction that checked the profile would make each notice four write units and not one.
    """
    found = store.read(*also, *(key for listener in listeners for key in listener.to_read()))
    for item in (item for listener in listeners for item in listener.notices):
        if unless_leaving(found.get(Profile.key(item.player))) is None:
            store.try_write(store.delete(item.primary_key))
    return found


def _leave_for_later(news: News, channels: list[str]) -> None:
    """Behind whatever else is waiting, so that a slow table holds up no other."""
    if channels:
        rest, name = RestOfNews(asdict(news), channels), f"{news.version}-{len(channels)}"
        store.try_write(outbox.enqueue(TableItem.key(news.table).pk, name, rest))


def _ask_for_mail(reader: Profile, listener: Listener, events: Sequence[NewsEvent]) -> None:
    endings = {event["id"]: event["ending"] for event in events}
    pushed = any(device.working for device in listener.devices)
    for item in listener.notices:
        if not pushed and policy.is_mailed(reader, item):
            store.try_write(cards.requesting(item))
        if reader.email and (ending := endings[item.id]):
            summary = MailSummary(reader.player, item.id, ending)
            store.try_write(outbox.enqueue(reader.pk, item.id, summary))


def _keep_up(reader: Profile, listener: Listener, found: ReadItems) -> None:
    """Mend the two things that are stored only to save reads, if this news shows them stale."""
    playing = any(item.about in (*policy.DEALS, *policy.TO_ANSWER) for item in listener.notices)
    if playing and not (listener.listed and listener.table in listener.listed.tables):
        badges.keep(reader.player, listener.tables, found)
    pushed = any(device.working for device in listener.devices)
    # An address may have bounced, so having one says nothing either way.
    if pushed if reader.unreachable else not (pushed or reader.gets_card_mail):
        store.try_write(reach.changed(reader.player))
