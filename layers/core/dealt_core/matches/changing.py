"""The general path: load, settle, apply a rule, and write if unchanged."""

from collections.abc import Callable
from dataclasses import dataclass

from dealt_core import chance, store
from dealt_core.matches import keeping
from dealt_core.matches.items import MatchItem
from dealt_core.matches.keeping import STAMP_LENGTH, Kept
from dealt_core.races import until_won
from dealt_core.store import Write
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


def change(kept: Kept, rule: Rule = just_look) -> Changed | None:
    """Apply a rule once, however often the write is tried. None if the match is gone meanwhile."""
    match_id, rng = kept.match.id, chance.rng()
    at_hand = [kept]
    unanswered: dict[str, Step] = {}

    def attempt() -> Changed | None:
        kept = at_hand.pop() if at_hand else keeping.load(match_id)
        if kept is None:
            return None
        now = keeping.now()
        for stamp, step in unanswered.items():
            if kept.stamped(stamp):
                return Changed(kept.match, now, True, step.refusals)

        step, stamp = rule(settle(kept.match, now, rng), now), chance.new_id(STAMP_LENGTH)
        match, writes = kept.saving(settle(step.match, now, rng), stamp)
        try:
            store.write(*writes, *step.also)
        except store.Hiccup:
            unanswered[stamp] = step
            raise
        except store.LostRace as lost:
            if lost.old and lost.old["pk"]["S"] == MatchItem.key(match.id).pk:
                winner = keeping.follow(store.load(MatchItem, lost.old))
                at_hand.extend([winner] if winner else [])
            raise
        return Changed(match, now, bool(writes or unanswered), step.refusals)

    return until_won(attempt)
