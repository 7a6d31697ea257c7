"""That a request has succeeded."""

from pynamodb.attributes import UnicodeAttribute

from dealt_core import chance
from dealt_core.platform.store import Key
from dealt_core.players.profiles import PlayerItem, partition


class Receipt(PlayerItem, discriminator="receipt"):
    """Written with an action, so that a retry, the client's or our own, finds its work done."""

    fingerprint = UnicodeAttribute()
    result = UnicodeAttribute(default="")

    @staticmethod
    def key(player: str, idempotency_key: str) -> "Key[Receipt]":
        return Key(Receipt, partition(player), f"RECEIPT#{chance.digest(idempotency_key)[:32]}")
