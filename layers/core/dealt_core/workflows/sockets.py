"""Ending a player's sockets, which also frees the seats that they hold."""

from dealt_core.delivery import sockets
from dealt_core.delivery.channels import Socket
from dealt_core.delivery.connections import Ticket
from dealt_core.games.matches.broadcast import drop
from dealt_core.platform import store


def close_all(player: str, token: str | None = None) -> None:
    """End a player's tickets and sockets, or those of one token's digest."""
    for ticket in list(store.query(Ticket.key(player), even_expired=True)):
        if token in (None, ticket.token):
            store.try_write(store.delete(ticket.primary_key))
    for socket in list(store.query(Socket.key(player), even_expired=True)):
        if token in (None, socket.token):
            sockets.close(socket.connection)
            drop(socket.connection)
            store.try_write(store.delete(socket.primary_key))  # TTL may have taken the other item
