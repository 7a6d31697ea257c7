"""The clock: one of the two seams by which the local runner and the simulation reach in."""

import time
from datetime import UTC, datetime, timedelta
from typing import Protocol


class Clock(Protocol):
    def now(self) -> datetime: ...

    def sleep(self, seconds: float) -> None: ...


class RealClock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_clock: Clock = RealClock()


def use(clock: Clock) -> None:
    global _clock
    _clock = clock


def now() -> datetime:
    return _clock.now()


def sleep(seconds: float) -> None:
    _clock.sleep(seconds)


def epoch(moment: datetime | None = None) -> int:
    """Whole seconds since 1970, as DynamoDB's TTL wants them."""
    return int((moment or now()).timestamp())


def millis() -> int:
    return (now() - _EPOCH) // timedelta(milliseconds=1)


def from_epoch(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def rfc3339(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")
