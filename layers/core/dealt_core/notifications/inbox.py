"""A player's inbox. A stored notice holds ids, so it keeps no player's name and no dare.

A new kind needs only its member of `NoticeKind`, `MatchNoticeKind` or `AccountNoticeKind`, and
its line under `[notices]` in any catalogue.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice, takewhile
from typing import ClassVar

from pynamodb.attributes import BooleanAttribute, NumberAttribute, UnicodeAttribute

from dealt_core.games.matches.news import MatchNoticeKind
from dealt_core.notifications.account_news import AccountNoticeKind
from dealt_core.platform import store
from dealt_core.platform.store import Key, RawItem, Upgrades, Write
from dealt_core.players.profiles import PlayerItem, partition
from dealt_rules.dealt.events import NoticeKind

KEPT = timedelta(days=90)
MOST_COUNTED = 500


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


@dataclass(frozen=True, slots=True)
class AccountNotice:
    id: str
    kind: AccountNoticeKind
    at: datetime
    read: bool
    text: str


AnyNotice = Notice | MatchNotice | AccountNotice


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
    table_name = UnicodeAttribute(null=True)  # for a removed player, who learns no later one
    sequel = UnicodeAttribute(null=True)  # that it invites to; formats 1 and 2 have none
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
        return self.about in list(NoticeKind if self.table else AccountNoticeKind)

    def marking_mailed(self) -> store.Write:
        mark = NoticeItem.mailed.set(True)
        return store.update(self.primary_key, mark, only_if=NoticeItem.pk.exists())

    @property
    def page(self) -> str:
        """Where the web client shows what it tells of."""
        if self.match:
            return f"/#/match/{self.match}"
        if not self.table or self.about in (NoticeKind.DECLINED, NoticeKind.REMOVED):
            return "/#/inbox"
        return f"/#/table/{self.table}/{self.card}" if self.card else f"/#/table/{self.table}"


class Bookmark(PlayerItem, discriminator="bookmark"):
    """How far a player has read. One mark serves the whole inbox, so moving it is one write."""

    up_to = UnicodeAttribute()

    @staticmethod
    def key(player: str) -> "Key[Bookmark]":
        return Key(Bookmark, partition(player), "BOOKMARK")


def is_read(notice: str, bookmark: Bookmark | None) -> bool:
    return bookmark is not None and notice <= bookmark.up_to


def unread(newest_first: Iterable[NoticeItem], bookmark: Bookmark | None) -> list[NoticeItem]:
    counted = islice(newest_first, MOST_COUNTED)
    return list(takewhile(lambda item: not is_read(item.id, bookmark), counted))


def reading(player: str, *, up_to: str) -> Write:
    """The mark only ever moves on, whichever phone is behind."""
    onwards = Bookmark.pk.does_not_exist() | (Bookmark.up_to < up_to)
    return store.put(Bookmark.key(player).new(up_to=up_to), onwards)
