"""Which faults a seed has, and how often.

Each seed leaves some out and turns others up, since one fault can hide the bug that another
would show.
"""

from enum import StrEnum
from random import Random

from tools.simulation.trace import Trace


class Fault(StrEnum):
    LANDED = "a write lands, then times out"
    LATE = "a write lands after its caller gave up"
    UNANSWERED = "a call times out and never lands"
    THROTTLED = "throttling"
    CONFLICT = "a transaction conflict"
    UNPROCESSED = "a batch read leaves UnprocessedKeys"
    TORN = "a batch read sees its items at different moments"
    STALE = "an eventually consistent read is stale"
    KILLED = "a function is killed"
    BATCH_REPEATED = "a stream batch is repeated"
    BATCH_HALF_FAILED = "a stream batch fails part of the way"
    BATCH_DROPPED = "a stream batch is dropped after its retries"
    SCHEDULE_LATE = "a schedule is late"
    SCHEDULE_DOUBLED = "a schedule fires twice"
    SCHEDULE_LOST = "a schedule is lost"
    EXPIRED_READ = "a read finds an expired item that TTL has not removed"
    SOCKET_VANISHED = "a socket is gone without $disconnect"
    DISCONNECT_LATE = "$disconnect comes late"
    SOCKET_SILENT = "a socket stays open with nobody at its end"
    FRAME_OVERTAKEN = "a frame is overtaken by a later one"
    POST_REFUSED = "the gateway refuses a post"
    SES_REFUSED = "SES refuses"
    SNS_REFUSED = "SNS refuses"
    PUSH_SERVICE_REFUSED = "a browser's push service refuses"
    SCHEDULER_REFUSED = "Scheduler refuses"
    ANSWER_LOST = "an answer never reaches the app"
    SENT_TWICE = "an app sends a request twice at once"


# Against the seed's base rate: the rarer the occasion, the likelier the fault.
_WEIGHTS = {
    Fault.UNANSWERED: 0.3,
    Fault.THROTTLED: 0.5,
    Fault.KILLED: 0.4,
    Fault.TORN: 5,
    Fault.STALE: 30,
    Fault.BATCH_REPEATED: 3,
    Fault.SCHEDULE_LATE: 10,
    Fault.SCHEDULE_DOUBLED: 10,
    Fault.SCHEDULE_LOST: 10,
    Fault.SOCKET_VANISHED: 10,
    Fault.DISCONNECT_LATE: 10,
    Fault.SOCKET_SILENT: 10,
    Fault.FRAME_OVERTAKEN: 5,
    Fault.SES_REFUSED: 6,
    Fault.SNS_REFUSED: 3,
    Fault.PUSH_SERVICE_REFUSED: 6,
    Fault.SCHEDULER_REFUSED: 3,
    Fault.ANSWER_LOST: 2,
    Fault.SENT_TWICE: 2,
}
_LIKELIEST = 0.5
_STORM = 0.03


class FaultPlan:
    def __init__(self, rng: Random, diary: Trace, *, storm: bool) -> None:
        self.rng, self._diary = rng, diary
        self.calm = False
        base = _STORM if storm else rng.choice((0.004, 0.01, 0.02))
        factors = (1,) if storm else (0, 1, 1, 1, 3)
        self._rates = {f: base * _WEIGHTS.get(f, 1) * rng.choice(factors) for f in Fault}

    def brews(self, fault: Fault, times: float = 1) -> bool:
        return not self.calm and self.rng.random() < min(self._rates[fault] * times, _LIKELIEST)

    def strikes(self, fault: Fault, times: float = 1) -> bool:
        if struck := self.brews(fault, times):
            self.count(fault)
        return struck

    def count(self, fault: Fault) -> None:
        self._diary.counts[fault] += 1
        self._diary.note(f"FAULT {fault}")

    def latency(self) -> float:
        """Milliseconds as a rule, and now and then long enough for whole requests to pass."""
        return self.rng.expovariate(1 / 0.004 if self.rng.random() < 0.97 else 1 / 0.2)
