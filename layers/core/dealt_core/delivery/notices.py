"""A player's inbox. A stored notice holds ids alone, so it keeps no name and no dare.

A new kind needs only its member of `NoticeKind` or `MatchNoticeKind`, and its line under
`[notices]` in any catalogue.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import ClassVar

from pynamodb.attributes import BooleanAttribute, NumberAttribute, UnicodeAttribute

from dealt_core.delivery.match_notices import MatchNoticeKind
from dealt_core.platform import store
from dealt_core.platform.store import Key, RawItem, Upgrades
from dealt_core.players.profiles import PlayerItem, Profile, partition
from dealt_rules.dealt.events import NoticeKind

KEPT = timedelta(days=90)


@dataclass(frozen=True, slots=True)
class Notice:
    id: str
    kind: NoticeKind
    table: str
    card: str | None
    actor: str | None
    stolen: str | None
    at: datetime
    read: bool
    table_name: str | None
    text: str


@dataclass(frozen=True, slots=True)
class MatchNotice:
    id: str
    kind: MatchNoticeKind
    match: str
    actor: str | None
    at: datetime
    read: bool
    text: str


def _from_format_2(raw: RawItem) -> RawItem:
    """Four kinds were stored as a `topic` beside another kind."""
    rest = {name: value for name, value in raw.items() if name != "topic"}
    return rest | {"about": raw.get("topic", raw["about"])}


class NoticeItem(PlayerItem, discriminator="notice"):
    UPGRADES: ClassVar[Upgrades] = {2: _from_format_2}

    about = UnicodeAttribute()  # its kind
    table = UnicodeAttribute(null=True)
    match = UnicodeAttribute(null=True)  # in place of a table
    card = UnicodeAttribute(null=True)
    actor = UnicodeAttribute(null=True)
    stolen = UnicodeAttribute(null=True)
    at = NumberAttribute()
    mailed = BooleanAttribute(null=True)  # its summary, or a card mail that holds it, has gone

    @staticmethod
    def key(player: str, notice: str = "") -> "Key[NoticeItem]":
        return Key(NoticeItem, partition(player), f"NOTICE#{notice}")

    @property
    def id(self) -> str:
        return self.sk.removeprefix(NoticeItem.key("").sk)

    @property
    def known(self) -> bool:
        """False for a kind that a later release added, which is skipped."""
        if self.match:
            return self.about in list(MatchNoticeKind)
        return bool(self.table) and self.about in list(NoticeKind)

    def marking_mailed(self) -> store.Write:
        mark = NoticeItem.mailed.set(True)
        return store.update(self.primary_key, mark, only_if=NoticeItem.pk.exists())

    def may_disturb(self, reader: Profile) -> bool:
        """Whether it is pushed or mailed, as well as kept."""
        return self.table not in (reader.muted or ()) and self.actor not in (reader.blocks or ())
