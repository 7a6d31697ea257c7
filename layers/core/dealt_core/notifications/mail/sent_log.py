"""The mail of one kind that an address has had in the last day."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import chance, clock
from dealt_core.notifications.policy import MailKind
from dealt_core.platform import store
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.store import Item, JsonAttribute, Key
from dealt_core.players import addresses

WINDOW = timedelta(days=1, seconds=1)


class Sent(NamedTuple):
    at: int
    reader: str  # these two are digests
    occasion: str
    reminder: bool = False


class SentItem(Item, discriminator="sent_mail"):
    revision = NumberAttribute(default=0)
    entries = JsonAttribute()  # each a `Sent`
    stamp = UnicodeAttribute(default="")  # of the write, so that its retry knows it

    @staticmethod
    def key(address: str, kind: MailKind) -> "Key[SentItem]":
        return Key(SentItem, addresses.partition(address), f"SENT#{kind}")


@dataclass(frozen=True)
class SentLog:
    """As it stands for one mail that is yet to go. An earlier try of that mail does not count."""

    key: Key[SentItem]
    revision: int
    others: list[Sent]
    last_try: datetime  # of any mail, this one too
    reader: str
    occasion: str

    @classmethod
    def read(cls, address: str, kind: MailKind, *, reader: str, occasion: str) -> "SentLog":
        key = SentItem.key(address, kind)
        item = store.read(key).even_expired(key)
        mine = (chance.digest(reader + occasion)[:12], chance.digest(occasion)[:12])
        since = clock.epoch(clock.now() - WINDOW)
        entries = [Sent(*entry) for entry in item.entries] if item else []
        others = [e for e in entries if e.at > since and (e.reader, e.occasion) != mine]
        last_try = clock.from_epoch(max((entry.at for entry in entries), default=since))
        return cls(key, int(item.revision) if item else 0, others, last_try, *mine)

    def next_slot(self, most: int, within: timedelta, *, reminders: bool = False) -> datetime:
        """When one more can go. Reminders and other mails are counted apart."""
        times = sorted(sent.at for sent in self.others if sent.reminder == reminders)
        return (
            clock.from_epoch(times[-most]) + within if len(times) >= most else clock.from_epoch(0)
        )

    @property
    def has_had_it(self) -> bool:
        """Another account in this inbox has been mailed on the same occasion."""
        return any(sent.occasion == self.occasion for sent in self.others)

    @contextmanager
    def sending(self, *, reminder: bool = False) -> Iterator[None]:
        """The mail is counted before it goes, so that two at once cannot both be the last."""
        entry = Sent(clock.epoch(), self.reader, self.occasion, reminder)
        if not self._saved([*self.others, entry], over=self.revision):
            raise RetryLater("another mail is going to this address")
        try:
            yield
        except RetryLater:
            self._saved(self.others, over=self.revision + 1)
            raise

    def _saved(self, entries: list[Sent], *, over: int) -> bool:
        ttl = clock.epoch(clock.now() + WINDOW)
        item = self.key.new(revision=over + 1, entries=entries, stamp=chance.new_id(), ttl=ttl)
        unchanged = (SentItem.revision == over) | (SentItem.stamp == item.stamp)
        return store.try_write(store.put(item, SentItem.pk.does_not_exist() | unchanged))
