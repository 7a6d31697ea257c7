"""The stack's time, and what is due by it."""

import heapq
import threading
import time
from datetime import UTC, datetime, timedelta
from typing import Any

FROZEN_AT = datetime(2027, 1, 1, 12, tzinfo=UTC)
_LAST_SECOND = datetime(9999, 1, 1, tzinfo=UTC).timestamp()


class RunningClock:
    """Real time, plus every leap so far."""

    def __init__(self) -> None:
        self.ahead = timedelta()
        self._moving = threading.Lock()

    def now(self) -> datetime:
        return datetime.now(UTC) + self.ahead

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def move_to(self, moment: datetime) -> None:
        """Never backwards."""
        with self._moving:
            self.ahead += max(moment - self.now(), timedelta())


class FrozenClock(RunningClock):
    """Moves only by leaps, and when a function sleeps."""

    def __init__(self, start: datetime = FROZEN_AT) -> None:
        super().__init__()
        self._start = start

    def now(self) -> datetime:
        return self._start + self.ahead

    def sleep(self, seconds: float) -> None:
        self.move_to(self.now() + timedelta(seconds=seconds))


def saved(clock: RunningClock) -> dict[str, Any]:
    frozen = isinstance(clock, FrozenClock)
    ahead = 0 if frozen else clock.ahead.total_seconds()
    return {"ahead": ahead, "at": clock.now().isoformat(), "frozen": frozen}


def resumed(state: dict[str, Any], *, frozen: bool) -> RunningClock:
    if not state:
        return FrozenClock() if frozen else RunningClock()
    stopped_at = datetime.fromisoformat(state["at"])
    if frozen:
        return FrozenClock(stopped_at)
    clock = RunningClock()
    clock.ahead = timedelta(seconds=state["ahead"])
    # Only a frozen clock's time is caught up with. After a running one, being behind means that
    # the system's clock is slow for now, and a leap would outlast that.
    if state.get("frozen", True):
        clock.move_to(stopped_at)
    return clock


def from_epoch(seconds: float) -> datetime:
    """Rounded up, or a time between two microseconds would never be reached."""
    moment = datetime.fromtimestamp(min(seconds, _LAST_SECOND), UTC)
    return moment if moment.timestamp() >= seconds else moment + timedelta(microseconds=1)


class Agenda:
    """Keys by the second at which each falls due. The caller holds the lock."""

    def __init__(self) -> None:
        self._due: dict[str, float] = {}
        self._heap: list[tuple[float, str]] = []

    def set(self, key: str, at: float | None) -> None:
        if at is None:
            self._due.pop(key, None)
        elif self._due.get(key) != at:
            self._due[key] = at
            heapq.heappush(self._heap, (at, key))
        if len(self._heap) > 2 * len(self._due) + 100:
            self._heap = sorted((due, name) for name, due in self._due.items())

    def first(self) -> tuple[float, str] | None:
        while self._heap and self._due.get(self._heap[0][1]) != self._heap[0][0]:
            heapq.heappop(self._heap)
        return self._heap[0] if self._heap else None

    def due(self, now: float) -> str | None:
        first = self.first()
        return first[1] if first and first[0] <= now else None
