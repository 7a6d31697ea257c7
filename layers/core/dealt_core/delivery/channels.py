"""The ways to reach a player at once: their open sockets and their devices."""

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core.platform.store import Key
from dealt_core.players.profiles import PlayerItem, partition


class Channel(PlayerItem):
    """A way to reach a player at once. They share a prefix, so one query finds them all."""

    token = UnicodeAttribute()  # the digest of the token that opened or registered it
    since = NumberAttribute()

    @staticmethod
    def of(player: str) -> "Key[Channel]":
        return Key(Channel, partition(player), "REACH#")


class Socket(Channel, discriminator="socket"):
    @staticmethod
    def key(player: str, connection: str = "") -> "Key[Socket]":
        return Key(Socket, partition(player), f"REACH#SOCKET#{connection}")

    @property
    def connection(self) -> str:
        return self.sk.removeprefix(Socket.key("").sk)


class Device(Channel, discriminator="device"):
    platform = UnicodeAttribute()
    endpoint = UnicodeAttribute(null=True)  # SNS's ARN for it; none while push is off
    push_token = UnicodeAttribute(null=True)  # from which a lost endpoint is made again

    @staticmethod
    def key(player: str, digest: str = "") -> "Key[Device]":
        return Key(Device, partition(player), f"REACH#DEVICE#{digest}")
