"""Notices to sockets and devices, for as long as a budget of time lasts."""

from collections.abc import Collection
from datetime import timedelta
from itertools import chain, zip_longest

from dealt_core import clock
from dealt_core.games.matches.broadcast import drop
from dealt_core.notifications import wording
from dealt_core.notifications.audience import Audience, Listener
from dealt_core.notifications.devices import Device
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.notifications.pusher import Pusher
from dealt_core.notifications.pushes import Delivery
from dealt_core.notifications.wording import Wording
from dealt_core.platform import sockets
from dealt_core.players.connections import Channel, Socket
from dealt_core.players.profiles import Profile

BUDGET = timedelta(seconds=5)
# A socket is recorded during $connect, and until that returns the gateway calls it gone.
CONNECTING_SECONDS = 30

Frame = dict[str, object]


def fan_out(
    audience: Audience, changed: Frame | None = None, *, only: Collection[str] | None = None
) -> list[str]:
    """Gives the channels that there was no time for, which a later call takes as `only`."""
    steps = [step for step in _in_turn(audience) if only is None or step[1].sk in only]
    heard = (item for listener, _ in steps for item in listener.notices)
    words = Wording(audience.found.fetch(*wording.keys(heard)))
    pusher, until = Pusher(audience.found), clock.now() + BUDGET

    for done, (listener, channel) in enumerate(steps):
        if done and clock.now() > until:
            return [channel.sk for _, channel in steps[done:]]
        reader = audience.reader(listener)
        wanted = [n for n in listener.notices if n.known]
        if isinstance(channel, Socket):
            frames = [_frame(words, item, reader) for item in wanted] if reader else []
            _post(channel, frames + ([changed] if changed and listener.watching else []))
        elif isinstance(channel, Device) and reader:
            for item in wanted:
                if item.may_disturb(reader):
                    pusher.push(Delivery(reader, channel, item))
    return []


def _in_turn(audience: Audience) -> list[tuple[Listener, Channel]]:
    """Everybody's newest socket and device come before anybody's second."""
    queues: list[list[tuple[Listener, Channel]]] = [
        [(listener, channel) for channel in channels]
        for listener in audience.listeners
        for channels in (listener.sockets, listener.devices if listener.notices else [])
    ]
    return [step for step in chain.from_iterable(zip_longest(*queues)) if step]


def _frame(words: Wording, item: NoticeItem, reader: Profile) -> Frame:
    notice = words.shown(item, reader, read=False)
    return {"type": "match_notice" if item.match else "notice", "notice": notice}


def _post(socket: Socket, frames: list[Frame]) -> None:
    for frame in frames:
        if sockets.post(socket.connection, frame) is sockets.Posted.GONE:
            if clock.epoch() > socket.since + CONNECTING_SECONDS:
                drop(socket.connection)
            return
