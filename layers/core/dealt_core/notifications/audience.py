"""Who is to hear of one change, and how each can be reached."""

from collections.abc import Sequence
from dataclasses import dataclass

from dealt_core.notifications.devices import MOST_DEVICES, Device
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.platform import store
from dealt_core.platform.store import ReadItems
from dealt_core.players.connections import MOST_SOCKETS, Channel, Socket
from dealt_core.players.profiles import Profile


@dataclass(frozen=True)
class Listener:
    player: str
    notices: list[NoticeItem]
    watching: bool  # their open sockets hear of the change itself
    sockets: list[Socket]  # newest first, as are the devices
    devices: list[Device]


@dataclass
class Audience:
    listeners: list[Listener]
    found: ReadItems  # the profile of each who has a notice

    @classmethod
    def of(cls, notices: Sequence[NoticeItem], watching: Sequence[str] = ()) -> "Audience":
        told = [item.player for item in notices]
        listeners = [
            _listener(player, [n for n in notices if n.player == player], player in watching)
            for player in dict.fromkeys((*told, *watching))
        ]
        return cls(listeners, store.read(*map(Profile.key, told)))

    def reader(self, listener: Listener) -> Profile | None:
        """Their profile, if they have notices and are still there to read them."""
        profile = self.found.get(Profile.key(listener.player)) if listener.notices else None
        return profile if profile and profile.active else None


def _listener(player: str, notices: list[NoticeItem], watching: bool) -> Listener:
    channels = sorted(store.query(Channel.of(player)), key=lambda channel: -channel.since)
    sockets = [channel for channel in channels if isinstance(channel, Socket)]
    devices = [channel for channel in channels if isinstance(channel, Device) and channel.endpoint]
    return Listener(player, notices, watching, sockets[:MOST_SOCKETS], devices[:MOST_DEVICES])
