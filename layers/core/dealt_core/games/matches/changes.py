"""The general path: load, settle, apply a rule, and write if unchanged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from dealt_core import chance, clock
from dealt_core.games import versioned
from dealt_core.games.matches import repository
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.repository import STAMP_LENGTH, StoredMatch
from dealt_core.platform import store
from dealt_core.platform.store import RawItem, Write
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
    news: bool  # whether it has a new version, which both players must then be told
    refusals: tuple[Refusal, ...] = ()
    writes: Sequence[Write] = ()
    stamp: str = ""
    opened: Match | None = None  # the next match of its evening, if this change made it


Rule = Callable[[Match, Millis], Step]


@dataclass(frozen=True)
class Changeable:
    """A stored match, as `versioned` changes it. Its stamps show a write that went unanswered."""

    stored: StoredMatch
    as_of: Millis | None = None  # for what happened a while ago, and is only now known

    def applying(self, rule: Rule | None = None) -> Changed:
        now, rng = self.as_of or clock.millis(), chance.rng()
        settled = settle(self.stored.match, now, rng)
        step, stamp = rule(settled, now) if rule else Step(settled), chance.new_id(STAMP_LENGTH)
        match, writes = self.stored.saving(settle(step.match, now, rng), stamp)
        news = match.version != self.stored.match.version
        return Changed(match, now, news, step.refusals, (*writes, *step.also), stamp)

    def writes_before_refusal(self) -> Sequence[Write]:
        return ()  # only a request's rule raises; a frame's refusals are part of its Step

    def landed(self, unanswered: Changed) -> Changed | None:
        if not self.stored.stamped(unanswered.stamp):
            return None
        return replace(unanswered, match=self.stored.match, now=clock.millis(), news=True)


def change(
    stored: StoredMatch, rule: Rule | None = None, as_of: Millis | None = None
) -> Changed | None:
    """Apply a rule once, however often the write is tried. None if the match is gone meanwhile."""
    key, at_hand, unanswered = MatchItem.key(stored.match.id), [stored], False

    def load(winner: RawItem | None) -> Changeable | None:
        nonlocal unanswered
        if at_hand:
            return Changeable(at_hand.pop(), as_of)
        unanswered |= winner is None
        if winner and winner["pk"]["S"] == key.pk:
            latest = repository.follow(store.load(MatchItem, winner))
        else:
            latest = repository.load(stored.match.id)
        return Changeable(latest, as_of) if latest else None

    changed = versioned.change(load, rule)
    # A write whose stamp has been pushed out may have landed too, so the players are told.
    return replace(changed, news=True) if changed and unanswered else changed
