"""Time budgets for loops over stored things. What runs out of time is taken up again later."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta
from itertools import islice
from typing import ParamSpec, TypeVar

from dealt_core import clock
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.retries import RetryableError

P = ParamSpec("P")
T = TypeVar("T")

INLINE_BUDGET = timedelta(seconds=5)
JOB_BUDGET = timedelta(seconds=8)  # ten jobs to a batch, in a function of 120 seconds

_until: ContextVar[datetime | None] = ContextVar("until", default=None)


class OutOfTime(RetryLater):
    """Nothing is wrong, so the job can go on at once. It must not do again what it has done."""

    def __init__(self) -> None:
        super().__init__("out of time", until=clock.now())


@contextmanager
def allowing(budget: timedelta) -> Iterator[None]:
    before = _until.set(clock.now() + budget)
    try:
        yield
    finally:
        _until.reset(before)


def within_budget(steps: Iterable[T]) -> Iterator[T]:
    """The steps of a job, cut short once its time is up. The first is always taken."""
    for taken, step in enumerate(steps):
        if taken and (until := _until.get()) and clock.now() > until:
            raise OutOfTime
        yield step


def batches(steps: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(steps)
    while batch := list(islice(remaining, size)):
        yield batch


def run_inline(work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
    """Do an outbox job before answering, so that the caller's very next read is right.

    It never fails and never takes long: the job is committed, and the outbox will finish it.
    """
    try:
        with allowing(INLINE_BUDGET):
            work(*args, **kwargs)
    except (RetryableError, RetryLater) as refusal:
        logger.info("left to the outbox", job=work.__name__, cause=str(refusal))
    except Exception as error:
        logger.warning("left to the outbox", job=work.__name__, cause=type(error).__name__)
