"""What this function's routes have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from dealt_core.http.contract import described
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import RetryableError, retry_on_conflict
from dealt_core.players.views import Player

about = partial(described, tag="Players")


@dataclass(frozen=True)
class SignedIn:
    player: Player
    token: str


def commit_with_secret(commit: Callable[[], None], *, landed: Callable[[], object]) -> None:
    """Commit something whose secret, a token or a code, only this attempt of the route knows.

    A write can land and still time out, and running the route again would lose the secret. So
    the same write is repeated, and if its conditions then fail, `landed` says whose doing that is.
    """

    def attempt() -> bool:
        try:
            commit()
        except store.ConditionFailed:
            return bool(landed())
        return True

    try:
        won = retry_on_conflict(attempt)
    except RetryableError:
        raise Problem("busy", retry_after=1) from None  # it may have landed, so no second one
    if not won:
        raise store.ConditionFailed
