"""A player's passkeys. Only the public half of each is ours to keep."""

from dataclasses import dataclass
from datetime import datetime

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import chance, clock
from dealt_core.platform import store
from dealt_core.platform.store import Key
from dealt_core.players.profiles import PlayerItem, partition

MOST_PASSKEYS = 20


class PasskeyItem(PlayerItem, discriminator="passkey"):
    credential = UnicodeAttribute()  # its id, and then its key, in base64url
    public_key = UnicodeAttribute()
    sign_count = NumberAttribute()  # always 0 for one that syncs between devices
    created_at = NumberAttribute()
    used_at = NumberAttribute(null=True)
    browser = UnicodeAttribute(null=True)
    system = UnicodeAttribute(null=True)

    @staticmethod
    def key(player: str, passkey: str = "") -> "Key[PasskeyItem]":
        return Key(PasskeyItem, partition(player), f"PASSKEY#{passkey}")


@dataclass(frozen=True, slots=True)
class Passkey:
    id: str
    since: datetime
    last_used: datetime | None
    browser: str | None
    system: str | None

    @classmethod
    def of(cls, item: PasskeyItem) -> "Passkey":
        since = clock.from_epoch(item.created_at)
        used = clock.from_epoch(item.used_at) if item.used_at else None
        return cls(id_of(item.credential), since, used, item.browser, item.system)


def id_of(credential: str) -> str:
    """A credential's own id can be a thousand bytes long."""
    return chance.digest(credential)[:24]


def passkeys_of(player: str) -> list[Passkey]:
    return sorted(map(Passkey.of, store.query(PasskeyItem.key(player))), key=lambda one: one.since)
