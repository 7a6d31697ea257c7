"""What this function's routes have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from dealt_core import store
from dealt_core.accounts.player import Player
from dealt_core.http.contract import described
from dealt_core.problems import Problem
from dealt_core.races import TryAgain, until_won

about = partial(described, tag="Players")


@dataclass(frozen=True)
class SignedIn:
    player: Player
    token: str


def see_through(commit: Callable[[], None], *, landed: Callable[[], object]) -> None:
    """Commit something whose secret, a token or a code, only this attempt of the route knows.

    A write can land and still time out, and running the route again would lose the secret. So
    the same write is repeated, and if its conditions then fail, `landed` says whose doing that is.
    """

    def attempt() -> bool:
        try:
            commit()
        except store.LostRace:
            return bool(landed())
        return True

    try:
        won = until_won(attempt)
    except TryAgain:
        raise Problem("busy", retry_after=1) from None  # it may have landed, so no second one
    if not won:
        raise store.LostRace
