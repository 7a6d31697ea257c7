"""Ending a player's sockets, which also frees the seats that they hold."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from dealt_core import clock
from dealt_core.games.matches.broadcast import drop
from dealt_core.platform import sockets, store, time_budget
from dealt_core.players.connections import CONNECTING_SECONDS, MOST_SOCKETS, Socket, Ticket

MAKING_ROOM = timedelta(seconds=2)  # a player is waiting to connect. Their next socket goes on


def close_all(player: str, token: str | None = None) -> None:
    """End a player's tickets and sockets, or those of one token's digest."""
    for ticket in list(store.query(Ticket.key(player), even_expired=True)):
        if token in (None, ticket.token):
            store.try_write(store.delete(ticket.primary_key))
    for socket in list(store.query(Socket.key(player), even_expired=True)):
        if token in (None, socket.token):
            _close(socket)


def make_room(player: str, connection: str) -> bool:
    """A socket is opening. If the player now has too many, the oldest give way.

    If they cannot be closed, the new one is forgotten, and must be refused.
    """
    opened = list(store.query(Socket.key(player)))
    others = _oldest_first(opened, but=connection)
    mine, room = next((s for s in opened if s.connection == connection), None), False
    with time_budget.allowing(MAKING_ROOM), suppress(time_budget.OutOfTime):
        room = _thin_out(others, player=player, connection=connection)
    if mine and not room:
        _forget(mine)
        return False
    if mine and others and mine.since <= others[-1].since:
        # Two clocks can disagree, and the order of opening must not be lost to that.
        later = Socket.since.set(round(others[-1].since + 0.001, 3))
        store.try_write(store.update(mine.primary_key, later, only_if=Socket.pk.exists()))
    return True


def _oldest_first(opened: Iterable[Socket], *, but: str) -> list[Socket]:
    return sorted((s for s in opened if s.connection != but), key=lambda s: s.since)


def _thin_out(others: list[Socket], *, player: str, connection: str) -> bool:
    """Where the oldest cannot be closed, the next oldest gives way in its place."""
    spared: set[str] = set()
    for _ in time_budget.within_budget(range(MOST_SOCKETS)):
        too_many = len(others[: 1 - MOST_SOCKETS])
        oldest = [s for s in others if s.connection not in spared][:too_many]
        stuck = {s.connection for s in time_budget.within_budget(oldest) if not _evict(s)}
        if not stuck:
            return len(oldest) == too_many
        spared |= stuck
        # Another new socket may have just closed it, which looks the same. So count again.
        others = _oldest_first(store.query(Socket.key(player)), but=connection)
    return len(others) < MOST_SOCKETS


def _evict(socket: Socket) -> bool:
    """One that is still connecting cannot be closed. Forgotten, it would stay open but deaf."""
    young = clock.epoch() <= socket.since + CONNECTING_SECONDS
    if evicted := sockets.close(socket.connection) is sockets.Posted.SENT or not young:
        _forget(socket)
    return evicted


def _close(socket: Socket) -> None:
    sockets.close(socket.connection)
    _forget(socket)


def _forget(socket: Socket) -> None:
    drop(socket.connection)
    store.try_write(store.delete(socket.primary_key))  # TTL may have taken the other item
