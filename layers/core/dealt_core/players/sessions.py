"""A session is a token: one signed-in phone or browser."""

from pynamodb.attributes import NumberAttribute

from dealt_core.platform import chance, clock, store
from dealt_core.platform.store import Key, Write
from dealt_core.players.profiles import PlayerItem, partition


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
