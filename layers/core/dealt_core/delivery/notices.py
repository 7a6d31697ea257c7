"""A player's inbox. A notice holds ids alone, so it keeps no name and no dare."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from pynamodb.attributes import BooleanAttribute, NumberAttribute, UnicodeAttribute

from dealt_core.platform import clock
from dealt_core.platform.store import Key
from dealt_core.players.profiles import PlayerItem, partition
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


class NoticeItem(PlayerItem, discriminator="notice"):
    about = UnicodeAttribute()
    table = UnicodeAttribute()
    card = UnicodeAttribute(null=True)
    actor = UnicodeAttribute(null=True)
    stolen = UnicodeAttribute(null=True)
    at = NumberAttribute()
    mailed = BooleanAttribute(null=True)  # of an `ended` notice: its summary has been sent

    @staticmethod
    def key(player: str, notice: str = "") -> "Key[NoticeItem]":
        return Key(NoticeItem, partition(player), f"NOTICE#{notice}")

    def view(self) -> Notice:
        return Notice(
            id=self.sk.removeprefix(NoticeItem.key("").sk),
            kind=NoticeKind(self.about),
            table=self.table,
            card=self.card,
            actor=self.actor,
            stolen=self.stolen,
            at=clock.from_epoch(self.at),
            read=False,
        )
