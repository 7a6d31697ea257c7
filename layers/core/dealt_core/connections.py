"""Tickets, and the sockets that they open. A browser cannot send a token with its handshake."""

from datetime import timedelta

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import chance, clock, players, sockets, store
from dealt_core.matches import keeping
from dealt_core.matches.items import Connection
from dealt_core.matches.telling import drop
from dealt_core.players import PlayerItem, Socket, Token, partition
from dealt_core.races import until_won
from dealt_core.store import Key

__all__ = ["Ticket", "close_all", "drop", "issue_ticket", "redeem"]

TICKET_SECONDS = 60
# The gateway ends a socket, and the first post to fail removes its items. This only clears up
# after players who never return, and is long so that a local socket outlasts a month's leap.
KEPT = timedelta(days=45)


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
        good_until=keeping.now() + TICKET_SECONDS * 1000,
        ttl=clock.epoch() + TICKET_SECONDS + 1,
    )
    store.write(store.put(item), players.still_active(player))
    return ticket


def redeem(ticket: str, connection: str) -> bool:
    """Spend a ticket on a connection, if it is unused, in time, and its token still stands."""
    player = ticket.partition(".")[0]
    ticket_key, key = Ticket.key(player, chance.digest(ticket)), Connection.key(connection)

    def attempt() -> bool:
        found = store.read(ticket_key, key)
        if found.get(key):
            return True  # the attempt before this one landed
        item, now = found.get(ticket_key), keeping.now()
        if item is None or now >= item.good_until:
            return False
        token, ttl = item.token, clock.epoch(clock.now() + KEPT)
        socket = Socket.key(player, connection).new(token=token, since=clock.epoch(), ttl=ttl)
        try:
            store.write(
                store.delete(ticket_key, Ticket.pk.exists()),
                store.check(Token.key(player, token), Token.pk.exists()),
                players.still_active(player),
                store.put(key.new(player=player, token=token, since=now, ttl=ttl)),
                store.put(socket),
            )
        except store.LostRace:
            return store.get(key) is not None
        return True

    return until_won(attempt)


def close_all(player: str, token: str | None = None) -> None:
    """End a player's tickets and sockets, or those of one token's digest."""
    for ticket in list(store.query(Ticket.key(player), even_expired=True)):
        if token in (None, ticket.token):
            store.write_once(store.delete(ticket.address))
    for socket in list(store.query(Socket.key(player), even_expired=True)):
        if token in (None, socket.token):
            sockets.close(socket.connection)
            drop(socket.connection)
            store.write_once(store.delete(socket.address))  # TTL may have taken the other item
