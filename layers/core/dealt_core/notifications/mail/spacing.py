"""When the next card mail may go. An inbox gets four in any 24 hours, and no more."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from dealt_core.notifications.mail.sent_log import WINDOW

MOST_A_DAY = 4
FIRST_WAIT = timedelta(minutes=5)  # for the player to see it anyway, and for more to gather
LAST_MOMENT = timedelta(minutes=2)  # a schedule can fire a minute late
NOTICE = timedelta(minutes=10)


@dataclass(frozen=True)
class Wanted:
    """Something that is waiting to be mailed."""

    since: datetime
    table_ends: datetime
    answer_by: datetime | None = None  # of a card
    is_reminder: bool = False


def next_mail(wanted: Sequence[Wanted], sent: Sequence[datetime]) -> datetime:
    """`sent` are the times of the last day's mails, oldest first.

    Three go promptly. The fourth is kept for half a day, so that no card waits longer than that
    for a mail. If a table ends before a fifth could follow, it is kept until just before the end.
    """
    deadlines = [each.answer_by for each in wanted if each.answer_by]
    ready = min([*(w.since + FIRST_WAIT for w in wanted), *(at - LAST_MOMENT for at in deadlines)])
    if len(sent) < MOST_A_DAY - 1:
        return ready
    if len(sent) >= MOST_A_DAY:
        return max(ready, sent[-MOST_A_DAY] + WINDOW)
    kept_until, fifth = sent[0] + WINDOW / 2, sent[0] + WINDOW
    if any(each.table_ends < fifth + NOTICE for each in wanted):
        kept_until = fifth
        deadlines = [each.answer_by for each in wanted if each.answer_by and not each.is_reminder]
    return max(ready, min([kept_until, *(at - NOTICE for at in deadlines)]))
