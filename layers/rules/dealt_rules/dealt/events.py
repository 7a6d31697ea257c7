"""What a rule reports to have happened, and who is to be told."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from dealt_rules.dealt.state import Table


class NoticeKind(StrEnum):
    SERVED = "served"
    COUNTERED = "countered"
    REMINDER = "reminder"
    ACCEPTED = "accepted"
    SHIELDED = "shielded"
    REFUSED = "refused"
    VETOED = "vetoed"
    AUTO_ACCEPTED = "auto_accepted"
    FULFILLED = "fulfilled"
    UNFULFILLED = "unfulfilled"
    JOINED = "joined"
    LEFT = "left"
    KNOCK = "knock"
    ADMITTED = "admitted"
    DECLINED = "declined"
    REMOVED = "removed"
    HOST_CHANGED = "host_changed"
    HOSTING_PASSED = "hosting_passed"  # to the host who was away
    STARTED = "started"
    EXTENDED = "extended"
    ENDED = "ended"
    REMATCH = "rematch"
    INVITED = "invited"  # to a sequel
    NUDGE = "nudge"  # the sender of an accepted dare is still waiting
    PENDING = "pending"  # the clock's reminder of an accepted dare
    LAST_CALL = "last_call"


@dataclass(frozen=True, slots=True)
class Event:
    kind: NoticeKind
    at: datetime
    to: tuple[str, ...]
    actor: str | None = None
    card: str | None = None
    stolen: str | None = None
    # An end keeps the table as it then stood: one write can both end a table and reopen it.
    ended: Table | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    table: Table
    events: tuple[Event, ...] = ()

    def then(self, later: "Outcome") -> "Outcome":
        return Outcome(later.table, self.events + later.events)


class Due(NamedTuple):
    """Something that time alone will do to a table."""

    at: datetime
    happen: Callable[[], Outcome]
