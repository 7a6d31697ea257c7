"""Counting a finished match in its players' records, once, from the outbox."""

from dealt_core import clock
from dealt_core.games.matches import repository
from dealt_core.games.matches.items import MatchPointer, MatchWon
from dealt_core.games.matches.records import RIVALS_KEPT, MatchTotals, Rivalry
from dealt_core.platform import store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store import ReadItems, Write
from dealt_core.players import profiles
from dealt_core.players.profiles import Profile
from dealt_rules.crapette.state import Match, Opponent, Seat


def count(job: MatchWon) -> None:
    stored = repository.load(job.match)
    if stored:
        retry_on_conflict(lambda: store.write(*_counting(stored.match)))


def _counting(match: Match) -> list[Write]:
    assert match.winner is not None, "the job is written with the result"
    winner, loser = match.seats[match.winner], match.seats[1 - match.winner]
    found = _read(match)
    people = [seat for seat in (winner, loser) if _counts(seat, match, found)]
    records = {
        seat.player: found.get(key := MatchTotals.key(seat.player)) or key.new() for seat in people
    }
    if len(people) == 2:
        _rate(records[winner.player], records[loser.player])
    writes = []
    for seat in people:
        won, record = seat is winner, records[seat.player]
        other = loser if won else winner
        if not other.level:
            record.won, record.lost = record.won + won, record.lost + (not won)
        if won and match.took is not None:
            level, time = str(other.level), [match.took, clock.epoch()]
            record.best = record.best | {level: min(time, record.best.get(level, time))}
        read_at, record.revision = record.revision, record.revision + 1
        pointer = MatchPointer.key(seat.player, match.id)
        uncounted = MatchPointer.pk.exists() & MatchPointer.counted.does_not_exist()
        writes += [
            store.put(record, (MatchTotals.revision == read_at) if read_at else store.vacant()),
            store.update(pointer, MatchPointer.counted.set(True), only_if=uncounted),
            profiles.still_active(seat.player),
        ]
        if other.level or other in people:  # nothing may name a player who is being deleted
            writes.append(_scoring(seat, other, match, found, won=won))
    return writes


def _read(match: Match) -> ReadItems:
    keys = (
        key
        for seat, other in (match.seats, match.seats[::-1])
        if not seat.level
        for key in (
            Profile.key(seat.player),
            MatchTotals.key(seat.player),
            Rivalry.key(seat.player, other.player),
            MatchPointer.key(seat.player, match.id),
        )
    )
    return store.read(*keys)


def _counts(seat: Seat, match: Match, found: ReadItems) -> bool:
    if seat.level:
        return False
    profile = found.get(Profile.key(seat.player))
    pointer = found.get(MatchPointer.key(seat.player, match.id))
    return bool(profile and profile.active and pointer and not pointer.counted)


def _scoring(seat: Seat, other: Seat, match: Match, found: ReadItems, *, won: bool) -> Write:
    key = Rivalry.key(seat.player, other.player)
    before = found.get(key)
    after = key.new(
        won=(before.won if before else 0) + won,
        lost=(before.lost if before else 0) + (not won),
        friends=match.opponent is Opponent.FRIEND or (before and before.friends) or None,
        last_match=seat.knows_as or match.id,
        ttl=clock.epoch(clock.now() + RIVALS_KEPT),
    )
    return store.put(after, (Rivalry.last_match == before.last_match) if before else store.vacant())


def _rate(winner: MatchTotals, loser: MatchTotals) -> None:
    from openskill.models import PlackettLuce  # no other job needs it

    model = PlackettLuce()
    before = [[model.rating(mu=record.mu, sigma=record.sigma)] for record in (winner, loser)]
    for record, (rating,) in zip((winner, loser), model.rate(before), strict=True):
        record.mu, record.sigma = round(rating.mu, 4), round(rating.sigma, 4)
