"""What each kind of errand does. Any of them may run twice, so all are safe to repeat."""

from collections.abc import Callable
from typing import Any

from dealt_core.games.decks import own
from dealt_core.games.tables import maintenance
from dealt_core.platform.outbox import JobKind
from dealt_core.workflows import accounts
from dealt_outbox import alerts, broadcast, pushes, summaries

JOBS: dict[JobKind, Callable[[Any], object]] = {
    JobKind.NEWS: broadcast.tell,
    JobKind.TIMER: lambda details: broadcast.set_timer(**details),
    JobKind.LOOK: lambda details: maintenance.change(details["table"]),
    JobKind.CLEAR: lambda details: maintenance.clear(**details),
    JobKind.PUSH: pushes.push_again,
    JobKind.SUMMARY: summaries.mail_summary,
    JobKind.PROFILE: lambda details: accounts.carry_profile(**details),
    JobKind.BLOCK: lambda details: accounts.carry_block(**details),
    JobKind.SIGN_OUT: lambda details: accounts.carry_sign_out(**details),
    JobKind.BAN: lambda details: accounts.carry_ban(**details),
    JobKind.ERASE: lambda details: accounts.erase(**details),
    JobKind.REPORT: lambda details: alerts.alert(**details),
    JobKind.TIDY_DECK: lambda details: own.tidy(**details),
}
