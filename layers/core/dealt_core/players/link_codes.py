"""Codes that carry an account to another browser or app: one use, 100 random bits."""

import unicodedata
from datetime import timedelta

from pynamodb.attributes import UnicodeAttribute

from dealt_core import chance, clock
from dealt_core.platform import store
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players import addresses
from dealt_core.players.profiles import PlayerItem, Profile, partition
from dealt_core.players.sessions import Token

LASTS = timedelta(minutes=10)
# As long as the day's limit on sign-in mail: when strangers have used that up, the last link holds.
MAILED_LASTS = timedelta(days=1)
GROUPS, GROUP = 4, 5

_MISTAKEN = str.maketrans("oil", "011", "- ")


class LinkCode(Item, discriminator="link_code"):
    owner = UnicodeAttribute()
    # The digest of the token that asked for it, or of the address that it was mailed to.
    token = UnicodeAttribute(null=True)
    mailed_to = UnicodeAttribute(null=True)

    @staticmethod
    def key(digest: str) -> "Key[LinkCode]":
        return Key(LinkCode, f"LINK#{digest}", "LINK")

    def stands_for(self, owner: Profile) -> bool:
        """It ends with that session, or when the address leaves the account."""
        if self.mailed_to:
            return self.mailed_to == addresses.digest(owner.email or "")
        return store.get(Token.key(self.owner, self.token)) is not None


class OwnLinkCode(PlayerItem, discriminator="own_link_code"):
    """Lets a deletion find the code, whose own key names no player."""

    @staticmethod
    def key(player: str, digest: str = "") -> "Key[OwnLinkCode]":
        return Key(OwnLinkCode, partition(player), f"LINK#{digest}")


def draw() -> str:
    return "-".join(chance.new_id(GROUP) for _ in range(GROUPS)).upper()


def url(code: str, base_url: str) -> str:
    """In the fragment, which no server, log or link scanner is sent."""
    return f"{base_url}/#/link/{code}"


def keeping(code: str, *, player: str, token: str) -> list[Write]:
    return _keeping(code, player, LASTS, token=token)


def keeping_mailed(code: str, *, player: str, email: str) -> list[Write]:
    return _keeping(code, player, MAILED_LASTS, mailed_to=addresses.digest(email))


def _keeping(code: str, player: str, lasts: timedelta, **rests_on: str) -> list[Write]:
    digest, ttl = _digest(code), clock.epoch(clock.now() + lasts)
    items = (
        LinkCode.key(digest).new(owner=player, ttl=ttl, **rests_on),
        OwnLinkCode.key(player, digest).new(ttl=ttl),
    )
    return [store.put(item) for item in items]


def spending(code: LinkCode) -> Write:
    return store.delete(code.primary_key, LinkCode.pk.exists())


def key_of(typed: str) -> Key[LinkCode]:
    """`typed` is the code in any case and spacing, or the whole link."""
    return LinkCode.key(_digest(typed.strip().rstrip("/").rpartition("/")[2]))


def end_all(player: str) -> None:
    for own in store.query(OwnLinkCode.key(player), even_expired=True):
        code = LinkCode.key(own.sk.removeprefix(OwnLinkCode.key("").sk))
        store.try_write(store.delete(code), store.delete(own.primary_key))


def _digest(code: str) -> str:
    return chance.digest(unicodedata.normalize("NFKC", code).lower().translate(_MISTAKEN))
