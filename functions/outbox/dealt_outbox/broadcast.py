"""A table has changed: fill the inboxes, tell the sockets and phones, and set its next timers."""

from botocore.exceptions import BotoCoreError, ClientError

from dealt_core.delivery import notices, sockets
from dealt_core.delivery.channels import Channel, Device, Socket
from dealt_core.delivery.notices import NoticeItem
from dealt_core.games.matches.broadcast import drop
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.jobs import SetTimer
from dealt_core.games.tables.news import Happening, News
from dealt_core.platform import clock, outbox, schedules, store
from dealt_core.platform.store import Found
from dealt_core.players import profiles
from dealt_core.players.profiles import Profile
from dealt_outbox import pushes
from dealt_outbox.summaries import MailSummary

# A socket is recorded during $connect, and until that returns the gateway calls it gone.
CONNECTING_SECONDS = 30


def tell(news: News) -> None:
    happenings = news.happenings
    told = [player for happening in happenings for player in happening["to"]]
    actors = [happening["actor"] for happening in happenings if happening["actor"]]
    found = store.read(*(Profile.key(player) for player in (*told, *actors)))
    for player in dict.fromkeys((*told, *news.seated)):
        _tell_player(player, news, found, told)

    for due in news.wake_at:
        timer = SetTimer(news.table, due)
        try:
            set_timer(timer)
        except (ClientError, BotoCoreError):
            # A job of its own, or each retry would push every notice again.
            store.try_write(outbox.enqueue(TableItem.key(news.table).pk, str(due), timer))


def set_timer(timer: SetTimer) -> None:
    table = timer.table
    schedules.wake(f"table-{table}", at=clock.from_epoch(timer.due), message={"table": table})


def _tell_player(player: str, news: News, found: Found, told: list[str]) -> None:
    reaches = list(store.query(Channel.of(player)))
    open_sockets = [reach for reach in reaches if isinstance(reach, Socket)]
    devices = [reach for reach in reaches if isinstance(reach, Device)]
    reader = found.get(Profile.key(player)) if player in told else None

    for happening in news.happenings:
        if player not in happening["to"] or reader is None or not reader.active:
            continue
        notice = _put_in_inbox(reader, news.table, happening).view()
        _post(open_sockets, {"type": "notice", "notice": notice})
        actor = found.get(Profile.key(notice.actor)) if notice.actor else None
        pushes.push(reader, devices, notice, table_name=news.name, actor=actor)
    if player in news.seated:
        _post(open_sockets, {"type": "table", "id": news.table, "version": news.version})


def _put_in_inbox(reader: Profile, table: str, happening: Happening) -> NoticeItem:
    """Once, however often this runs; and an end's summary is asked for in the same write."""
    notice = NoticeItem.key(reader.player, happening["id"]).new(
        about=happening["kind"],
        table=table,
        card=happening["card"],
        actor=happening["actor"],
        stolen=happening["stolen"],
        at=happening["at"],
        ttl=clock.epoch(clock.now() + notices.KEPT),
    )
    writes = [
        store.put(notice, NoticeItem.pk.does_not_exist()),
        profiles.still_active(reader.player),
    ]
    if happening["ending"] and reader.email:
        summary = MailSummary(reader.player, happening["id"], happening["ending"])
        writes.append(outbox.enqueue(reader.pk, happening["id"], summary))
    store.try_write(*writes)
    return notice


def _post(open_sockets: list[Socket], frame: dict[str, object]) -> None:
    for socket in list(open_sockets):
        if sockets.post(socket.connection, frame) is sockets.Posted.GONE:
            open_sockets.remove(socket)
            if clock.epoch() > socket.since + CONNECTING_SECONDS:
                drop(socket.connection)
