"""Doing an outbox job before answering, so that the caller's very next read is right."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from datetime import datetime, timedelta
from typing import ParamSpec, TypeVar

from dealt_core.platform import clock
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.retries import RetryableError

P = ParamSpec("P")
T = TypeVar("T")

INLINE_BUDGET = timedelta(seconds=5)

_until: ContextVar[datetime | None] = ContextVar("until", default=None)


def run_inline(work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
    """Never fails and never takes long: the job is committed, and the outbox will finish it."""
    before = _until.set(clock.now() + INLINE_BUDGET)
    try:
        work(*args, **kwargs)
    except (RetryableError, RetryLater) as refusal:
        logger.info("left to the outbox", job=work.__name__, cause=str(refusal))
    except Exception as error:
        logger.warning("left to the outbox", job=work.__name__, cause=type(error).__name__)
    finally:
        _until.reset(before)


def within_budget(steps: Iterable[T]) -> Iterator[T]:
    """The steps of a job, cut short if somebody has been waiting for too long."""
    for step in steps:
        if (until := _until.get()) and clock.now() > until:
            raise RetryLater("out of time")
        yield step
