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
from dealt_rules.crapette import moves, seating, watching
from dealt_rules.crapette.state import Match, Phase
from dealt_rules.crapette.view import MatchView

BATCH = 50
RIVALS_TOLD = 20  # of a deletion, on sockets that hold no seat


def named(match: Match, player: str, name: str) -> Match:
    """A match keeps names masked: a stranger can type its code, and no frame loads the filter."""
    here = player in match.everyone
    return seating.rename(match, player, moderation.mask(name)) if here else match


def rename(player: str, name: str) -> None:
    """Older matches keep the name that they were played under, as do those across a block."""
    found = store.read(Profile.key(player), OpenMatches.key(player))
    profile = found.get(Profile.key(player))
    for stored in within_budget(open_matches.recent(player, found)):
        if profile and profile.avoids.isdisjoint(stored.match.everyone):
            _change(stored, lambda match: named(match, player, name))


def block(player: str, other: str) -> None:
    """End what is open between the two. To the other it looks like a resignation or a refusal.

    If either is only watching, the match goes on without them.
    """

    def rule(match: Match) -> Match:
        profile = store.get(Profile.key(player))
        if profile is None or other not in profile.avoids or not _meet(match, player, other):
            return match
        if watcher := match.watcher(player) or match.watcher(other):
            return watching.leave(match, watcher.player)
        return moves.walk_out(match, match.seat_of(player))

    for stored in within_budget(open_matches.recent(player)):
        if _meet(stored.match, player, other):
            _change(stored, rule)


def withdraw(player: str) -> None:
    """Resign the player's open matches, and cancel their invites and their search."""
    for stored in within_budget(open_matches.recent(player)):
        _change(stored, lambda match: _withdrawn(match, player))


def forget(player: str) -> None:
    """Withdraw the player, and leave them in no match and no score. Each pointer goes when done."""
    last_with: dict[str, Changed] = {}  # by rival, the latest last
    for pointer, found in within_budget(_pointers(player)):
        item = found.even_expired(MatchItem.key(pointer.match))
        if stored := repository.follow(item):
            changed = _change(stored, lambda match: named(_withdrawn(match, player), player, ""))
            if changed and (rival := _rival(changed.match, player)):
                last_with.pop(rival, None)
                last_with[rival] = changed
        elif item:
            # An expired match still holds names, and a deletion cannot wait for TTL.
            store.try_write(store.delete(item.primary_key))
        store.try_write(store.delete(pointer.primary_key))
    records.forget(player)
    # A home screen shows the last result, and so the name, through a socket that holds no seat.
    for rival, changed in within_budget(list(last_with.items())[-RIVALS_TOLD:]):
        broadcast.tell_elsewhere(changed.match, changed.now, rival)


def views(player: str, after: str = "") -> Iterator[tuple[str, MatchView]]:
    """The player's view of each of their matches, with the mark from which to go on after it."""
    for pointer, found in _pointers(player, after):
        stored = repository.load(pointer.match, found)
        seen = broadcast.change_and_broadcast(stored) if stored else None
        if seen and player in seen.match.everyone:
            yield pointer.match, broadcast.view(seen.match, player, seen.now)


def _meet(match: Match, player: str, other: str) -> bool:
    both_play = player in match.players and other in match.players
    over = both_play and match.phase is Phase.FINISHED
    return player in match.everyone and other in match.everyone and not over


def _rival(match: Match, player: str) -> str | None:
    people = (s.player for s in match.seats if s.player != player and s.name and not s.level)
    return next(people, None) if player in match.players else None


def _withdrawn(match: Match, player: str) -> Match:
    match = watching.leave(match, player)
    return moves.resign(match, match.seat_of(player)) if player in match.players else match


def _change(stored: StoredMatch, rule: Callable[[Match], Match]) -> Changed | None:
    changed = broadcast.change_and_broadcast(stored, lambda match, _: Step(rule(match)))
    for watcher in stored.match.watchers:
        if changed and watcher.player not in changed.match.everyone:
            broadcast.dismiss(watcher, stored.match.id, "not_found")
    return changed


def _pointers(player: str, after: str = "") -> Iterator[tuple[MatchPointer, ReadItems]]:
    within = MatchPointer.key(player)
    pointers = store.query(within, after=after or None, batch=BATCH, even_expired=True)
    while batch := list(islice(pointers, BATCH)):
        found = store.read(*(MatchItem.key(pointer.match) for pointer in batch))
        yield from ((pointer, found) for pointer in batch)
