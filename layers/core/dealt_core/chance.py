"""Randomness: the other seam. Deployed, every draw comes from the operating system."""

import hashlib
from datetime import datetime
from random import Random, SystemRandom

from dealt_core import clock
from dealt_rules.codes import ALPHABET, draw

_rng: Random = SystemRandom()


def use(source: Random) -> None:
    global _rng
    _rng = source


def rng() -> Random:
    return _rng


def new_id(length: int = 14) -> str:
    return draw(_rng, length).lower()


def new_dated_id() -> str:
    """An id that sorts by its second of birth, so that a list by key is a list by age."""
    return first_dated_id(clock.now()) + new_id(9)


def first_dated_id(at: datetime) -> str:
    """What sorts before every dated id from then on, and after the earlier ones."""
    return sortable(clock.epoch(at), 7)


def new_secret(bits: int = 256) -> str:
    return _rng.randbytes(bits // 8).hex()


def sortable(number: int, width: int) -> str:
    return "".join(ALPHABET[number >> 5 * place & 31] for place in reversed(range(width))).lower()


def digest(secret: str) -> str:
    """How a secret, or a text that must not be kept, appears in the store."""
    return hashlib.sha256(secret.encode("utf-8", "surrogatepass")).hexdigest()
