"""The one way in which a game changes: load, settle, apply a rule, and write if unchanged.

A player's request takes the writes from `prepare` and commits them with its receipt. Timers,
outbox jobs and socket frames have no receipt, and use `change`.
"""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from dealt_core.platform import store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store import RawItem, Write
from dealt_rules.illegal import IllegalMove


class Change(Protocol):
    @property
    def writes(self) -> Sequence[Write]:
        """They land only if the game is still at the version that was read."""


ChangeT = TypeVar("ChangeT", bound=Change)
RuleT = TypeVar("RuleT", contravariant=True)


class Game(Protocol[RuleT, ChangeT]):
    """A table or a match, as it was read."""

    def applying(self, rule: RuleT | None = None) -> ChangeT:
        """Settle what is overdue, and then apply the rule."""

    def writes_before_refusal(self) -> Sequence[Write]:
        """What must be written before a rule's refusal is told."""

    def landed(self, unanswered: ChangeT) -> ChangeT | None:
        """That change as it now stands, if the game shows that its write landed after all."""


def prepare(game: Game[RuleT, ChangeT], rule: RuleT | None = None) -> ChangeT:
    try:
        return game.applying(rule)
    except IllegalMove:
        store.write(*game.writes_before_refusal())
        raise


def change(
    load: Callable[[RawItem | None], Game[RuleT, ChangeT] | None], rule: RuleT | None = None
) -> ChangeT | None:
    """None if the game is gone. After a lost race, `load` is given the item that won it."""
    winner: RawItem | None = None
    unanswered: list[ChangeT] = []

    def attempt() -> ChangeT | None:
        nonlocal winner
        at_hand, winner = winner, None
        game = load(at_hand)
        if game is None:
            return None
        for earlier in unanswered:
            if landed := game.landed(earlier):
                return landed
        prepared = prepare(game, rule)
        try:
            store.write(*prepared.writes)
        except store.TransientStoreError:
            unanswered.append(prepared)
            raise
        except store.ConditionFailed as failure:
            winner = failure.old
            raise
        return prepared

    return retry_on_conflict(attempt)
