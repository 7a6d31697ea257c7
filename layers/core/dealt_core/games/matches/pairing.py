"""Pairing strangers.

A search is written to one of several queues, and only then looks in all of them. So of two that
arrive at once, at least one sees the other. The one who finds moves to the other's match, in a
transaction on both, and leaves a forwarding address.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from dealt_core import chance, clock
from dealt_core.games.matches import records, repository
from dealt_core.games.matches.broadcast import change_and_broadcast
from dealt_core.games.matches.changes import Changed
from dealt_core.games.matches.items import QUEUES, MatchItem, MatchPointer, Queued
from dealt_core.games.matches.records import NEWCOMER, MatchTotals
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.platform import store
from dealt_core.platform.logs import logger
from dealt_core.platform.retries import RetryableError, retry_on_conflict
from dealt_core.platform.store import Write
from dealt_core.players import profiles
from dealt_core.players.profiles import Profile
from dealt_rules.crapette import seating
from dealt_rules.crapette.state import Match
from dealt_rules.crapette.timing import overdue

LOOKED_AT = 25  # searches in each queue
TRIED = 25  # of those, how many are read at a time


def look(search: Changed, *, id_known: bool = True) -> Changed:
    """Pair the match if it is a search and somebody else waits. The caller tells the players.

    `id_known` is whether its player has the search's id, which their views must then keep.
    """
    if not seating.may_be_paired(search.match, search.now):
        return search
    profile_key = Profile.key(search.match.seats[0].player)
    record_key = MatchTotals.key(search.match.seats[0].player)
    tried = False

    def attempt() -> Changed:
        nonlocal tried
        found = store.read(MatchItem.key(search.match.id), profile_key, record_key)
        mine, me = repository.load(search.match.id, found), found.get(profile_key)
        if mine is None or me is None or not me.active:
            return search
        if seating.may_be_paired(mine.match, clock.millis()):
            for host in _waiting(me, mine.match.id, records.strength(found.get(record_key))):
                tried = True
                match, writes = _moving(mine, host, id_known=id_known)
                store.write(*writes, me.unchanged())
                return replace(search, match=match, now=clock.millis(), news=True)
            if not id_known:
                # Somebody may have joined meanwhile, and no socket can have been told yet.
                mine = repository.load(search.match.id) or mine
        return replace(search, match=mine.match, now=clock.millis(), news=search.news or tried)

    try:
        return retry_on_conflict(attempt, seconds=3)
    except RetryableError:
        logger.warning("pairing is left for the next sync", match=search.match.id)
        return search


def _waiting(me: Profile, own: str, rating: int) -> Iterator[StoredMatch]:
    """Searches that `me` may join, best first. Those that have lapsed are closed on the way."""
    entries = _by_likeness(own, rating)
    for start in range(0, len(entries), TRIED):
        found = store.read(*map(MatchItem.key, entries[start : start + TRIED]))
        for match_id in entries[start : start + TRIED]:
            other = repository.load(match_id, found)
            if other is None or not other.match.searching:
                continue
            host = other.match.seats[0].player
            if overdue(other.match, clock.millis()):
                change_and_broadcast(other)
            elif other.match.seats[0].silent:
                continue
            elif host != me.player and host not in me.avoids and _active(host):
                yield other


def _by_likeness(own: str, rating: int) -> list[str]:
    """The other searches that are not being held: the closest in strength, then the oldest."""
    queues = (store.query(Queued.within(queue), batch=LOOKED_AT) for queue in range(QUEUES))
    now = clock.millis()
    gaps = (
        (abs((NEWCOMER if entry.rating is None else entry.rating) - rating), entry.sk)
        for queue in queues
        for entry in islice(queue, LOOKED_AT)
        if entry.sk != own and entry.held_until <= now
    )
    return [match_id for _, match_id in sorted(gaps)]


def _active(player: str) -> bool:
    """A ban or a deletion reaches the player's search a little later."""
    profile = store.get(Profile.key(player))
    return profile is not None and profile.active


def _moving(mine: StoredMatch, host: StoredMatch, *, id_known: bool) -> tuple[Match, list[Write]]:
    old = mine.match
    guest = replace(old.seats[0], knows_as=old.id if id_known else "")
    joined = seating.join(
        host.match, guest, avoids=frozenset(), now=clock.millis(), rng=chance.rng()
    )
    # Each client keeps the highest version that it has seen, of either match.
    match, writes = host.saving(replace(joined, version=max(joined.version, old.version)))
    forward = MatchItem.key(old.id).new(version=match.version, moved_to=match.id, ttl=host.ttl)
    return match, [
        *writes,
        mine.replacing(forward),
        store.delete(Queued.key(old.id)),
        store.delete(MatchPointer.key(guest.player, old.id)),
        profiles.still_active(host.match.seats[0].player),
    ]
