"""One mail of all that waits for a player whom no push reaches. It names no dare."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from dealt_core import clock
from dealt_core.games.tables import repository
from dealt_core.games.tables.items import TablePointer
from dealt_core.notifications import policy, wording
from dealt_core.notifications.devices import Device
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.notifications.mail import layout, ses, unsubscribe_links
from dealt_core.notifications.mail.sent_log import WINDOW, SentLog
from dealt_core.notifications.policy import MailKind
from dealt_core.notifications.wording import Wording
from dealt_core.platform import outbox, store
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import Payload, RetryLater
from dealt_core.platform.settings import env
from dealt_core.platform.store import ReadItems, Write
from dealt_core.platform.time_budget import batches
from dealt_core.players import addresses
from dealt_core.players.profiles import Profile, partition
from dealt_core.texts import formats
from dealt_rules.dealt.cards import CardState
from dealt_rules.dealt.events import NoticeKind
from dealt_rules.dealt.state import Status

MOST_GATHERED = 100
MARKED_AT_ONCE = 50  # each is two writes of one transaction, which holds 100
UNDER_WAY = timedelta(minutes=1)  # for a job that has begun a mail to send it and delete the rest


@dataclass(frozen=True)
class MailNotice(Payload):
    """It waits in the outbox until it is mailed, with any others there, or no longer matters."""

    KIND = "card_mail"
    IS_MESSAGE = True

    player: str
    notice: str


@dataclass(frozen=True)
class Waiting:
    """A notice that has not been mailed, and is still true."""

    notice: NoticeItem
    answer_by: datetime | None = None  # of a card
    silence_accepts: bool = False
    page: str | None = None  # in place of the notice's own

    @property
    def is_reminder(self) -> bool:
        return self.notice.about == NoticeKind.REMINDER


def requesting(notice: NoticeItem) -> Write:
    return outbox.enqueue(notice.pk, notice.id, MailNotice(notice.player, notice.id))


def mail_cards(job: MailNotice) -> None:
    """Whichever job is first to find the mail due sends it for all, and deletes the others."""
    jobs = store.query(outbox.key(partition(job.player), MailNotice), newest_first=True)
    others = (MailNotice.read(other.payload).notice for other in islice(jobs, MOST_GATHERED))
    keys = [NoticeItem.key(job.player, notice) for notice in sorted({job.notice, *others})]
    found = store.read(Profile.key(job.player), *keys)
    reader = found.get(Profile.key(job.player))
    if reader is None or any(device.working for device in store.query(Device.key(job.player))):
        return
    unsent = [item for key in keys if (item := found.get(key)) and not item.mailed]
    unsent = [item for item in unsent if policy.is_mailed(reader, item)]
    found.fetch(*(key for item in unsent for key in repository.keys(item.table)))
    waiting = [each for item in unsent if (each := _still_true(item, found))]
    if own := next((each for each in waiting if each.notice.id == job.notice), None):
        _mail_when_due(reader, own, waiting, found)


def _still_true(notice: NoticeItem, found: ReadItems) -> Waiting | None:
    loaded = repository.load(found, notice.table)
    if loaded is None or notice.player not in loaded.table.everyone:
        return None
    table = loaded.table
    if notice.about in policy.DEALS:
        return Waiting(notice) if table.status is Status.RUNNING else None
    if notice.about == NoticeKind.INVITED:
        sequel = notice.sequel or table.sequel or ""
        key = TablePointer.key(notice.player, sequel)
        invitation = found.fetch(key).get(key)
        # The old table offers its latest sequel first, and the home screen lists them all.
        page = None if sequel == table.sequel else "/#/"
        return Waiting(notice, page=page) if invitation and invitation.waiting else None
    served = table.served(notice.card)
    if served is None or served.state is not CardState.WAITING or served.target != notice.player:
        return None
    if served.sent_at > clock.from_epoch(notice.at):
        return None  # it left by a counter and came back, with a notice of its own
    return Waiting(notice, table.answer_by(served), table.silence_accepts(served))


def _mail_when_due(reader: Profile, own: Waiting, waiting: list[Waiting], found: ReadItems) -> None:
    """A reminder's mail takes along whatever else waits, since it is outside the cap."""
    address, occasion = addresses.undotted(reader.email), _occasion(own, waiting)
    log = SentLog.read(address, MailKind.CARD_MAIL, reader=reader.player, occasion=occasion)
    ready = max(clock.from_epoch(own.notice.at) + policy.MAIL_WAITS, log.last_try + UNDER_WAY)
    next_reminder = log.next_slot(1, policy.REMINDER_MAILS_APART, reminders=True)
    next_other = log.next_slot(policy.MOST_CARD_MAILS_A_DAY, WINDOW)
    if clock.now() < (due := max(ready, next_reminder if own.is_reminder else next_other)):
        raise RetryLater("its mail is not due", until=due)
    if clock.now() < next_reminder:
        waiting = [each for each in waiting if not each.is_reminder]

    letter = _letter(reader, waiting, found)
    try:
        with log.sending(reminder=any(each.is_reminder for each in waiting)):
            ses.send(letter, to=reader.email)
    except ses.Undeliverable as refusal:
        logger.error("SES will never take this card mail", cause=str(refusal))
    # Deleting the jobs is not enough: a stream that repeats itself can bring one back.
    for batch in batches((each.notice for each in waiting), MARKED_AT_ONCE):
        store.try_write(
            *(notice.marking_mailed() for notice in batch),
            *(store.delete(outbox.key(reader.pk, MailNotice, notice.id)) for notice in batch),
        )


def _occasion(own: Waiting, waiting: list[Waiting]) -> str:
    """The oldest notice that this mail is sure to hold, by which a second try of it is known."""
    return next(each.notice.id for each in waiting if own.is_reminder or not each.is_reminder)


def _letter(reader: Profile, waiting: list[Waiting], found: ReadItems) -> ses.Email:
    # A card's reminder takes the place of its first notice, and cards come before the rest.
    latest = {(each.notice.table, each.notice.card, each.notice.sequel): each for each in waiting}
    waiting = sorted(latest.values(), key=lambda each: each.answer_by is None)
    locale, words = reader.language, Wording(found.fetch(*wording.keys(w.notice for w in waiting)))

    def entry(each: Waiting) -> dict[str, str]:
        by = each.answer_by and formats.moment(each.answer_by, ZoneInfo(reader.time_zone), locale)
        return {
            "table_name": words.table_name(each.notice, reader) or "Dealt",
            "line": words.text(each.notice, reader),
            "deadline": locale.text("mail.cards.answer_by", moment=by) if by else "",
            "link": layout.link(each.page or each.notice.page, reader),
        }

    entries = [entry(each) for each in waiting]
    counts = {
        "mail.cards.waiting": sum(each.answer_by is not None for each in waiting),
        "mail.cards.hands": sum(each.notice.about in policy.DEALS for each in waiting),
        "mail.cards.invitations": len(waiting),
    }
    title = next(locale.text(key, count=count) for key, count in counts.items() if count)
    return layout.email(
        "cards",
        locale,
        subject="{table_name}: {line}".format_map(entries[0]) if len(entries) == 1 else title,
        stop_link=unsubscribe_links.link(env.public_url, reader, MailKind.CARD_MAIL),
        title=title,
        entries=entries,
        silence_accepts=any(each.silence_accepts for each in waiting),
    )
