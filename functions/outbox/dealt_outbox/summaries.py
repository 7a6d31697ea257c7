"""Mailing one reader the summary of one end."""

from typing import Any
from zoneinfo import ZoneInfo

from dealt_core import settings, store
from dealt_core.logs import logger
from dealt_core.mail import sending, unsubscribing
from dealt_core.notices import NoticeItem
from dealt_core.players import Profile, shown_name, still_active
from dealt_core.tables.news import Ending
from dealt_core.texts import Locale
from dealt_outbox.summary_letter import letter
from dealt_outbox.summary_story import story


def mail_summary(details: dict[str, Any]) -> None:
    """A mail can double in one window only: SES took it, and we did not get to mark it sent."""
    ending: Ending = details["ending"]
    reader_key = Profile.key(details["player"])
    notice_key = NoticeItem.key(details["player"], details["notice"])
    at_table = {line["player"]: Profile.key(line["player"]) for line in ending["lines"]}
    found = store.read(reader_key, notice_key, *at_table.values())
    reader, notice = found.get(reader_key), found.get(notice_key)
    if notice is None or notice.mailed or reader is None:
        return
    if not (reader.active and reader.email and reader.summaries):
        return

    base_url, locale = settings.required("PUBLIC_URL"), Locale(reader.locale)
    stop_link, keep_link = unsubscribing.new_link(
        base_url, player=reader.player, email=reader.email
    )
    if not store.write_once(keep_link, still_active(reader.player)):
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
        sending.send(letter(told, table_link=table_link, stop_link=stop_link), to=reader.email)
    except sending.Undeliverable as refusal:
        logger.error("SES will never take this summary", cause=str(refusal))
    mark = store.update(notice_key, NoticeItem.mailed.set(True), only_if=NoticeItem.pk.exists())
    store.write_once(mark)
