"""One mail of all that waits for a player whom no push reaches. It names no dare."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from dealt_core import clock
from dealt_core.games.tables import repository
from dealt_core.notifications import inbox, wording
from dealt_core.notifications.card_mail import MailNotice
from dealt_core.notifications.devices import Device
from dealt_core.notifications.inbox import Bookmark, NoticeItem
from dealt_core.notifications.mail import layout, ses, unsubscribe_links
from dealt_core.notifications.mail.sent_log import SentLog
from dealt_core.notifications.mail.spacing import Wanted, next_mail
from dealt_core.notifications.mail.topics import Topic
from dealt_core.notifications.pushes import page_of, waiting_for
from dealt_core.notifications.wording import Wording
from dealt_core.platform import outbox, store
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.settings import env
from dealt_core.platform.store import ReadItems
from dealt_core.players.profiles import Profile, partition
from dealt_core.texts import formats
from dealt_rules.dealt.events import NoticeKind
from dealt_rules.dealt.state import Status

MOST_GATHERED = 40  # each is two writes of one transaction, which holds 100
UNDER_WAY = timedelta(minutes=1)  # for a job that has begun a mail to send it and delete the rest


@dataclass(frozen=True)
class Entry:
    table_name: str
    line: str
    deadline: str  # empty for a deal
    link: str


def mail_cards(job: MailNotice) -> None:
    """Whichever job is first to find the mail due sends it for all, and deletes the others."""
    player = job.player
    waiting = islice(store.query(outbox.key(partition(player), MailNotice)), MOST_GATHERED)
    ids = sorted({job.notice, *(MailNotice.read(other.payload).notice for other in waiting)})
    keys = [NoticeItem.key(player, notice) for notice in ids]
    found = store.read(Profile.key(player), Bookmark.key(player), *keys)
    reader = found.get(Profile.key(player))
    if reader is None or not reader.gets_card_mail:
        return
    if any(device.working for device in store.query(Device.key(player))):
        return
    wanted = _still_wanted(reader, [item for key in keys if (item := found.get(key))], found)
    if job.notice not in wanted:
        return

    log = SentLog.read(reader.email, Topic.CARD_MAIL, reader=player, occasion=min(wanted))
    due = next_mail([want for _, want in wanted.values()], log.times)
    due = max(due, log.last_try + UNDER_WAY)
    if clock.now() < due:
        raise RetryLater("its mail is not due", until=due)
    letter = _letter(reader, list(wanted.values()), found)
    try:
        with log.sending():
            ses.send(letter, to=reader.email)
    except ses.Undeliverable as refusal:
        logger.error("SES will never take this card mail", cause=str(refusal))
    # Deleting the jobs is not enough: a stream that repeats itself can bring one back.
    store.try_write(
        *(item.marking_mailed() for item, _ in wanted.values()),
        *(store.delete(outbox.key(reader.pk, MailNotice, notice)) for notice in wanted),
    )


def _still_wanted(
    reader: Profile, items: list[NoticeItem], found: ReadItems
) -> dict[str, tuple[NoticeItem, Wanted]]:
    """By notice, oldest first: those that have not been mailed, seen or answered."""
    me, bookmark = reader.player, found.get(Bookmark.key(reader.player))
    items = [n for n in items if not (n.mailed or inbox.is_read(n.id, bookmark))]
    items = [n for n in items if n.may_disturb(reader)]
    tables = {item.table for item in items}
    found.fetch(
        *wording.keys(items),
        *(key for table in sorted(tables) for key in repository.keys(table)),
    )
    wanted = {}
    for item in items:
        if (loaded := repository.load(found, item.table)) is None:
            continue
        table, since = loaded.table, clock.from_epoch(item.at)
        if not item.card and table.status is Status.RUNNING and me in table.everyone:
            wanted[item.id] = item, Wanted(since, table.end)
        for served in waiting_for(table, me):
            # A card can leave by a counter and come back, with a notice of its own.
            its_own = served.card.id == item.card and served.sent_at <= since
            if its_own:
                reminds = item.about == NoticeKind.REMINDER
                wanted[item.id] = item, Wanted(since, table.end, table.answer_by(served), reminds)
    return wanted


def _letter(
    reader: Profile, wanted: list[tuple[NoticeItem, Wanted]], found: ReadItems
) -> ses.Email:
    locale, words = reader.language, Wording(found)

    def entry(item: NoticeItem, want: Wanted) -> Entry:
        by = want.answer_by and formats.moment(want.answer_by, ZoneInfo(reader.time_zone), locale)
        return Entry(
            table_name=words.table_name(item) or "Dealt",
            line=words.text(item, reader),
            deadline=locale.text("mail.cards.answer_by", moment=by) if by else "",
            link=env.public_url + page_of(item),
        )

    # A card's reminder takes the place of its first notice, and cards come before deals.
    latest = {(item.table, item.card): entry(item, want) for item, want in wanted}
    entries = sorted(latest.values(), key=lambda each: not each.deadline)
    cards = sum(bool(each.deadline) for each in entries)
    title = locale.text(
        "mail.cards.waiting" if cards else "mail.cards.hands", count=cards or len(entries)
    )
    return layout.email(
        "cards",
        locale,
        subject=f"{entries[0].table_name}: {entries[0].line}" if len(entries) == 1 else title,
        stop_link=unsubscribe_links.link(env.public_url, reader, Topic.CARD_MAIL),
        title=title,
        entries=entries,
        silence_accepts=any(w.answer_by and w.answer_by < w.table_ends for _, w in wanted),
    )
