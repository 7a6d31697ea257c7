"""Codes and links, for tables and matches alike (D2, D5, D6)."""

import hmac
import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from pynamodb.attributes import UnicodeAttribute

from dealt_core.platform import chance, store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Found, Item, Key, Write
from dealt_core.players import rate_limits
from dealt_core.players.rate_limits import Quota
from dealt_rules import codes
from dealt_rules.illegal import IllegalMove, Reason

LINK_BITS = 128


class Game(StrEnum):
    """Named by the first part of its links' paths."""

    TABLE = "j"
    MATCH = "m"


class Code(Item, discriminator="code"):
    game = UnicodeAttribute()
    target = UnicodeAttribute()

    @staticmethod
    def key(code: str) -> "Key[Code]":
        return Key(Code, f"CODE#{code}", "CODE")


def typed_key(typed: str) -> Key[Code]:
    """What cannot be a code gets a key that holds nothing, so it fails as a wrong code does."""
    return Code.key(codes.read_code(typed) or "")


def candidates() -> list[Key[Code]]:
    """Read these along with the caller. When three short codes are taken, codes are crowded."""
    lengths = (codes.SHORT, codes.SHORT, codes.SHORT, codes.LONG)
    return [Code.key(codes.new_code(chance.rng(), length)) for length in lengths]


def free_code(found: Found, among: list[Key[Code]]) -> str:
    for key in among:
        if found.get(key) is None:
            return key.pk.removeprefix(Code.key("").pk)
    raise store.ConditionFailed


def claim(code: str, game: Game, target: str, *, ttl: int) -> Write:
    """Take a code, or keep it for longer."""
    item = Code.key(code).new(game=game.value, target=target, ttl=ttl)
    return store.put(item, store.vacant() | (Code.target == target))


def release(code: str, target: str) -> Write:
    return store.delete(Code.key(code), store.vacant() | (Code.target == target))


def new_link_secret() -> str:
    return chance.new_secret(LINK_BITS)


def link(base_url: str, game: Game, target: str, secret: str) -> str:
    """A link names its game, so it needs no item of its own."""
    return f"{base_url}/{game}/{target}-{secret}"


def read_link(text: str, game: Game) -> tuple[str, str]:
    """The game's id and the secret. Chat apps add tracking, slashes and full stops to links."""
    found = re.search(rf"/{game}/([0-9a-z]{{8,32}})-([0-9a-f]{{32}})(?![0-9a-z])", text.lower())
    return (found[1], found[2]) if found else ("", "")


def opens(secret: str, *, kept: str) -> bool:
    return hmac.compare_digest(secret, kept)


class Guesses:
    """The wrong codes that a player, and their address, have left."""

    def __init__(self, *, player: str, ip: str) -> None:
        self._quotas: tuple[Quota, ...] = (
            rate_limits.WRONG_CODES.for_player(player),
            rate_limits.WRONG_CODES_BY_IP.for_ip(ip),
        )
        self.keys = [quota.key for quota in self._quotas]

    def require_left(self, found: Found) -> None:
        for quota in self._quotas:
            quota.require_left(found)

    def still_left(self) -> Write:
        return self._quotas[0].still_left()

    @contextmanager
    def hiding_blocks(self) -> Iterator[None]:
        """A block, or an invite that is over, fails as a wrong code does (D25)."""
        try:
            yield
        except IllegalMove as refusal:
            if refusal.reason is Reason.NOT_FOUND:
                raise self.wrong() from None
            raise

    def wrong(self) -> Problem:
        for quota in self._quotas:
            quota.spend()
        return Problem("not_found")
