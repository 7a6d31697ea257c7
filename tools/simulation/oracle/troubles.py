"""No 500 and no logged error, but for those that an injected fault accounts for."""

import re

from tools.simulation.loop import Loop, Violation
from tools.simulation.trace import Trace

CHECK = "nothing is answered with a 500"

_BUSY = re.compile(r"was answered with 503$")
_KILLED = re.compile(r"\w+ was killed: ")
# What the gateways and Lambda say of a function that was killed, or that AWS kept refusing.
_AFTERMATH = re.compile(r"was answered with 50[02]$|failed every retry; its work is in the queue$")
_MAY_FAIL = (
    "OutboxFunction logged 'job failed'",
    "DeadlinesFunction raised",
    "WebPushFunction raised",
)
_FOR_WANT_OF_AWS = re.compile(
    r"\S*(TransientStoreError|ConditionFailed|ReadTimeoutError)\b|.*An error occurred \("
)
_ALARMS = ("OutboxFunction logged 'job postponed'", "PlayersFunction logged 'code not mailed'")


class Troubles:
    def __init__(self, loop: Loop, diary: Trace) -> None:
        self._loop, self._diary = loop, diary

    def report(self, trouble: str) -> None:
        task, last_line = self._loop.task, trouble.splitlines()[-1]
        self._diary.note(f"  TROUBLE {last_line}")
        if _KILLED.match(trouble):
            task.struck = True
        elif _BUSY.search(trouble):
            self._diary.counts["answered 503, and retried"] += 1
        elif not (task.struck and _accounted_for(trouble, last_line)):
            raise Violation(CHECK, trouble)


def _accounted_for(trouble: str, last_line: str) -> bool:
    # A handler's own 500 logs "request failed" first, which nothing here accounts for.
    if trouble.startswith(_MAY_FAIL):
        return bool(_FOR_WANT_OF_AWS.match(last_line))
    return trouble.startswith(_ALARMS) or bool(_AFTERMATH.search(trouble))
