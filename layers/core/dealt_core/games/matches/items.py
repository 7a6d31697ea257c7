"""A match's item, and what points to it."""

from dataclasses import dataclass
from typing import Any, ClassVar

from pynamodb.attributes import Attribute, BooleanAttribute, NumberAttribute, UnicodeAttribute
from pynamodb.constants import MAP

from dealt_core import chance
from dealt_core.platform.outbox import Payload
from dealt_core.platform.store import Item, JsonAttribute, Key, StringListAttribute
from dealt_core.platform.store.item import RawItem, Upgrades
from dealt_core.players import moderation
from dealt_core.players.profiles import PlayerItem, partition

QUEUES = 8
# In a hand, where the cards have taken the letters and every byte counts: see `quick_play`.
WAIT, TILL = "0", "9"


class _TypedMap(Attribute[dict[str, Any]]):
    """A map left in DynamoDB's own JSON, since only expressions read it."""

    attr_type = MAP


def _from_format_2(raw: RawItem) -> RawItem:
    """A hand said when its seat was last heard, and every silence could last six seconds.

    Only a match between strangers masked its names.
    """
    if "names" in raw:
        raw = raw | {"names": {"L": [{"S": moderation.mask(n["S"])} for n in raw["names"]["L"]]}}
    if "hands" not in raw:
        return raw
    hands = {
        connection: {"M": {TILL: {"N": str(int(hand["M"]["heard"]["N"]) + 6000)}}}
        for connection, hand in raw["hands"]["M"].items()
        if "beats" in hand["M"]
    }
    return raw | {"hands": {"M": hands}}


class MatchItem(Item, discriminator="match"):
    UPGRADES: ClassVar[Upgrades] = {2: _from_format_2}

    version = NumberAttribute()
    state = JsonAttribute(null=True)
    names = StringListAttribute(null=True)  # outside the JSON, where a quote would take two bytes
    stamps = UnicodeAttribute(null=True)  # of the latest writes, so that a retry finds its own
    moved_to = UnicodeAttribute(null=True)  # all that is left of a search seated in another match

    # What a play needs to judge itself, there only while it may: see `quick_play`.
    round = NumberAttribute(null=True)
    due = NumberAttribute(null=True)
    leader = NumberAttribute(null=True)
    tops = _TypedMap(null=True)
    hands = _TypedMap(null=True)
    plays = StringListAttribute(null=True)  # those made since `state` was written

    @staticmethod
    def key(match: str) -> "Key[MatchItem]":
        return Key(MatchItem, f"MATCH#{match}", "MATCH")

    @property
    def id(self) -> str:
        return self.pk.removeprefix("MATCH#")


class MatchPointer(PlayerItem, discriminator="match_place"):
    """This match names the player."""

    counted = BooleanAttribute(null=True)  # its result is in the player's record
    watching = BooleanAttribute(null=True)

    @staticmethod
    def key(player: str, match: str = "") -> "Key[MatchPointer]":
        return Key(MatchPointer, partition(player), f"MATCH#{match}")

    @property
    def match(self) -> str:
        return self.sk.removeprefix("MATCH#")


class EveningItem(Item, discriminator="evening"):
    """Where an evening's link leads, once its first match has been followed by another."""

    latest = UnicodeAttribute()

    @staticmethod
    def key(evening: str) -> "Key[EveningItem]":
        return Key(EveningItem, MatchItem.key(evening).pk, "EVENING")


class Attendance(PlayerItem, discriminator="attendance"):
    """What an evening remembers of somebody who goes. Here it does not make each play dearer."""

    wins = NumberAttribute(default=0)
    sent_away = BooleanAttribute(null=True)

    @staticmethod
    def key(player: str, evening: str = "") -> "Key[Attendance]":
        return Key(Attendance, partition(player), f"EVENING#{evening}")

    @property
    def evening(self) -> str:
        return self.sk.removeprefix(Attendance.key("").sk)


class OpenMatches(PlayerItem, discriminator="open_matches"):
    """The matches that a player has opened or joined, oldest first: see `open_matches`."""

    matches = StringListAttribute()
    revision = NumberAttribute()

    @staticmethod
    def key(player: str) -> "Key[OpenMatches]":
        return Key(OpenMatches, partition(player), "OPEN_MATCHES")


class Search(PlayerItem, discriminator="search"):
    """A player's latest search for a stranger, so that they have one at a time."""

    match = UnicodeAttribute()
    no_shows = NumberAttribute(default=0)  # in a row, before that search
    held_until = NumberAttribute(default=0)

    @staticmethod
    def key(player: str) -> "Key[Search]":
        return Key(Search, partition(player), "SEARCH")


class Queued(Item, discriminator="queued"):
    """A search that waits. Its sort key is its match's id, so the oldest comes first."""

    rating = NumberAttribute(null=True)
    held_until = NumberAttribute(default=0)

    @staticmethod
    def key(match: str) -> "Key[Queued]":
        return Key(Queued, Queued.within(int(chance.digest(match), 16) % QUEUES).pk, match)

    @staticmethod
    def within(queue: int) -> "Key[Queued]":
        return Key(Queued, f"QUEUE#{queue}", "")


@dataclass(frozen=True)
class MatchWon(Payload):
    KIND = "match_won"

    match: str
