"""Doing an errand before answering, so that the caller's very next read is right."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from datetime import datetime, timedelta
from typing import TypeVar

from dealt_core.platform import clock
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.retries import RetryableError

T = TypeVar("T")

PATIENCE = timedelta(seconds=5)

_until: ContextVar[datetime | None] = ContextVar("until", default=None)


def run_inline(chore: Callable[..., object], **details: str) -> None:
    """Never fails and never takes long: the errand is committed, and the outbox will finish it."""
    before = _until.set(clock.now() + PATIENCE)
    try:
        chore(**details)
    except (RetryableError, RetryLater) as refusal:
        logger.info("left to the outbox", chore=chore.__name__, cause=str(refusal))
    except Exception as error:
        logger.warning("left to the outbox", chore=chore.__name__, cause=type(error).__name__)
    finally:
        _until.reset(before)


def within_budget(steps: Iterable[T]) -> Iterator[T]:
    """The steps of a chore, cut short if somebody has been waiting for too long."""
    for step in steps:
        if (until := _until.get()) and clock.now() > until:
            raise RetryLater("out of time")
        yield step
