"""A session is a token: one signed-in phone or browser."""

from collections.abc import Mapping
from datetime import timedelta

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import chance, clock
from dealt_core.platform import store
from dealt_core.platform.store import Key, Write
from dealt_core.players.profiles import PlayerItem, partition

ID_LENGTH = 24
ENDING_TOLD_FOR = timedelta(days=30)

# Just enough of a User-Agent for a player to tell their sessions apart. The first that fits
# counts, since each browser also claims to be those after it.
_BROWSERS = {
    "Edge": ("Edg/", "EdgA/", "EdgiOS/"),
    "Samsung Internet": ("SamsungBrowser/",),
    "Opera": ("OPR/",),
    "Firefox": ("Firefox/", "FxiOS/"),
    "Chrome": ("Chrome/", "CriOS/"),
    "Safari": ("Safari/",),
    "App": ("CFNetwork/", "okhttp/"),
}
_SYSTEMS = {
    "iPhone": ("iPhone",),
    "iPad": ("iPad",),
    "iOS": ("CFNetwork/",),
    "Android": ("Android", "okhttp/"),
    "Windows": ("Windows",),
    "ChromeOS": ("CrOS",),
    "Mac": ("Macintosh",),
    "Linux": ("Linux",),
}


class Token(PlayerItem, discriminator="token"):
    """A bearer token is `<player>.<256 random bits>`, and only its digest is kept."""

    created_at = NumberAttribute()
    browser = UnicodeAttribute(null=True)
    system = UnicodeAttribute(null=True)

    @staticmethod
    def key(player: str, digest: str = "") -> "Key[Token]":
        return Key(Token, partition(player), f"TOKEN#{digest}")

    @property
    def digest(self) -> str:
        return self.sk.removeprefix(Token.key("").sk)

    @property
    def id(self) -> str:
        return self.digest[:ID_LENGTH]


class EndedSession(PlayerItem, discriminator="ended_session"):
    """A session that its player ended from another, so that it can be told why."""

    @staticmethod
    def key(player: str, digest: str) -> "Key[EndedSession]":
        return Key(EndedSession, partition(player), f"ENDED#{digest}")


def ended_elsewhere(player: str, digest: str) -> EndedSession:
    return EndedSession.key(player, digest).new(ttl=clock.epoch(clock.now() + ENDING_TOLD_FOR))


def token_key(token: str) -> Key[Token]:
    return Token.key(token.partition(".")[0], chance.digest(token))


def issuing(token: str, user_agent: str) -> Write:
    return store.put(token_key(token).new(created_at=clock.epoch(), **described(user_agent)))


def described(user_agent: str) -> dict[str, str | None]:
    return {"browser": _named(user_agent, _BROWSERS), "system": _named(user_agent, _SYSTEMS)}


def _named(user_agent: str, signs: Mapping[str, tuple[str, ...]]) -> str | None:
    return next((name for name in signs if any(sign in user_agent for sign in signs[name])), None)
