"""Codes that carry an account to another browser or app: one use, ten minutes, 100 random bits."""

import unicodedata
from datetime import timedelta

from pynamodb.attributes import UnicodeAttribute

from dealt_core import chance, clock
from dealt_core.platform import store
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players.profiles import PlayerItem, partition

LASTS = timedelta(minutes=10)
GROUPS, GROUP = 4, 5

_MISTAKEN = str.maketrans("oil", "011", "- ")


class LinkCode(Item, discriminator="link_code"):
    owner = UnicodeAttribute()
    token = UnicodeAttribute()  # the digest of the token that asked: the code ends with it

    @staticmethod
    def key(digest: str) -> "Key[LinkCode]":
        return Key(LinkCode, f"LINK#{digest}", "LINK")


class OwnLinkCode(PlayerItem, discriminator="own_link_code"):
    """Lets a deletion find the code, whose own key names no player."""

    @staticmethod
    def key(player: str, digest: str = "") -> "Key[OwnLinkCode]":
        return Key(OwnLinkCode, partition(player), f"LINK#{digest}")


def draw() -> str:
    return "-".join(chance.new_id(GROUP) for _ in range(GROUPS)).upper()


def keeping(code: str, *, player: str, token: str) -> list[Write]:
    digest, ttl = _digest(code), clock.epoch(clock.now() + LASTS)
    items = (
        LinkCode.key(digest).new(owner=player, token=token, ttl=ttl),
        OwnLinkCode.key(player, digest).new(ttl=ttl),
    )
    return [store.put(item) for item in items]


def key_of(typed: str) -> Key[LinkCode]:
    """`typed` is the code in any case and spacing, or the whole link."""
    return LinkCode.key(_digest(typed.strip().rstrip("/").rpartition("/")[2]))


def end_all(player: str) -> None:
    for own in store.query(OwnLinkCode.key(player), even_expired=True):
        code = LinkCode.key(own.sk.removeprefix(OwnLinkCode.key("").sk))
        store.try_write(store.delete(code), store.delete(own.primary_key))


def _digest(code: str) -> str:
    return chance.digest(unicodedata.normalize("NFKC", code).lower().translate(_MISTAKEN))
