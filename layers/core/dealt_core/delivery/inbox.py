"""How far a player has read. One mark serves the whole inbox, so moving it is one write."""

from collections.abc import Iterable
from itertools import islice, takewhile

from pynamodb.attributes import UnicodeAttribute

from dealt_core.delivery.notices import NoticeItem
from dealt_core.platform import store
from dealt_core.platform.store import Key, Write
from dealt_core.players.profiles import PlayerItem, partition

MOST_COUNTED = 500


class Bookmark(PlayerItem, discriminator="bookmark"):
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
