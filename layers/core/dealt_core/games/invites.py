"""Codes and links, for tables and matches alike (D2, D5, D6)."""

import hmac
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import unquote

from pynamodb.attributes import UnicodeAttribute

from dealt_core import chance
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, Key, ReadItems, Write
from dealt_core.players import rate_limits
from dealt_core.players.rate_limits import DAY, Limit, Quota
from dealt_core.texts import Text
from dealt_rules import codes
from dealt_rules.illegal import IllegalMove, Reason

LINK_BITS = 128
LONGEST_PASTED = 4000

# Of the 1,048,576 short codes, that is under 0.05%.
WRONG_CODES_BY_NETWORK = Limit("wrong-code-day", 500, DAY)

_LINK = r"/([jm])/([0-9a-z]{8,32})-([0-9a-f]{32})"
_CODE_IN_A_SENTENCE = re.compile(r"\bdlt\W{0,3}[0-9a-z]{4,5}\b")


class Game(StrEnum):
    """Named by the first part of its links' paths."""

    TABLE = "j"
    MATCH = "m"


class InviteState(StrEnum):
    OPEN = "open"
    FULL = "full"
    OVER = "over"


class Code(Item, discriminator="code"):
    game = UnicodeAttribute()
    target = UnicodeAttribute()

    @staticmethod
    def key(code: str) -> "Key[Code]":
        return Key(Code, f"CODE#{code}", "CODE")


@dataclass(frozen=True)
class Pasted:
    """A link, which names its `game`; or a `code`; or, with neither, nothing that invites."""

    game: Game | None = None
    target: str = ""
    secret: str = ""
    code: str = ""


def read(text: str) -> Pasted:
    """Chat and mail apps wrap, break and escape links, and people paste the whole message."""
    plain = unquote(unquote(unicodedata.normalize("NFKC", text[:LONGEST_PASTED]))).lower()
    plain = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    link = re.search(f"{_LINK}(?![0-9a-z])", plain)
    if link is None and not re.search(_LINK, plain):
        link = re.search(_LINK, re.sub(r"[\s>]", "", plain))
    if link:
        return Pasted(Game(link[1]), link[2], link[3])
    written = _CODE_IN_A_SENTENCE.search(plain)
    return Pasted(
        code=codes.read_code(text) or codes.read_code(written[0] if written else "") or ""
    )


def typed_key(typed: str) -> Key[Code]:
    """What cannot be a code gets a key that holds nothing, so it fails as a wrong code does."""
    return Code.key(read(typed).code)


def candidates() -> list[Key[Code]]:
    """Read these along with the caller. When three short codes are taken, codes are crowded."""
    lengths = (codes.SHORT, codes.SHORT, codes.SHORT, codes.LONG)
    return [Code.key(codes.new_code(chance.rng(), length)) for length in lengths]


def free_code(found: ReadItems, among: list[Key[Code]]) -> str:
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
    """The game's id and the secret, or two empty strings."""
    pasted = read(text)
    return (pasted.target, pasted.secret) if pasted.game is game else ("", "")


def opens(secret: str, *, kept: str) -> bool:
    return hmac.compare_digest(secret, kept)


class Guesses:
    """The wrong codes that a player, their address and their network have left."""

    def __init__(self, *, player: str, ip: str) -> None:
        self._quotas: tuple[Quota, ...] = (
            rate_limits.WRONG_CODES.for_player(player),
            rate_limits.WRONG_CODES_BY_IP.for_ip(ip),
            WRONG_CODES_BY_NETWORK.for_network(ip),
        )
        self.keys = [quota.key for quota in self._quotas]

    def require_left(self, found: ReadItems) -> None:
        for quota in self._quotas:
            with self._advising(quota):
                quota.require_left(found)

    def checks(self) -> list[Write]:
        """A right code costs nothing, but must not slip through a burst of wrong ones."""
        return [quota.still_left() for quota in self._quotas]

    @contextmanager
    def hiding_blocks(self) -> Iterator[None]:
        """A block, or an invite that is over, fails as a wrong code does (D25)."""
        try:
            yield
        except (IllegalMove, Problem) as refusal:
            if isinstance(refusal, IllegalMove) and refusal.reason is Reason.NOT_FOUND:
                raise self.wrong() from None
            store.write(*self.checks())  # any other refusal tells that the code was right
            raise

    def wrong(self) -> Problem:
        for quota in self._quotas:
            with self._advising(quota):
                quota.spend()
        return Problem("not_found")

    @contextmanager
    def _advising(self, quota: Quota) -> Iterator[None]:
        try:
            yield
        except Problem as spent:
            if quota is self._quotas[0]:
                raise
            advice = Text("tables.use_the_link")
            raise Problem(spent.code, retry_after=spent.retry_after, detail=advice) from None
