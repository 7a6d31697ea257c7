"""Notices to sockets and devices, for as long as a budget of time lasts."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import chain, zip_longest

from dealt_core import clock
from dealt_core.notifications import badges, policy, pusher, wording
from dealt_core.notifications.badges import BadgeTables
from dealt_core.notifications.devices import MOST_DEVICES, Device
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.notifications.pushes import Delivery
from dealt_core.notifications.wording import Wording
from dealt_core.platform import sockets, store
from dealt_core.platform.store import Item, Key, ReadItems
from dealt_core.players.connections import CONNECTING_SECONDS, MOST_SOCKETS, Channel, Socket
from dealt_core.players.profiles import PlayerItem, Profile

BUDGET = timedelta(seconds=5)

Frame = dict[str, object]


@dataclass
class Listener:
    """Somebody who is to hear of one change. Their channels are read when first asked for."""

    player: str
    notices: Sequence[NoticeItem]
    table: str | None = None
    changed: Frame | None = None  # for the sockets of those who sit at the table
    relieved: bool = False  # their badge has fallen
    first_socket: Socket | None = None  # it has had `changed` already

    @cached_property
    def _stored(self) -> list[PlayerItem]:
        within = Channel.of(self.player)
        return list(store.query(Key(PlayerItem, within.pk, within.sk)))

    @cached_property
    def sockets(self) -> list[Socket]:
        """Newest first, as are the devices."""
        opened = (item for item in self._stored if isinstance(item, Socket))
        return sorted(opened, key=lambda socket: -socket.since)[:MOST_SOCKETS]

    @cached_property
    def devices(self) -> list[Device]:
        usable = (item for item in self._stored if isinstance(item, Device) and item.usable)
        return sorted(usable, key=lambda device: -device.since)[:MOST_DEVICES]

    @property
    def listed(self) -> BadgeTables | None:
        return next((item for item in self._stored if isinstance(item, BadgeTables)), None)

    @cached_property
    def tables(self) -> list[str]:
        """Those that count towards their badge."""
        return sorted({*badges.tables_of(self.player, self.listed), *filter(None, [self.table])})

    def to_read(self) -> Iterator[Key[Item]]:
        """All that telling them their notices reads."""
        if self.notices:
            yield Profile.key(self.player)
            yield from wording.keys(self.notices) if self.sockets or self.devices else ()
            yield from badges.keys(self.tables) if any(d.native for d in self.devices) else ()

    def reader(self, found: ReadItems) -> Profile | None:
        """Their profile, if they have notices and are still there to read them."""
        profile = found.get(Profile.key(self.player)) if self.notices else None
        return profile if profile and profile.active else None


def head_start(listener: Listener) -> None:
    """Word that the table has changed needs no names, so one socket gets it before any are read."""
    if listener.changed and listener.sockets:
        listener.first_socket = listener.sockets[0]
        _post(listener.first_socket, [listener.changed])


def fan_out(
    listeners: Iterable[Listener], found: ReadItems, *, only: Collection[str] | None = None
) -> list[str]:
    """Gives the channels that there was no time for, which a later call takes as `only`."""
    steps = (step for step in _in_turn(listeners) if only is None or step[1].sk in only)
    words, until = Wording(found), clock.now() + BUDGET
    for done, (listener, channel) in enumerate(steps):
        if done and clock.now() > until:
            return [channel.sk, *(later.sk for _, later in steps)]
        if isinstance(channel, Socket):
            _tell_socket(listener, channel, listener.reader(found), words)
        elif isinstance(channel, Device):
            _tell_device(listener, channel, listener.reader(found), found)
    return []


def _in_turn(listeners: Iterable[Listener]) -> Iterator[tuple[Listener, Channel]]:
    """Everybody's newest socket and device come before anybody's second."""
    later = []
    for listener in listeners:
        pushed = listener.devices if listener.notices or listener.relieved else []
        for channels in (listener.sockets, pushed):
            steps = [(listener, channel) for channel in channels]
            yield from steps[:1]
            later.append(steps[1:])
    yield from filter(None, chain.from_iterable(zip_longest(*later)))


def _tell_socket(
    listener: Listener, socket: Socket, reader: Profile | None, words: Wording
) -> None:
    frames = [listener.changed] if listener.changed and socket is not listener.first_socket else []
    for item in listener.notices:
        if reader and item.known:
            notice = words.shown(item, reader, read=False)
            kind = "notice" if item.table else "match_notice" if item.match else "account_notice"
            frames.append({"type": kind, "notice": notice})
    _post(socket, frames)


def _tell_device(
    listener: Listener, device: Device, reader: Profile | None, found: ReadItems
) -> None:
    deliveries = [
        Delivery(reader, device, item)
        for item in listener.notices
        if reader and item.known and policy.may_disturb(reader, item)
    ]
    for delivery in deliveries:
        pusher.push(delivery, found, listener.tables if device.native else None)
    # A browser may end a subscription whose push shows nothing, so only an app gets a bare badge.
    if listener.relieved and listener.table and device.native and not deliveries:
        badge = badges.count(listener.player, listener.tables, found)
        pusher.push_badge(device, badge, table=listener.table)


def _post(socket: Socket, frames: list[Frame]) -> None:
    for frame in frames:
        if sockets.post(socket.connection, frame) is sockets.Posted.GONE:
            if clock.epoch() > socket.since + CONNECTING_SECONDS:
                # All of Crapette comes with it, and news seldom needs it.
                from dealt_core.games.matches.broadcast import drop

                drop(socket.connection)
            return
