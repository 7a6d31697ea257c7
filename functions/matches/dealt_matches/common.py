"""What this function's routes have in common."""

from collections.abc import Callable
from functools import partial

from dealt_core import clock
from dealt_core.games import versioned
from dealt_core.games.matches import broadcast, evenings, open_matches, pairing, repository
from dealt_core.games.matches.changes import Changeable, Step, change
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision
from dealt_core.http.contract import described
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Write
from dealt_core.players import moderation
from dealt_rules.crapette.state import Match, Millis, Seat
from dealt_rules.crapette.view import MatchView

MATCH = "/v1/matches/<match>"

about = partial(described, tag="Quick Crapette")


def as_seat(caller: Caller) -> Seat:
    return Seat(caller.id, moderation.mask(caller.profile.name), caller.profile.locale)


def own_match(caller: Caller, match_id: str) -> StoredMatch:
    """One that the caller plays or watches."""
    stored = repository.load(match_id, caller.found)
    if stored is None or caller.id not in stored.match.everyone:
        raise repository.missing(match_id)
    return stored


def answer(caller: Caller, match: Match, now: Millis) -> MatchView:
    return broadcast.view(match, caller.id, now, caller.locale)


def look(caller: Caller, match_id: str, *, id_known: bool = True) -> MatchView:
    """The match as it stands. What was overdue is written first, since it may hold a shuffle."""
    changed = change(own_match(caller, match_id))
    if changed is None:
        raise Problem("not_found")
    changed = evenings.move_on(pairing.look(changed, id_known=id_known))
    # A repeat may be of a request that was cut off between its write and its posts.
    if changed.news or caller.repeat:
        broadcast.tell(changed.match, changed.now)
    tell(changed.opened)
    return answer(caller, changed.match, changed.now)


def changing(stored: StoredMatch, rule: Callable[[Match], Match]) -> Decision:
    changed = versioned.prepare(Changeable(stored), lambda match, _: Step(rule(match)))
    told = changed.match if changed.news else None
    return Decision(*changed.writes, result=changed.match.id, then=lambda: tell(told))


def opening(caller: Caller, match: Match, *also: Write, changed: Match | None = None) -> Decision:
    """Store a new match. `changed` is another that `also` writes, whose players are then told."""
    entry = open_matches.entering(caller.id, match.id, caller.found)
    match, creating = repository.creating(match)
    writes = (*creating, *entry.writes, *also)
    return Decision(*writes, result=match.id, then=lambda: tell(changed, match, entry.gave_way))


def tell(*matches: Match | None) -> None:
    for match in filter(None, matches):
        broadcast.tell(match, clock.millis())
