"""Neither game has turns, so races are ordinary: read again, and judge the move again."""

from collections.abc import Callable
from typing import TypeVar

from dealt_core import chance, clock

T = TypeVar("T")

MOST_ATTEMPTS = 40
MOST_SECONDS = 8.0
FIRST_PAUSE = 0.01
LONGEST_PAUSE = 0.25


class RetryableError(Exception):
    """The attempt came to nothing that can be relied on, and another may do better."""


def retry_on_conflict(attempt: Callable[[], T], *, seconds: float = MOST_SECONDS) -> T:
    """Repeat `attempt`, which must read what it needs anew each time."""
    waited = 0.0
    for lost in range(MOST_ATTEMPTS - 1):
        began = clock.now()
        try:
            return attempt()
        except RetryableError:
            # An attempt counts for a few seconds at most, or a leap of the clock would end them.
            waited += min((clock.now() - began).total_seconds(), 3.0)
            if waited > seconds:
                raise
        pause = chance.rng().uniform(0, min(FIRST_PAUSE * 2**lost, LONGEST_PAUSE))
        clock.sleep(pause)
        waited += pause
    return attempt()
