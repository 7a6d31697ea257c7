"""Mailing one reader the summary of one end."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from dealt_core.games.tables import names as table_names
from dealt_core.games.tables.news import Ending
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.notifications.mail import layout, ses, unsubscribe_links
from dealt_core.notifications.mail.sent_log import SentLog
from dealt_core.notifications.mail.summary_content import story
from dealt_core.notifications.policy import MOST_SUMMARIES_A_DAY, MailKind
from dealt_core.platform import store
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import Payload
from dealt_core.platform.settings import env
from dealt_core.platform.store import ReadItems
from dealt_core.players import addresses
from dealt_core.players.profiles import Profile, shown_name


@dataclass(frozen=True)
class MailSummary(Payload):
    """One reader's email."""

    KIND = "summary"
    IS_MESSAGE = True

    player: str
    notice: str
    ending: Ending


def mail_summary(job: MailSummary) -> None:
    """A mail can double in one window only: SES took it, and we did not get to mark it sent."""
    reader_key, notice_key = Profile.key(job.player), NoticeItem.key(job.player, job.notice)
    at_table = (Profile.key(line["player"]) for line in job.ending["lines"])
    found = store.read(reader_key, notice_key, *at_table)
    reader, notice = found.get(reader_key), found.get(notice_key)
    if notice is None or notice.mailed or reader is None:
        return
    if not (reader.active and reader.email and reader.summaries):
        return

    inbox = addresses.mailbox(reader.email)  # a summary is the same for all who share it
    log = SentLog.read(inbox, MailKind.SUMMARIES, reader=job.player, occasion=job.notice)
    if log.has_had_it or len(log.others) >= MOST_SUMMARIES_A_DAY:
        logger.info("summary not mailed to an inbox that has had its share")
        return
    letter = _letter(reader, job.ending, found)
    try:
        with log.sending():
            ses.send(letter, to=reader.email)
    except ses.Undeliverable as refusal:
        logger.error("SES will never take this summary", cause=str(refusal))
    store.try_write(notice.marking_mailed())


def _letter(reader: Profile, ending: Ending, found: ReadItems) -> ses.Email:
    locale, players = reader.language, [line["player"] for line in ending["lines"]]
    told = story(
        ending | {"name": table_names.shown(ending["name"], locale)},
        reader=reader.player,
        names={player: shown_name(found.get(Profile.key(player)), locale) for player in players},
        locale=locale,
        zone=ZoneInfo(reader.time_zone),
    )
    return layout.email(
        "summary",
        locale,
        subject=told.subject,
        stop_link=unsubscribe_links.link(env.public_url, reader, MailKind.SUMMARIES),
        story=told,
        table_link=layout.link(f"/#/table/{ending['table']}", reader),
    )
