"""A match from its item, and back."""

from dataclasses import dataclass, replace
from datetime import timedelta

from dealt_core import chance, clock
from dealt_core.games.matches import news, packing, quick_play
from dealt_core.games.matches.items import MatchItem, MatchPointer, MatchWon, Queued
from dealt_core.platform import outbox, stats, store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import ReadItems, Write
from dealt_core.texts import Text
from dealt_rules.crapette import presence
from dealt_rules.crapette.cards import DECK
from dealt_rules.crapette.state import Match

KEPT = timedelta(days=30)
# TTL can be days late, and a deletion must be able to find a match for as long as it is there.
POINTER_OUTLASTS = timedelta(days=7)

DATE_LENGTH, ID_LENGTH = 7, 16  # of `chance.new_dated_id`
STAMP_LENGTH = 4
STAMPS_KEPT = 4


@dataclass(frozen=True)
class StoredMatch:
    """A match as the store holds it: not yet settled."""

    match: Match
    ttl: int
    stamps: str = ""

    @classmethod
    def of(cls, item: MatchItem) -> "StoredMatch":
        match = packing.unpack(item.id, int(item.version), item.state, item.names)
        return cls(quick_play.caught_up(match, item), int(item.ttl), item.stamps or "")

    def stamped(self, stamp: str) -> bool:
        starts = range(0, len(self.stamps), STAMP_LENGTH)
        return any(self.stamps.startswith(stamp, start) for start in starts)

    def saving(self, after: Match, stamp: str = "") -> tuple[Match, list[Write]]:
        """The match with its next version, and the writes that store it if nothing came between."""
        if after == self.match:
            return after, []
        if presence.without_frames(after) == presence.without_frames(self.match):
            return after, [self.replacing(item_of(after, self.ttl, self.stamps))]
        after = replace(after, version=after.version + 1)
        stamps = (stamp + self.stamps)[: STAMP_LENGTH * STAMPS_KEPT]
        writes = [self.replacing(item_of(after, self.ttl, stamps))]
        writes += [*_pointers(after, self.ttl, self.match), *news.of_change(self.match, after)]
        if len(after.seats) > len(self.match.seats):
            writes.append(stats.counting("matches"))
        if self.match.searching and not after.searching:
            writes.append(store.delete(Queued.key(after.id)))
        if after.started and after.winner is not None and self.match.winner is None:
            writes.append(outbox.enqueue(MatchItem.key(after.id).pk, "result", MatchWon(after.id)))
        return after, writes

    def replacing(self, item: MatchItem) -> Write:
        return store.put(item, quick_play.unchanged(self.match))


def creating(match: Match) -> tuple[Match, list[Write]]:
    match, ttl = replace(match, version=1), clock.epoch(clock.now() + KEPT)
    writes = [store.put(item_of(match, ttl), store.vacant()), *_pointers(match, ttl)]
    if len(match.seats) == 2:
        writes.append(stats.counting("matches"))
    return match, writes


def queueing(search: Match, rating: int) -> Write:
    held, ttl = search.held_until or 0, clock.epoch(clock.now() + KEPT)
    return store.put(Queued.key(search.id).new(rating=rating, held_until=held, ttl=ttl))


def item_of(match: Match, ttl: int, stamps: str = "") -> MatchItem:
    held = (seat.layout.cards for seat in match.seats)
    cards = [card for heap in (*match.piles, *held) for card in heap]
    assert len(match.seats) < 2 or len(cards) == len(set(cards)) == len(DECK), "C16"
    return MatchItem.key(match.id).new(
        version=match.version,
        state=packing.pack(match),
        names=[seat.name for seat in match.seats],
        stamps=stamps or None,
        ttl=ttl,
        **quick_play.attributes(match),
    )


def load(match_id: str, found: ReadItems | None = None) -> StoredMatch | None:
    """`found` saves the read, if it was asked for the match's key."""
    key = MatchItem.key(match_id)
    found = found.fetch(key) if found else store.read(key)
    return follow(found.get(key), found)


def missing(match_id: str) -> Problem:
    """An id holds its date, so one that is too old can be told from one that is wrong."""
    oldest = chance.sortable(clock.epoch(clock.now() - KEPT) + 1, DATE_LENGTH)
    expired = len(match_id) == ID_LENGTH and match_id[:DATE_LENGTH] < oldest
    return Problem("not_found", detail=Text("matches.expired", days=KEPT.days) if expired else None)


def follow(item: MatchItem | None, found: ReadItems | None = None) -> StoredMatch | None:
    if item is None or item.expired:
        return None
    return load(item.moved_to, found) if item.moved_to else StoredMatch.of(item)


def _pointers(match: Match, ttl: int, before: Match | None = None) -> list[Write]:
    """One for each person who has come to the match, or has gone from watching it to a seat."""
    until, known = ttl + int(POINTER_OUTLASTS.total_seconds()), _roles(before) if before else {}
    return [
        store.put(MatchPointer.key(player, match.id).new(watching=watches or None, ttl=until))
        for player, watches in _roles(match).items()
        if known.get(player) != watches
    ]


def _roles(match: Match) -> dict[str, bool]:
    seated = {seat.player: False for seat in match.seats if not seat.level}
    return seated | {watcher.player: True for watcher in match.watchers}
