"""Tickets, and the sockets that they open. A browser cannot send a token with its handshake."""

from datetime import timedelta

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core.delivery.channels import Socket
from dealt_core.platform import chance, clock, store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store import Item, Key, StringListAttribute
from dealt_core.players import profiles
from dealt_core.players.profiles import PlayerItem, partition
from dealt_core.players.sessions import Token

TICKET_SECONDS = 60
# The gateway ends a socket, and the first post to fail removes its items. This only clears up
# after players who never return, and is long so that a local socket outlasts a month's leap.
KEPT = timedelta(days=45)


class Connection(Item, discriminator="connection"):
    """Whose socket this is, since a frame brings only its id. `channels.Socket` points to it."""

    player = UnicodeAttribute()
    token = UnicodeAttribute()
    since = NumberAttribute()  # in milliseconds
    matches = StringListAttribute(default=list)  # the latest in which it took a seat
    revision = NumberAttribute(default=0)

    @staticmethod
    def key(connection: str) -> "Key[Connection]":
        return Key(Connection, f"CONNECTION#{connection}", "CONNECTION")


class Ticket(PlayerItem, discriminator="ticket"):
    """A ticket is `<player>.<256 random bits>`, and only its digest is kept."""

    token = UnicodeAttribute()
    good_until = NumberAttribute()  # in milliseconds

    @staticmethod
    def key(player: str, digest: str = "") -> "Key[Ticket]":
        return Key(Ticket, partition(player), f"TICKET#{digest}")


def issue_ticket(player: str, token: str) -> str:
    ticket = f"{player}.{chance.new_secret()}"
    item = Ticket.key(player, chance.digest(ticket)).new(
        token=token,
        good_until=clock.millis() + TICKET_SECONDS * 1000,
        ttl=clock.epoch() + TICKET_SECONDS + 1,
    )
    store.write(store.put(item), profiles.still_active(player))
    return ticket


def redeem(ticket: str, connection: str) -> bool:
    """Spend a ticket on a connection, if it is unused, in time, and its token still stands."""
    player = ticket.partition(".")[0]
    ticket_key, key = Ticket.key(player, chance.digest(ticket)), Connection.key(connection)

    def attempt() -> bool:
        found = store.read(ticket_key, key)
        if found.get(key):
            return True  # the attempt before this one landed
        item, now = found.get(ticket_key), clock.millis()
        if item is None or now >= item.good_until:
            return False
        token, ttl = item.token, clock.epoch(clock.now() + KEPT)
        socket = Socket.key(player, connection).new(token=token, since=clock.epoch(), ttl=ttl)
        try:
            store.write(
                store.delete(ticket_key, Ticket.pk.exists()),
                store.check(Token.key(player, token), Token.pk.exists()),
                profiles.still_active(player),
                store.put(key.new(player=player, token=token, since=now, ttl=ttl)),
                store.put(socket),
            )
        except store.ConditionFailed:
            return store.get(key) is not None
        return True

    return retry_on_conflict(attempt)
