"""Challenges that are signed, not stored, so that asking for one writes nothing."""

import hmac
from base64 import urlsafe_b64encode
from datetime import timedelta

from dealt_core import chance, clock
from dealt_core.platform import stack_keys, store
from dealt_core.platform.store import Key, Write
from dealt_core.players.receipts import Receipt

LASTS = timedelta(minutes=10)
SIGNING_IN = ""  # nobody is known yet; a challenge for adding a passkey is for its player

_TIME, _SIGNED = 8, 24


def draw(player: str) -> str:
    expires = clock.epoch(clock.now() + LASTS).to_bytes(_TIME)
    message = expires + chance.rng().randbytes(_SIGNED - _TIME)
    return urlsafe_b64encode(message + _signature(message, player)).decode().rstrip("=")


def is_good(challenge: bytes, player: str) -> bool:
    message, signature = challenge[:_SIGNED], challenge[_SIGNED:]
    ours = hmac.compare_digest(signature, _signature(message, player))
    return ours and clock.epoch() < int.from_bytes(message[:_TIME])


def spent(challenge: bytes, player: str) -> Key[Receipt]:
    return Receipt.key(player, f"challenge:{challenge.hex()}")


def spending(challenge: bytes, player: str) -> Write:
    receipt = spent(challenge, player).new(fingerprint="", ttl=clock.epoch(clock.now() + LASTS))
    return store.put(receipt, store.vacant())


def _signature(message: bytes, player: str) -> bytes:
    key = stack_keys.get_or_make("passkeys", lambda: (chance.new_secret(), None))
    return hmac.digest(key.secret.encode(), message + player.encode(), "sha256")
