"""The link at the foot of a summary, which works with no sign-in (RFC 8058)."""

from datetime import timedelta

from pynamodb.attributes import UnicodeAttribute

from dealt_core.platform import chance, clock, store
from dealt_core.platform.store import Key, Write
from dealt_core.players import addresses
from dealt_core.players.profiles import PlayerItem, partition

KEPT = timedelta(days=400)


class Unsubscriber(PlayerItem, discriminator="unsubscriber"):
    inbox = UnicodeAttribute()  # a digest: the link speaks only for the address that it went to

    @staticmethod
    def key(token: str) -> "Key[Unsubscriber]":
        player = token.partition("-")[0]
        return Key(Unsubscriber, partition(player), f"UNSUBSCRIBE#{chance.digest(token)[:32]}")


def new_link(base_url: str, *, player: str, email: str) -> tuple[str, Write]:
    token = f"{player}-{chance.new_secret(128)}"
    ttl = clock.epoch(clock.now() + KEPT)
    item = Unsubscriber.key(token).new(inbox=addresses.digest(email), ttl=ttl)
    return f"{base_url}/v1/unsubscribe/{token}", store.put(item)
