"""The general path: load, settle, apply a rule, and write if unchanged."""

from collections.abc import Callable
from dataclasses import dataclass

from dealt_core.games.matches import repository
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.repository import STAMP_LENGTH, StoredMatch
from dealt_core.platform import chance, clock, store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store import Write
from dealt_rules.crapette.moves import Refusal
from dealt_rules.crapette.state import Match, Millis
from dealt_rules.crapette.timing import settle


@dataclass(frozen=True)
class Step:
    """What a rule came to. A refusal is no exception here: what was overdue is still written."""

    match: Match
    refusals: tuple[Refusal, ...] = ()
    also: tuple[Write, ...] = ()


@dataclass(frozen=True)
class Changed:
    match: Match
    now: Millis
    news: bool  # whether anything was written, which both players must then be told
    refusals: tuple[Refusal, ...] = ()


Rule = Callable[[Match, Millis], Step]


def just_look(match: Match, now: Millis) -> Step:
    return Step(match)


def change(stored: StoredMatch, rule: Rule = just_look) -> Changed | None:
    """Apply a rule once, however often the write is tried. None if the match is gone meanwhile."""
    match_id, rng = stored.match.id, chance.rng()
    at_hand = [stored]
    unanswered: dict[str, Step] = {}

    def attempt() -> Changed | None:
        stored = at_hand.pop() if at_hand else repository.load(match_id)
        if stored is None:
            return None
        now = clock.millis()
        for stamp, step in unanswered.items():
            if stored.stamped(stamp):
                return Changed(stored.match, now, True, step.refusals)

        step, stamp = rule(settle(stored.match, now, rng), now), chance.new_id(STAMP_LENGTH)
        match, writes = stored.saving(settle(step.match, now, rng), stamp)
        try:
            store.write(*writes, *step.also)
        except store.TransientStoreError:
            unanswered[stamp] = step
            raise
        except store.ConditionFailed as lost:
            if lost.old and lost.old["pk"]["S"] == MatchItem.key(match.id).pk:
                winner = repository.follow(store.load(MatchItem, lost.old))
                at_hand.extend([winner] if winner else [])
            raise
        return Changed(match, now, bool(writes or unanswered), step.refusals)

    return retry_on_conflict(attempt)
