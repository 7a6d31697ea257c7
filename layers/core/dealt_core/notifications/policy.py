"""Who is told what, by which channel and when. docs/notices.md says the same for players.

The games' rules name each notice's readers. Every notice goes to the reader's inbox and open
sockets. Unless they have silenced it, it is pushed to their devices. If none of those works, the
kinds in `MAILED` are mailed.
"""

from datetime import timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from dealt_core import clock
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.players.profiles import Profile
from dealt_rules.dealt.events import NoticeKind
from dealt_rules.dealt.state import Table, Term

TO_ANSWER = (NoticeKind.SERVED, NoticeKind.COUNTERED, NoticeKind.REMINDER)
DEALS = (NoticeKind.STARTED, NoticeKind.REMATCH, NoticeKind.ADMITTED)
MAILED = (*TO_ANSWER, *DEALS, NoticeKind.INVITED)

PUSH_LASTS = timedelta(hours=24)  # an older one is not worth showing

MAIL_WAITS = timedelta(minutes=5)  # for the player to answer anyway, and for more to gather
MOST_CARD_MAILS_A_DAY = 12  # to one address, without those that hold a reminder
# A reminder leaves a fifth of the day to answer, so its mail is always hours ahead of silence.
REMINDER_MAILS_APART = timedelta(hours=1)
MOST_SUMMARIES_A_DAY = 20  # to one inbox. The rest are still in the game


class MailKind(StrEnum):
    """The mail that a player can stop. Each is named as its switch on the profile is."""

    SUMMARIES = "summaries"
    CARD_MAIL = "card_mail"


def may_disturb(reader: Profile, notice: NoticeItem) -> bool:
    """Whether it is pushed or mailed, as well as kept."""
    return notice.table not in (reader.muted or ()) and notice.actor not in (reader.blocks or ())


def is_mailed(reader: Profile, notice: NoticeItem) -> bool:
    """For a reader with no working device."""
    news_to_them = notice.about in MAILED and notice.actor != reader.player
    return news_to_them and reader.gets_card_mail and may_disturb(reader, notice)


def is_silent(reader: Profile, table: Table | None) -> bool:
    """Whether a push makes no sound. A night's table is meant to be played at night."""
    now = clock.now()
    if table and table.term is Term.NIGHT and now < (table.started_at or now) + table.term.lasts:
        return False
    return reader.quiet_hours.cover(now, ZoneInfo(reader.time_zone))


def category(notice: NoticeItem) -> str:
    """A push's category on iOS, and its channel on Android."""
    if notice.match:
        return "matches"
    return "cards" if notice.about in TO_ANSWER else "tables"
