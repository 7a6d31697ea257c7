"""The ways to reach a player at once: their open sockets and their devices."""

from pynamodb.attributes import BooleanAttribute, NumberAttribute, UnicodeAttribute

from dealt_core.platform.store import Key
from dealt_core.players.profiles import PlayerItem, partition

# Past these, the oldest gives way.
MOST_SOCKETS = 20
MOST_DEVICES = 10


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
    # SNS's ARN for a phone, which it lacks while its platform is off; or a browser's URL.
    endpoint = UnicodeAttribute(null=True)
    push_token = UnicodeAttribute(null=True)  # from which a phone's lost endpoint is made again
    p256dh = UnicodeAttribute(null=True)  # a browser's two keys
    auth = UnicodeAttribute(null=True)
    failing = BooleanAttribute(null=True)  # its last push did not go

    @staticmethod
    def key(player: str, digest: str = "") -> "Key[Device]":
        return Key(Device, partition(player), f"REACH#DEVICE#{digest}")

    @property
    def id(self) -> str:
        return self.sk.removeprefix(Device.key("").sk)

    @property
    def working(self) -> bool:
        return self.endpoint is not None and not self.failing
