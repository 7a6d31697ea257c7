"""What a player's matches add up to: the score against each rival, best times, and a rating."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from pynamodb.attributes import BooleanAttribute, NumberAttribute, UnicodeAttribute

from dealt_core import clock
from dealt_core.platform import store
from dealt_core.platform.store import Item, JsonAttribute, Key, ReadItems
from dealt_core.platform.time_budget import within_budget
from dealt_core.players.profiles import PlayerItem, partition
from dealt_rules.crapette.bots import SKILLS, seat

RIVALS_KEPT = timedelta(days=365)  # from their last match
NEWCOMER = 1000
POINTS = 40  # of the rating, for each unit of OpenSkill's mu


class MatchTotals(PlayerItem, discriminator="race_record"):
    revision = NumberAttribute(default=0)
    won = NumberAttribute(default=0)  # against people, as is the rating
    lost = NumberAttribute(default=0)
    mu = NumberAttribute(null=True)
    sigma = NumberAttribute(null=True)
    best = JsonAttribute(default=dict)  # by a bot's level, or 0 for people: milliseconds, and when

    @staticmethod
    def key(player: str) -> "Key[MatchTotals]":
        return Key(MatchTotals, partition(player), "RACES")

    @property
    def rating(self) -> int | None:
        return None if self.mu is None else round(self.mu * POINTS)


class Rivalry(PlayerItem, discriminator="rivalry"):
    """Each of two people has one about the other, so a deletion finds both."""

    won = NumberAttribute(default=0)
    lost = NumberAttribute(default=0)
    last_match = UnicodeAttribute()
    friends = BooleanAttribute(null=True)  # they have played as friends, and not only as strangers

    @staticmethod
    def key(player: str, rival: str = "") -> "Key[Rivalry]":
        return Key(Rivalry, partition(player), f"RIVAL#{rival}")

    @property
    def rival(self) -> str:
        return self.sk.removeprefix("RIVAL#")


@dataclass(frozen=True)
class MatchScore:
    """Your wins and losses against one player or bot. It is kept a year from your last match."""

    player: str
    won: int
    lost: int
    last_match: str | None


@dataclass(frozen=True)
class BotScore:
    level: int
    won: int
    lost: int


@dataclass(frozen=True)
class BestTime:
    """Your quickest win against a bot of one level, or with a null level against a person."""

    level: int | None
    ms: int
    at: datetime


@dataclass(frozen=True)
class MatchRecord:
    """Only matches that started and had a winner count. `won` and `lost` are against people."""

    won: int
    lost: int
    rating: int | None
    bots: list[BotScore]
    best_times: list[BestTime]


def keys(player: str) -> list[Key[Item]]:
    """What `record_of` needs."""
    return [MatchTotals.key(player), *(Rivalry.key(player, seat(n).player) for n in SKILLS)]


def record_of(player: str, found: ReadItems | None = None) -> MatchRecord:
    found = found or store.read(*keys(player))
    record = found.get(MatchTotals.key(player)) or MatchTotals.key(player).new()
    bots = {level: score(player, seat(level).player, found) for level in SKILLS}
    return MatchRecord(
        won=int(record.won),
        lost=int(record.lost),
        rating=record.rating,
        bots=[BotScore(level, each.won, each.lost) for level, each in bots.items()],
        best_times=[
            BestTime(int(level) or None, ms, clock.from_epoch(at))
            for level, (ms, at) in sorted(record.best.items())
        ],
    )


def score(player: str, rival: str, found: ReadItems) -> MatchScore:
    rivalry = found.get(Rivalry.key(player, rival))
    return _score(rivalry) if rivalry else MatchScore(rival, 0, 0, None)


def scores(player: str, after: str = "") -> Iterator[tuple[str, MatchScore]]:
    """Each with the place from which to go on after it."""
    rivalries = store.query(Rivalry.key(player), after=after or None, batch=100)
    return ((rivalry.rival, _score(rivalry)) for rivalry in rivalries)


def strength(record: MatchTotals | None) -> int:
    rating = record.rating if record else None
    return NEWCOMER if rating is None else rating


def forget(player: str) -> None:
    """Take a deleted player out of their rivals' scores."""
    for rivalry in within_budget(store.query(Rivalry.key(player), batch=100, even_expired=True)):
        theirs = Rivalry.key(rivalry.rival, player)
        store.try_write(store.delete(theirs), store.delete(rivalry.primary_key))


def _score(rivalry: Rivalry) -> MatchScore:
    return MatchScore(rivalry.rival, int(rivalry.won), int(rivalry.lost), rivalry.last_match)
