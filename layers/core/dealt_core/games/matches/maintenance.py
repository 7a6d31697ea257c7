"""Changes to matches that follow from a player's account. All are safe to repeat."""

from collections.abc import Callable, Iterator
from itertools import islice

from dealt_core.games.matches import broadcast, open_matches, records, repository
from dealt_core.games.matches.changes import Changed, Step
from dealt_core.games.matches.items import MatchItem, MatchPointer, OpenMatches
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.platform import store
from dealt_core.platform.store import ReadItems
from dealt_core.platform.time_budget import within_budget
from dealt_core.players import moderation
from dealt_core.players.profiles import Profile
from dealt_rules.crapette import moves, seating
from dealt_rules.crapette.state import Match, Phase
from dealt_rules.crapette.view import MatchView

BATCH = 50


def named(match: Match, player: str, name: str) -> Match:
    """A match keeps names masked: a stranger can type its code, and no frame loads the filter."""
    return seating.rename(match, player, moderation.mask(name))


def rename(player: str, name: str) -> None:
    """Older matches keep the name that they were played under, as do those across a block."""
    found = store.read(Profile.key(player), OpenMatches.key(player))
    profile = found.get(Profile.key(player))
    for stored in within_budget(open_matches.recent(player, found)):
        if profile and profile.avoids.isdisjoint(stored.match.players):
            _change(stored, lambda match: named(match, player, name))


def block(player: str, other: str) -> None:
    """End what is open between the two. To the other it looks like a resignation or a refusal."""

    def rule(match: Match) -> Match:
        profile = store.get(Profile.key(player))
        if profile is None or other not in profile.avoids or match.phase is Phase.FINISHED:
            return match
        return moves.walk_out(match, match.seat_of(player))

    for stored in within_budget(open_matches.recent(player)):
        if other in stored.match.players and stored.match.phase is not Phase.FINISHED:
            _change(stored, rule)


def withdraw(player: str) -> None:
    """Resign the player's open matches, and cancel their invites and their search."""
    for stored in within_budget(open_matches.recent(player)):
        _change(stored, lambda match: _resigned(match, player))


def forget(player: str) -> None:
    """Withdraw the player, and leave them in no match and no score. Each place goes when done."""
    for place, found in within_budget(_places(player)):
        item = found.even_expired(MatchItem.key(place.match))
        if stored := repository.follow(item):
            _change(stored, lambda match: seating.rename(_resigned(match, player), player, ""))
        elif item:
            # An expired match still holds names, and a deletion cannot wait for TTL.
            store.try_write(store.delete(item.primary_key))
        store.try_write(store.delete(place.primary_key))
    records.forget(player)


def views(player: str, after: str = "") -> Iterator[tuple[str, MatchView]]:
    """The player's view of each of their matches, with the place from which to go on after it."""
    for place, found in _places(player, after):
        stored = repository.load(place.match, found)
        if seen := broadcast.change_and_broadcast(stored) if stored else None:
            yield place.match, broadcast.view(seen.match, seen.match.seat_of(player), seen.now)


def _resigned(match: Match, player: str) -> Match:
    return moves.resign(match, match.seat_of(player))


def _change(stored: StoredMatch, rule: Callable[[Match], Match]) -> Changed | None:
    return broadcast.change_and_broadcast(stored, lambda match, _: Step(rule(match)))


def _places(player: str, after: str = "") -> Iterator[tuple[MatchPointer, ReadItems]]:
    within = MatchPointer.key(player)
    places = store.query(within, after=after or None, batch=BATCH, even_expired=True)
    while batch := list(islice(places, BATCH)):
        found = store.read(*(MatchItem.key(place.match) for place in batch))
        yield from ((place, found) for place in batch)
