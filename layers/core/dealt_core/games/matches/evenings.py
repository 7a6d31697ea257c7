"""An evening: the matches that follow each other under one link.

Its watchers, its line and its wins travel in the latest match, so that a play finds them there.
No process moves it on: whoever looks at a finished match after its `next_at` seats the next two.
"""

from collections.abc import Iterable
from dataclasses import replace

from dealt_core import chance, clock
from dealt_core.games.matches import repository
from dealt_core.games.matches.changes import Changed
from dealt_core.games.matches.items import Attendance, EveningItem, MatchItem
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.platform import store
from dealt_core.platform.logs import logger
from dealt_core.platform.retries import RetryableError, retry_on_conflict
from dealt_core.platform.store import ReadItems, Write
from dealt_core.players.profiles import Profile
from dealt_rules.crapette import evening, line
from dealt_rules.crapette.evening import Person
from dealt_rules.crapette.state import Match
from dealt_rules.crapette.timing import settle


def latest(stored: StoredMatch, found: ReadItems | None = None) -> StoredMatch:
    """The match that its evening has come to. It has a successor only if that began another."""
    match = stored.match
    if not match.successor or not match.evening:
        return stored
    key = EveningItem.key(match.evening)
    pointer = (found.fetch(key) if found else store.read(key)).get(key)
    # The two were not read at one moment, so the pointer may be behind.
    later = pointer.latest if pointer and pointer.latest != match.id else match.successor
    after = repository.load(later, found)
    if after is None or after.match.evening != match.evening:
        return stored
    return latest(after) if after.match.successor else after


def profiles_of(match: Match, found: ReadItems) -> list[Profile]:
    """Of those at the match who can still play."""
    keys = [Profile.key(s.player) for s in match.seats if not s.level]
    keys += [Profile.key(watcher.player) for watcher in match.watchers]
    profiles = map(found.fetch(*keys).get, keys)
    return [profile for profile in profiles if profile and profile.active]


def people(profiles: Iterable[Profile]) -> dict[str, Person]:
    from dealt_core.players import moderation  # no frame but this one needs the filter

    return {p.player: Person(moderation.mask(p.name), p.locale, p.avoids) for p in profiles}


def following(old: Match, new: Match, profiles: Iterable[Profile]) -> list[Write]:
    """To commit with both matches. No block, ban or new name can slip between the two."""
    writes = [profile.unchanged() for profile in profiles if profile.player in new.everyone]
    if not new.follows:
        return writes
    ttl = clock.epoch(clock.now() + repository.KEPT)
    writes.append(store.put(EveningItem.key(new.follows).new(latest=new.id, ttl=ttl)))
    if old.winner is not None and (winner := old.players[old.winner]) in new.everyone:
        key = Attendance.key(winner, new.follows)
        writes.append(store.put(key.new(wins=line.wins(old)[winner], ttl=ttl)))
    return writes


def move_on(looked_at: Changed) -> Changed:
    """Seat the next two if it is time. The caller tells everyone, of both matches."""
    match_id, next_at = looked_at.match.id, looked_at.match.next_at
    if next_at is None or next_at > looked_at.now:
        return looked_at

    def attempt() -> Changed:
        found, now, rng = store.read(MatchItem.key(match_id)), clock.millis(), chance.rng()
        stored = repository.load(match_id, found)
        if stored is None:
            return looked_at
        old, new = settle(stored.match, now, rng), None
        profiles = profiles_of(old, found)
        if old.next_at is not None and old.next_at <= now:
            old, new = evening.seat_the_next(old, chance.new_dated_id(), people(profiles), now, rng)
        old, writes = stored.saving(settle(old, now, rng))
        if new:
            new, creating = repository.creating(new)
            writes += [*creating, *following(old, new, profiles)]
        store.write(*writes)
        return replace(looked_at, match=old, now=now, news=True, opened=new)

    try:
        return retry_on_conflict(attempt, seconds=3)
    except RetryableError:
        logger.warning("the next match is left for the next look", match=match_id)
        return looked_at
