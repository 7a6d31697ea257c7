"""A session is a token: one signed-in phone or browser."""

from collections.abc import Mapping

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import chance, clock
from dealt_core.platform import store
from dealt_core.platform.store import Key, Write
from dealt_core.players.profiles import PlayerItem, partition

ID_LENGTH = 24

# Just enough of a User-Agent for a player to tell their phones apart. The first that fits
# counts, since each browser also claims to be those after it.
_BROWSERS = {
    "Edge": ("Edg/", "EdgA/", "EdgiOS/"),
    "Samsung Internet": ("SamsungBrowser/",),
    "Opera": ("OPR/",),
    "Firefox": ("Firefox/", "FxiOS/"),
    "Chrome": ("Chrome/", "CriOS/"),
    "Safari": ("Safari/",),
}
_SYSTEMS = {
    "iPhone": ("iPhone",),
    "iPad": ("iPad",),
    "Android": ("Android",),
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


def issue_token(player: str, user_agent: str = "") -> tuple[str, Write]:
    token = f"{player}.{chance.new_secret()}"
    item = Token.key(player, chance.digest(token)).new(
        created_at=clock.epoch(),
        browser=_named(user_agent, _BROWSERS),
        system=_named(user_agent, _SYSTEMS),
    )
    return token, store.put(item)


def _named(user_agent: str, signs: Mapping[str, tuple[str, ...]]) -> str | None:
    return next((name for name in signs if any(sign in user_agent for sign in signs[name])), None)
