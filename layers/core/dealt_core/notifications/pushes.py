"""What a push says on any platform, and what follows from its going or not."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

from dealt_core import chance, clock
from dealt_core.games.tables import repository
from dealt_core.games.tables.items import TablePointer
from dealt_core.notifications import card_mail, devices, wording
from dealt_core.notifications.devices import Device
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.notifications.wording import Wording
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import OutboxJob, Payload
from dealt_core.platform.store import Key, NewerFormat, ReadItems
from dealt_core.players.profiles import Profile, partition, still_active
from dealt_rules.dealt.events import NoticeKind
from dealt_rules.dealt.state import CardState, ServedCard, Table

WORTH_SHOWING_FOR = timedelta(hours=24)
TABLES_IN_A_BADGE = 50  # the newest, as on the first page of the player's list


@dataclass(frozen=True)
class PushJob(Payload):
    """A push that is still to go. It holds ids alone, and is worded when it does."""

    KIND = "push"
    IS_MESSAGE = True

    player: str
    device: str  # its sort key
    notice: str
    failures: int = 0
    not_before: int = 0

    def row(self) -> OutboxJob:
        name = chance.digest(f"{self.notice} {self.device} {self.failures}")[:32]
        return outbox.job(partition(self.player), name, self)

    def done(self) -> None:
        store.try_write(store.delete(self.row().primary_key))


@dataclass(frozen=True)
class Push:
    """A browser gets just these fields."""

    id: str
    kind: str
    table: str | None
    card: str | None
    match: str | None
    player: str
    title: str
    body: str
    lang: str
    url: str
    badge: int
    silent: bool


@dataclass(frozen=True)
class Delivery:
    """One notice on its way to one device."""

    reader: Profile
    device: Device
    notice: NoticeItem
    failures: int = 0

    @classmethod
    def of(cls, job: PushJob) -> "Delivery | None":
        """None if it is no longer wanted."""
        device_key = Key(Device, partition(job.player), job.device)
        keys = Profile.key(job.player), device_key, NoticeItem.key(job.player, job.notice)
        found = store.read(*keys)
        reader, device, notice = found.get(keys[0]), found.get(keys[1]), found.get(keys[2])
        if reader is None or device is None or notice is None or not notice.known:
            return None
        fresh = clock.now() < clock.from_epoch(notice.at) + WORTH_SHOWING_FOR
        wanted = fresh and reader.active and notice.may_disturb(reader)
        return cls(reader, device, notice, job.failures) if wanted else None

    @property
    def job(self) -> PushJob:
        return PushJob(self.reader.player, self.device.sk, self.notice.id, self.failures)

    def push(self, found: ReadItems | None = None, *, badge: int | None = None) -> Push:
        """The arguments spare the reads of a caller who has made them."""
        item, reader = self.notice, self.reader
        found = (found or store.read()).fetch(*wording.keys([item]))
        words = Wording(found)
        return Push(
            id=item.id,
            kind=item.about,
            table=item.table,
            card=item.card,
            match=item.match,
            player=reader.player,
            title="Quick Crapette" if item.match else words.table_name(item) or "Dealt",
            body=words.text(item, reader),
            lang=reader.language.value,
            url=page_of(item),
            badge=cards_waiting(reader.player, found) if badge is None else badge,
            silent=reader.quiet_hours.cover(clock.now(), ZoneInfo(reader.time_zone)),
        )

    def went(self) -> None:
        if self.device.failing:
            devices.mark(self.device, failing=False)

    def device_gone(self) -> None:
        self._mail_instead()
        devices.drop(self.device)

    def failed(self, *, again_in: timedelta | None) -> None:
        """Card mail steps in, unless some device is working by the time that it is due."""
        devices.mark(self.device, failing=True)
        self._mail_instead()
        if again_in is not None:
            player, failures = self.reader.player, self.failures + 1
            due = clock.epoch(clock.now() + again_in)
            again = PushJob(player, self.device.sk, self.notice.id, failures, due)
            store.try_write(store.put(again.row()), still_active(player))

    def _mail_instead(self) -> None:
        if not self.failures and (request := card_mail.requesting(self.reader, self.notice)):
            store.try_write(*request, still_active(self.reader.player))


def page_of(item: NoticeItem) -> str:
    """Where the web client shows what a notice tells of."""
    if item.match:
        return f"/#/match/{item.match}"
    if item.about in (NoticeKind.DECLINED, NoticeKind.REMOVED):
        return "/#/inbox"
    return f"/#/table/{item.table}/{item.card}" if item.card else f"/#/table/{item.table}"


def waiting_for(table: Table, player: str) -> list[ServedCard]:
    return [c for c in table.cards if c.state is CardState.WAITING and c.target == player]


def cards_waiting(player: str, found: ReadItems) -> int:
    """Counted from the tables themselves, so that no lost push can skew it."""
    places, _ = store.page(
        TablePointer.key(player),
        cursor=None,
        size=TABLES_IN_A_BADGE,
        keep=lambda place: place.seated,
    )
    found.fetch(*(key for place in places for key in repository.keys(place.table)))
    count = 0
    for place in places:
        with suppress(NewerFormat):
            if loaded := repository.load(found, place.table):
                count += len(waiting_for(loaded.table, player))
    return count
