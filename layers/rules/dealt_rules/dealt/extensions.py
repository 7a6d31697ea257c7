"""Giving a table more time (D28, D29)."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from enum import StrEnum

from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.state import Status, Table
from dealt_rules.dealt.timing import AFTERWARDS
from dealt_rules.illegal import IllegalMove, Reason

LONGEST_TABLE = timedelta(days=365)


class Extension(StrEnum):
    DAY = "day"
    WEEK = "week"

    @property
    def lasts(self) -> timedelta:
        return timedelta(days=1 if self is Extension.DAY else 7)


def extend(
    table: Table, *, by: str, extension: Extension, now: datetime, avoids: Collection[str]
) -> Outcome:
    """`avoids` is everyone who is in a block with the host. They hear nothing of it (D25)."""
    table.require_host(by)
    if table.started_at is None:
        raise IllegalMove(Reason.TABLE_NOT_STARTED)
    ends_at = max(table.end, now) + extension.lasts
    too_late = now > table.end + AFTERWARDS or ends_at > table.started_at + LONGEST_TABLE
    if table.rematch or table.closed or too_late:
        raise IllegalMove(Reason.TOO_LATE_TO_EXTEND)
    extended = replace(
        table.with_moment(NoticeKind.EXTENDED, now, by),
        status=Status.RUNNING,
        ends_at=ends_at,
        summary=None,
        last_called=ends_at - table.term.last_call <= now,
        reopened=table.reopened or table.status is Status.ENDED,
        untold=tuple(player for player in table.everyone if player in avoids),
    )
    to = tuple(player for player in table.everyone if player not in avoids)
    return Outcome(extended, (Event(NoticeKind.EXTENDED, now, to, actor=by),))
