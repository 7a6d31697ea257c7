"""Simulated time. One task runs at a time, until it sleeps, so a seed fixes every interleaving."""

import heapq
import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from greenlet import getcurrent, greenlet

from dealt_infra.runner.clocks import FROZEN_AT, FrozenClock

MINUTE, HOUR, DAY = 60, 3600, 86400


class Violation(BaseException):
    """Something that must always be true is not. No handler's `except Exception` can hide it."""

    def __init__(self, check: str, story: str) -> None:
        super().__init__(f"{check}: {story}")
        self.check = check


@dataclass
class Action:
    """One thing that a player set out to do, however many times their app sent it."""

    verb: str
    player: str
    began: float
    table: str = ""
    facts: dict[str, Any] = field(default_factory=dict)
    makes: str = ""  # what a success leaves one more of: a table, say
    made: int = 0
    stood: int = 0  # how often it has changed its table
    sent_twice: bool = False  # two copies were in flight at once
    refused: str = ""


class Task(greenlet):
    action: Action | None = None  # on whose behalf it calls AWS
    struck = False  # whether a fault has hit the invocation that it is running
    late = False  # whether it carries a call whose caller has given up
    done = False
    waiting: "Task | None" = None


class Loop(FrozenClock):
    def __init__(self) -> None:
        super().__init__()
        self.start = self.time = FROZEN_AT.timestamp()
        self._agenda: list[tuple[float, int, Task]] = []
        self._order = itertools.count()
        self._tasks: dict[Task, None] = {}
        self._root = getcurrent()

    @property
    def task(self) -> Task:
        current = getcurrent()
        assert isinstance(current, Task)
        return current

    def now(self) -> datetime:
        return FROZEN_AT + timedelta(seconds=self.time - self.start)

    def sleep(self, seconds: float) -> None:
        at = self.time + max(seconds, 0)
        if self._agenda and self._agenda[0][0] <= at:
            self._wake(self.task, at)
            self._root.switch()
        else:
            self.time = at

    def sleep_until(self, at: float) -> None:
        self.sleep(at - self.time)

    def spawn(self, work: Callable[..., object], *arguments: Any, after: float = 0) -> Task:
        task = Task(partial(self._carry_out, work, arguments), self._root)
        self._tasks[task] = None
        self._wake(task, self.time + after)
        return task

    def join(self, tasks: Iterable[Task]) -> None:
        for task in tasks:
            if not task.done:
                task.waiting = self.task
                self._root.switch()

    def run(self, work: Callable[[], object]) -> None:
        """Until `work` is done, or any task raises."""
        first = self.spawn(work)
        try:
            while not first.done:
                self.time, _, task = heapq.heappop(self._agenda)
                task.switch()
        finally:
            for task in list(self._tasks):
                task.throw()

    def _carry_out(self, work: Callable[..., object], arguments: tuple[Any, ...]) -> None:
        work(*arguments)
        task = self.task
        task.done = True
        del self._tasks[task]
        if task.waiting is not None:
            self._wake(task.waiting, self.time)

    def _wake(self, task: Task, at: float) -> None:
        heapq.heappush(self._agenda, (at, next(self._order), task))
