"""Tickets, and the sockets that they open. A browser cannot send a token with its handshake."""

from datetime import timedelta

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import chance, clock
from dealt_core.platform import store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store import Item, Key, StringListAttribute
from dealt_core.players.profiles import PlayerItem, Profile, partition
from dealt_core.players.sessions import Token

TICKET_SECONDS = 60
MOST_SOCKETS = 20  # past these, the oldest gives way
# A socket is recorded during $connect, and until that returns the gateway calls it gone.
CONNECTING_SECONDS = 30
# The gateway ends a socket, and the first post to fail removes its items. This only clears up
# after players who never return, and is long so that a local socket outlasts a month's leap.
KEPT = timedelta(days=45)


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


class Connection(Item, discriminator="connection"):
    """Whose socket this is, since a frame brings only its id. `Socket` points to it."""

    player = UnicodeAttribute()
    token = UnicodeAttribute()
    since = NumberAttribute()  # in milliseconds
    matches = StringListAttribute(default=list)  # the latest in which it took a seat
    revision = NumberAttribute(default=0)

    @staticmethod
    def key(connection: str) -> "Key[Connection]":
        return Key(Connection, f"CONNECTION#{connection}", "CONNECTION")


class Ticket(PlayerItem, discriminator="ticket"):
    """A ticket is `<player>.<its token's digest>.<256 random bits>`. Only its digest is kept."""

    token = UnicodeAttribute()
    good_until = NumberAttribute()  # in milliseconds

    @staticmethod
    def key(player: str, digest: str = "") -> "Key[Ticket]":
        return Key(Ticket, partition(player), f"TICKET#{digest}")


def issue_ticket(player: str, token: str) -> str:
    ticket = f"{player}.{token}.{chance.new_secret()}"
    item = Ticket.key(player, chance.digest(ticket)).new(
        token=token,
        good_until=clock.millis() + TICKET_SECONDS * 1000,
        ttl=clock.epoch() + TICKET_SECONDS + 1,
    )
    # No check of the profile, which would quadruple the cost: `redeem` looks at it.
    store.write(store.put(item))
    return ticket


def redeem(ticket: str, connection: str) -> str | None:
    """Spend a ticket on a connection, if it is unused, in time, and its token still stands.

    Gives its player. The token and the profile are read, which is cheaper than checking them in
    the write: whatever ends either of them afterwards deletes the tickets, and then the sockets.
    """
    player, _, rest = ticket.partition(".")
    ticket_key, key = Ticket.key(player, chance.digest(ticket)), Connection.key(connection)
    owner_key = Profile.key(player)

    def attempt() -> bool:
        found = store.read(ticket_key, key, owner_key, Token.key(player, rest.partition(".")[0]))
        if found.get(key):
            return True  # the attempt before this one landed
        item, owner, now = found.get(ticket_key), found.get(owner_key), clock.millis()
        if item is None or now >= item.good_until or owner is None or not owner.active:
            return False
        token, ttl = Token.key(player, item.token), clock.epoch(clock.now() + KEPT)
        if found.fetch(token).get(token) is None:
            return False
        socket = Socket.key(player, connection).new(token=item.token, since=now / 1000, ttl=ttl)
        try:
            store.write(
                store.delete(ticket_key, Ticket.pk.exists()),
                store.put(key.new(player=player, token=item.token, since=now, ttl=ttl)),
                store.put(socket),
            )
        except store.ConditionFailed:
            return store.get(key) is not None
        return True

    return player if retry_on_conflict(attempt) else None
