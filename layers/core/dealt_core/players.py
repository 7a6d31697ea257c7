"""A player's partition. Everything that names a player is in it, or is pointed to from it."""

from enum import StrEnum
from typing import TYPE_CHECKING

from pynamodb.attributes import (
    BooleanAttribute,
    NumberAttribute,
    UnicodeAttribute,
    UnicodeSetAttribute,
)

from dealt_core import chance, clock, store
from dealt_core.store import Item, Key, Write
from dealt_core.texts import NAMELESS, Locale

if TYPE_CHECKING:
    from dealt_rules.dealt.state import Intensity


class Standing(StrEnum):
    ACTIVE = "active"
    BANNED = "banned"
    LEAVING = "leaving"  # their deletion has begun


def partition(player: str) -> str:
    return f"PLAYER#{player}"


class PlayerItem(Item):
    @property
    def player(self) -> str:
        return self.pk.removeprefix(partition(""))


class Profile(PlayerItem, discriminator="profile"):
    revision = NumberAttribute(default=0)
    standing = UnicodeAttribute(default=Standing.ACTIVE.value)
    created_at = NumberAttribute()
    name = UnicodeAttribute()
    locale = UnicodeAttribute()
    time_zone = UnicodeAttribute()
    limit = UnicodeAttribute()
    adult = BooleanAttribute()
    email = UnicodeAttribute(null=True)  # only ever a confirmed address
    summaries = BooleanAttribute(default=True)  # False once unsubscribed
    # Blocks are kept on both sides, so that the caller's own profile answers D25.
    blocks = UnicodeSetAttribute(null=True)
    blocked_by = UnicodeSetAttribute(null=True)

    @staticmethod
    def key(player: str) -> "Key[Profile]":
        return Key(Profile, partition(player), "PROFILE")

    @property
    def active(self) -> bool:
        return self.standing == Standing.ACTIVE

    @property
    def default_limit(self) -> "Intensity":
        # Imported late, so that Crapette's cold start does not wait for the other game's rules.
        from dealt_rules.dealt.state import Intensity

        return Intensity(self.limit)

    @property
    def avoids(self) -> frozenset[str]:
        return frozenset((*(self.blocks or ()), *(self.blocked_by or ())))

    def unchanged(self) -> Write:
        return store.check(self.address, Profile.revision == self.revision)

    def saved(self) -> Write:
        """Write this profile's attributes back, unless it has changed since it was read."""
        read_at, self.revision = self.revision, self.revision + 1
        return store.put(self, Profile.revision == read_at)


def unless_leaving(profile: Profile | None) -> Profile | None:
    """An account is gone, to everyone, from the moment that its deletion begins."""
    return None if profile is None or profile.standing == Standing.LEAVING else profile


def shown_name(profile: Profile | None, locale: Locale) -> str:
    present = unless_leaving(profile)
    return present.name if present else locale.pick(NAMELESS)


def still_active(player: str) -> Write:
    """Keeps a write for a player from landing after their deletion has swept the partition."""
    return store.check(Profile.key(player), Profile.standing == Standing.ACTIVE.value)


class Token(PlayerItem, discriminator="token"):
    """A bearer token is `<player>.<256 random bits>`, and only its digest is kept."""

    created_at = NumberAttribute()

    @staticmethod
    def key(player: str, digest: str = "") -> "Key[Token]":
        return Key(Token, partition(player), f"TOKEN#{digest}")


def issue_token(player: str) -> tuple[str, Write]:
    token = f"{player}.{chance.new_secret()}"
    item = Token.key(player, chance.digest(token)).new(created_at=clock.epoch())
    return token, store.put(item)


class Receipt(PlayerItem, discriminator="receipt"):
    """Written with an action, so that a retry, the client's or our own, finds its work done."""

    fingerprint = UnicodeAttribute()
    result = UnicodeAttribute(default="")

    @staticmethod
    def key(player: str, idempotency_key: str) -> "Key[Receipt]":
        return Key(Receipt, partition(player), f"RECEIPT#{chance.digest(idempotency_key)[:32]}")


class Reach(PlayerItem):
    """A way to reach a player at once. They share a prefix, so one query finds them all."""

    token = UnicodeAttribute()  # the digest of the token that opened or registered it
    since = NumberAttribute()

    @staticmethod
    def of(player: str) -> "Key[Reach]":
        return Key(Reach, partition(player), "REACH#")


class Socket(Reach, discriminator="socket"):
    @staticmethod
    def key(player: str, connection: str = "") -> "Key[Socket]":
        return Key(Socket, partition(player), f"REACH#SOCKET#{connection}")

    @property
    def connection(self) -> str:
        return self.sk.removeprefix(Socket.key("").sk)


class Device(Reach, discriminator="device"):
    platform = UnicodeAttribute()
    endpoint = UnicodeAttribute(null=True)  # SNS's ARN for it; none while push is off
    push_token = UnicodeAttribute(null=True)  # from which a lost endpoint is made again

    @staticmethod
    def key(player: str, digest: str = "") -> "Key[Device]":
        return Key(Device, partition(player), f"REACH#DEVICE#{digest}")
