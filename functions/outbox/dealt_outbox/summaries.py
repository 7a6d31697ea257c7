"""Mailing one reader the summary of one end."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from dealt_core.delivery.mail import ses, unsubscribe_links
from dealt_core.delivery.notices import NoticeItem
from dealt_core.games.tables.news import Ending
from dealt_core.platform import store
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import Payload
from dealt_core.platform.settings import env
from dealt_core.players.profiles import Profile, shown_name, still_active
from dealt_core.texts import Locale
from dealt_outbox.summary_content import story
from dealt_outbox.summary_email import letter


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
    ending = job.ending
    reader_key = Profile.key(job.player)
    notice_key = NoticeItem.key(job.player, job.notice)
    at_table = {line["player"]: Profile.key(line["player"]) for line in ending["lines"]}
    found = store.read(reader_key, notice_key, *at_table.values())
    reader, notice = found.get(reader_key), found.get(notice_key)
    if notice is None or notice.mailed or reader is None:
        return
    if not (reader.active and reader.email and reader.summaries):
        return

    base_url, locale = env.public_url, Locale(reader.locale)
    stop_link, keep_link = unsubscribe_links.new_link(
        base_url, player=reader.player, email=reader.email
    )
    if not store.try_write(keep_link, still_active(reader.player)):
        return
    told = story(
        ending,
        reader=reader.player,
        names={player: shown_name(found.get(key), locale) for player, key in at_table.items()},
        locale=locale,
        zone=ZoneInfo(reader.time_zone),
    )
    table_link = f"{base_url}/#/table/{ending['table']}"
    try:
        ses.send(letter(told, table_link=table_link, stop_link=stop_link), to=reader.email)
    except ses.Undeliverable as refusal:
        logger.error("SES will never take this summary", cause=str(refusal))
    mark = store.update(notice_key, NoticeItem.mailed.set(True), only_if=NoticeItem.pk.exists())
    store.try_write(mark)
