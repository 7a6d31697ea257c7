"""The mail of one topic that an inbox has had in the last day, under whichever of its spellings."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import chance, clock
from dealt_core.notifications.mail.topics import Topic
from dealt_core.platform import store
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.store import Item, JsonAttribute, Key
from dealt_core.players import addresses

WINDOW = timedelta(days=1, seconds=1)


class SentItem(Item, discriminator="sent_mail"):
    revision = NumberAttribute(default=0)
    entries = JsonAttribute()  # [time, digest of the reader, digest of the occasion]
    stamp = UnicodeAttribute(default="")  # of the write, so that its retry knows it

    @staticmethod
    def key(email: str, topic: Topic) -> "Key[SentItem]":
        return Key(SentItem, addresses.partition(addresses.mailbox(email)), f"SENT#{topic}")


@dataclass(frozen=True)
class SentLog:
    """As it stands for one mail that is yet to go. An earlier try of that mail does not count."""

    key: Key[SentItem]
    revision: int
    others: list[tuple[int, str, str]]
    last_try: datetime  # of any mail, this one too
    reader: str
    occasion: str

    @classmethod
    def read(cls, email: str, topic: Topic, *, reader: str, occasion: str) -> "SentLog":
        key = SentItem.key(email, topic)
        item = store.read(key).even_expired(key)
        mine = (chance.digest(reader + occasion)[:12], chance.digest(occasion)[:12])
        since = clock.epoch(clock.now() - WINDOW)
        entries = [tuple(entry) for entry in item.entries] if item else []
        others = [entry for entry in entries if entry[0] > since and entry[1:] != mine]
        last_try = clock.from_epoch(max((entry[0] for entry in entries), default=since))
        return cls(key, int(item.revision) if item else 0, others, last_try, *mine)

    @property
    def times(self) -> list[datetime]:
        return sorted(clock.from_epoch(at) for at, _, _ in self.others)

    @property
    def has_had_it(self) -> bool:
        """Another account in this inbox has been mailed on the same occasion."""
        return any(occasion == self.occasion for _, _, occasion in self.others)

    @contextmanager
    def sending(self) -> Iterator[None]:
        """The mail is counted before it goes, so that two at once cannot both be the last."""
        entry = (clock.epoch(), self.reader, self.occasion)
        if not self._saved([*self.others, entry], over=self.revision):
            raise RetryLater("another mail is going to this inbox")
        try:
            yield
        except RetryLater:
            self._saved(self.others, over=self.revision + 1)
            raise

    def _saved(self, entries: list[tuple[int, str, str]], *, over: int) -> bool:
        ttl = clock.epoch(clock.now() + WINDOW)
        item = self.key.new(revision=over + 1, entries=entries, stamp=chance.new_id(), ttl=ttl)
        unchanged = (SentItem.revision == over) | (SentItem.stamp == item.stamp)
        return store.try_write(store.put(item, SentItem.pk.does_not_exist() | unchanged))
