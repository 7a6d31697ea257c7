"""What each kind of errand does. Any of them may run twice, so all are safe to repeat."""

from collections.abc import Callable
from typing import Any

from dealt_core.accounts import chores
from dealt_core.decks import own
from dealt_core.errands import Job
from dealt_core.tables import upkeep
from dealt_outbox import alerts, pushes, summaries, telling

JOBS: dict[Job, Callable[[Any], object]] = {
    Job.NEWS: telling.tell,
    Job.TIMER: lambda details: telling.set_timer(**details),
    Job.LOOK: lambda details: upkeep.change(details["table"]),
    Job.CLEAR: lambda details: upkeep.clear(**details),
    Job.PUSH: pushes.push_again,
    Job.SUMMARY: summaries.mail_summary,
    Job.PROFILE: lambda details: chores.carry_profile(**details),
    Job.BLOCK: lambda details: chores.carry_block(**details),
    Job.SIGN_OUT: lambda details: chores.carry_sign_out(**details),
    Job.BAN: lambda details: chores.carry_ban(**details),
    Job.ERASE: lambda details: chores.erase(**details),
    Job.REPORT: lambda details: alerts.alert(**details),
    Job.TIDY_DECK: lambda details: own.tidy(**details),
}
