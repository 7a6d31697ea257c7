"""The operator's log, and each player's own part of it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import clock
from dealt_core.platform import store
from dealt_core.platform.store import Item, Key
from dealt_core.platform.time_budget import within_budget
from dealt_core.players.profiles import PlayerItem, partition

KEPT = timedelta(days=365)
MOST_EXPORTED = 1000


class LogEntry(Item, discriminator="log_entry"):
    """It holds no player's words or name. Only moderators write here, so one partition will do."""

    at = NumberAttribute()
    who = UnicodeAttribute()
    action = UnicodeAttribute()
    about = UnicodeAttribute(default="")
    player = UnicodeAttribute(null=True)  # until they delete their account

    @staticmethod
    def key(entry: str = "") -> "Key[LogEntry]":
        return Key(LogEntry, "OPERATOR", f"LOG#{entry}")

    @property
    def id(self) -> str:
        return self.sk.removeprefix(LogEntry.key().sk)


class Measure(PlayerItem, discriminator="measure"):
    """What the log's entry of the same id did to this player, and the reason given to them."""

    at = NumberAttribute()
    action = UnicodeAttribute()
    reason = UnicodeAttribute(null=True)
    until = NumberAttribute(null=True)

    @staticmethod
    def key(player: str, entry: str = "") -> "Key[Measure]":
        return Key(Measure, partition(player), f"MEASURE#{entry}")

    @property
    def id(self) -> str:
        return self.sk.removeprefix(Measure.key("").sk)


@dataclass(frozen=True, slots=True)
class ExportedMeasure:
    at: datetime
    action: str
    reason: str | None
    until: datetime | None


def measures_on(player: str) -> list[ExportedMeasure]:
    """Newest first, and without the moderator's name."""
    newest = islice(store.query(Measure.key(player), newest_first=True), MOST_EXPORTED)
    return [
        ExportedMeasure(
            clock.from_epoch(one.at),
            one.action,
            one.reason,
            clock.from_epoch(one.until) if one.until else None,
        )
        for one in newest
    ]


def forget(player: str) -> None:
    """The log goes on saying who did what, but no longer to whom."""
    for measure in within_budget(store.query(Measure.key(player), even_expired=True)):
        entry = LogEntry.key(measure.id)
        store.try_write(store.update(entry, LogEntry.player.remove(), only_if=LogEntry.pk.exists()))
        store.try_write(store.delete(measure.primary_key))
