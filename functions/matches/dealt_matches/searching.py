"""Opening a search for a stranger (C18, C21)."""

from dealt_core import chance, clock
from dealt_core.games.matches import maintenance, records, repository
from dealt_core.games.matches.items import MatchItem, Search
from dealt_core.games.matches.records import MatchTotals
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision
from dealt_core.platform import store
from dealt_core.platform.store import Item, Key, Write
from dealt_matches.common import as_seat, opening
from dealt_rules.crapette import consent, seating
from dealt_rules.crapette.state import SECOND
from dealt_rules.crapette.timing import settle

REMEMBERED_SECONDS = 24 * 3600  # a player's no-shows, from their last search


def keys(player: str) -> list[Key[Item]]:
    return [Search.key(player), MatchTotals.key(player)]


def search(caller: Caller, match_id: str) -> Decision:
    """Asking again while a search is open prolongs that one, or a player could be paired twice."""
    key, now = Search.key(caller.id), clock.millis()
    latest = caller.found.get(key)
    no_shows, held_until = (int(latest.no_shows), int(latest.held_until)) if latest else (0, 0)
    writes: list[Write] = []
    left = None
    found = caller.found.fetch(MatchItem.key(latest.match)) if latest else None
    if latest and (stored := repository.load(latest.match, found)):
        last = settle(stored.match, now, chance.rng())
        if last.searching:
            last, writes = stored.saving(seating.search_anew(last, now))
            return Decision(*writes, result=last.id)
        if last.just_paired:
            last = consent.decline(last, last.seat_of(caller.id))
        last, writes = stored.saving(last)
        left = last if writes else None
        if (last.began or 0) < now - REMEMBERED_SECONDS * SECOND:
            no_shows = 0
        elif (counted := consent.no_shows_after(last, caller.id, no_shows)) != no_shows:
            no_shows, held_until = counted, now + consent.wait_after(counted)
    ttl = clock.epoch(clock.now() + repository.KEPT)
    mark = key.new(match=match_id, no_shows=no_shows, held_until=held_until, ttl=ttl)
    writes.append(store.put(mark, (Search.match == latest.match) if latest else store.vacant()))
    match = seating.search(match_id, as_seat(caller), now, held_until=held_until)
    match = maintenance.named(match, caller.id, caller.profile.name)
    rating = records.strength(caller.found.get(MatchTotals.key(caller.id)))
    return opening(caller, match, *writes, repository.queueing(match, rating), changed=left)
