"""The cap on a player's open matches, and finding them without reading all that are past."""

from dataclasses import dataclass
from itertools import islice

from dealt_core import chance, clock
from dealt_core.games.matches import repository
from dealt_core.games.matches.items import MatchItem, MatchPointer, OpenMatches
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import ReadItems, Write
from dealt_core.texts import Text
from dealt_rules.crapette import moves
from dealt_rules.crapette.state import Match, Opponent, Phase
from dealt_rules.crapette.timing import settle

MOST_OPEN = 50
LATEST = 50


@dataclass(frozen=True)
class Entry:
    writes: list[Write]
    gave_way: Match | None = None


def entering(player: str, match_id: str, found: ReadItems) -> Entry:
    """Count one more. The list keeps finished matches too, and is weeded only when it is full."""
    key = OpenMatches.key(player)
    before = found.get(key)
    ids = list(before.matches) if before else []
    writes: list[Write] = []
    gave_way = None
    if len(ids) >= MOST_OPEN:
        still_open = _still_open(ids)
        if len(still_open) >= MOST_OPEN:
            # A bot waits for good, so without this its matches would fill the list.
            bots = (i for i, (_, match) in still_open.items() if match.opponent is Opponent.BOT)
            if (oldest := next(bots, None)) is None:
                raise Problem("too_many", detail=Text("matches.too_many_open", most=MOST_OPEN))
            stored, match = still_open.pop(oldest)
            gave_way, writes = stored.saving(moves.walk_out(match, 0))
        ids = list(still_open)
    revision, ttl = before.revision if before else 0, clock.epoch(clock.now() + repository.KEPT)
    after = key.new(matches=[*ids, match_id], revision=revision + 1, ttl=ttl)
    as_read = (OpenMatches.revision == revision) if before else store.vacant()
    return Entry([*writes, store.put(after, as_read)], gave_way)


def recent(player: str, found: ReadItems | None = None) -> list[StoredMatch]:
    """All that are open, and the latest of the rest: an offered rematch is among those."""
    key = OpenMatches.key(player)
    counted = (found or store.read(key)).get(key)
    places = islice(store.query(MatchPointer.key(player), newest_first=True, batch=LATEST), LATEST)
    ids = {*(counted.matches if counted else ()), *(place.match for place in places)}
    loaded = {stored.match.id: stored for stored in _load(sorted(ids)).values()}
    return [loaded[match_id] for match_id in sorted(loaded, reverse=True)]


def _still_open(ids: list[str]) -> dict[str, tuple[StoredMatch, Match]]:
    now, rng = clock.millis(), chance.rng()
    settled = {i: (stored, settle(stored.match, now, rng)) for i, stored in _load(ids).items()}
    return {i: pair for i, pair in settled.items() if pair[1].phase is not Phase.FINISHED}


def _load(ids: list[str]) -> dict[str, StoredMatch]:
    found = store.read(*map(MatchItem.key, ids))
    moved = (item.moved_to for i in ids if (item := found.get(MatchItem.key(i))) and item.moved_to)
    found = found.fetch(*map(MatchItem.key, moved))
    return {i: stored for i in ids if (stored := repository.load(i, found))}
