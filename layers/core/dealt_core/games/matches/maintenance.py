"""Changes to matches that follow from a player's account. All are safe to repeat."""

from collections.abc import Callable, Iterator

from dealt_core.games.matches import broadcast, repository
from dealt_core.games.matches.changes import Changed, Step
from dealt_core.games.matches.items import MatchItem, MatchPlace
from dealt_core.platform import store
from dealt_core.platform.store import Found
from dealt_core.platform.store.reads import MOST_KEYS
from dealt_rules.crapette import moves, seating
from dealt_rules.crapette.state import Match
from dealt_rules.crapette.view import MatchView


def rename(player: str, name: str) -> None:
    _change_all(player, lambda match: seating.rename(match, player, name))


def withdraw(player: str) -> None:
    """Resign the player's open matches, and cancel their invites and their search."""
    _change_all(player, lambda match: _resigned(match, player))


def forget(player: str) -> None:
    """Withdraw the player, and leave their name in no match."""
    _change_all(player, lambda match: seating.rename(_resigned(match, player), player, ""))
    for match_id, found in _matches_of(player):
        # An expired match still holds names, and a deletion cannot wait for TTL.
        if (item := found.even_expired(MatchItem.key(match_id))) and item.expired:
            store.try_write(store.delete(item.primary_key))


def export(player: str) -> list[MatchView]:
    """The player's view of each of their matches."""
    return [
        broadcast.view(seen.match, seen.match.seat_of(player), seen.now)
        for seen in _change_all(player, lambda match: match)
    ]


def _resigned(match: Match, player: str) -> Match:
    return moves.resign(match, match.seat_of(player))


def _change_all(player: str, rule: Callable[[Match], Match]) -> list[Changed]:
    loaded = (repository.load(match_id, found) for match_id, found in _matches_of(player))
    changes = (
        broadcast.change_and_broadcast(k, lambda match, _: Step(rule(match))) for k in loaded if k
    )
    return [changed for changed in changes if changed]


def _matches_of(player: str) -> Iterator[tuple[str, Found]]:
    match_ids = [place.match for place in store.query(MatchPlace.key(player), even_expired=True)]
    for start in range(0, len(match_ids), MOST_KEYS):
        batch = match_ids[start : start + MOST_KEYS]
        found = store.read(*map(MatchItem.key, batch))
        yield from ((match_id, found) for match_id in batch)
