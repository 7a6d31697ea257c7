"""What a push says on any platform, and what follows from its going or not."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from dealt_core import chance, clock
from dealt_core.notifications import badges, devices, policy, wording
from dealt_core.notifications.badges import BadgeTables
from dealt_core.notifications.devices import Device
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.notifications.mail import cards
from dealt_core.notifications.wording import Wording
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import OutboxJob, Payload
from dealt_core.platform.store import Key, ReadItems
from dealt_core.players.profiles import Profile, partition, still_active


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
        fresh = clock.now() < clock.from_epoch(notice.at) + policy.PUSH_LASTS
        wanted = fresh and reader.active and policy.may_disturb(reader, notice)
        return cls(reader, device, notice, job.failures) if wanted else None

    @property
    def job(self) -> PushJob:
        return PushJob(self.reader.player, self.device.sk, self.notice.id, self.failures)

    def push(self, found: ReadItems, tables: Collection[str] | None = None) -> Push:
        """`tables` are those that count towards the badge, if the caller knows them."""
        item, reader, listed = self.notice, self.reader, BadgeTables.key(self.reader.player)
        if tables is None:
            others = badges.tables_of(reader.player, found.fetch(listed).get(listed))
            tables = {*others, *filter(None, [item.table])}
        found.fetch(*wording.keys([item]), *badges.keys(tables))
        words = Wording(found)
        return Push(
            id=item.id,
            kind=item.about,
            table=item.table,
            card=item.card,
            match=item.match,
            player=reader.player,
            title="Quick Crapette" if item.match else words.table_name(item, reader) or "Dealt",
            body=words.text(item, reader),
            lang=reader.language.value,
            url=item.page,
            badge=badges.count(reader.player, tables, found),
            silent=policy.is_silent(reader, words.table(item)),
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
        if not self.failures and policy.is_mailed(self.reader, self.notice):
            store.try_write(cards.requesting(self.notice), still_active(self.reader.player))
