"""The export's sections on a player's phones and inbox. None holds a token or an endpoint."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from dealt_core import clock
from dealt_core.notifications import inbox, wording
from dealt_core.notifications.devices import Device
from dealt_core.notifications.inbox import AnyNotice, Bookmark, NoticeItem
from dealt_core.notifications.wording import Wording
from dealt_core.platform import store
from dealt_core.players.connections import Socket
from dealt_core.players.profiles import Profile
from dealt_core.players.sessions import Token

WORDED_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class ExportedDevice:
    platform: str
    since: datetime


@dataclass(frozen=True, slots=True)
class ExportedSession:
    since: datetime
    open_sockets: int
    browser: str | None
    system: str | None


def sessions(me: str) -> list[ExportedSession]:
    sockets = [socket.token for socket in store.query(Socket.key(me))]
    return [
        ExportedSession(
            clock.from_epoch(t.created_at), sockets.count(t.digest), t.browser, t.system
        )
        for t in sorted(store.query(Token.key(me)), key=lambda token: token.created_at)
    ]


def devices(me: str) -> list[ExportedDevice]:
    registered = store.query(Device.key(me))
    return [ExportedDevice(d.platform, clock.from_epoch(d.since)) for d in registered]


def notices(me: Profile, after: str) -> Iterator[tuple[str, AnyNotice]]:
    found = store.read(mark := Bookmark.key(me.player))
    words, bookmark = Wording(found), found.get(mark)
    known = (item for item in store.query(NoticeItem.key(me.player), after=after) if item.known)
    while items := list(islice(known, WORDED_AT_ONCE)):
        found.fetch(*wording.keys(items))
        for item in items:
            yield item.id, words.shown(item, me, read=inbox.is_read(item.id, bookmark))
