"""The outbox: jobs that must follow a commit, written as rows in the same transaction.

The stream hands each job to the outbox function, which deletes it once it is done. One that is
still there when its TTL passes comes back by the stream again.
"""

from dataclasses import asdict, dataclass, fields
from datetime import datetime, timedelta
from typing import Any, ClassVar, Self

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import clock
from dealt_core.platform import logs, store
from dealt_core.platform.store import Item, JsonAttribute, Key, Write

FORGOTTEN_AFTER = timedelta(hours=1)
EARLY_SECONDS = 10  # by which Scheduler's clock may be ahead of ours

# The stream's filter passes only what is due. What is asleep waits for a schedule or its TTL.
DUE, ASLEEP = "due", "asleep"


class RetryLater(Exception):
    """The job waits, and holds nothing else up.

    With `until` the wait is planned. Without, a service is refusing, and each wait is longer.
    """

    def __init__(self, cause: str, *, until: datetime | None = None) -> None:
        super().__init__(cause)
        self.until = until


@dataclass(frozen=True)
class Payload:
    """What a kind of job is told, in JSON's types. A new field needs a default."""

    KIND: ClassVar[str]
    IS_MESSAGE: ClassVar[bool] = False  # only a message is ever given up on

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        """Without whatever a later release added."""
        return cls(**{f.name: stored[f.name] for f in fields(cls) if f.name in stored})


class OutboxJob(Item, discriminator="errand"):
    EXPIRES = False

    kind_of_job = UnicodeAttribute(attr_name="job")
    state = UnicodeAttribute(default=DUE)
    payload = JsonAttribute(attr_name="details")
    correlation_id = UnicodeAttribute(default="", attr_name="trace")
    created_at = NumberAttribute()
    tries = NumberAttribute(default=0)
    wakes_at = NumberAttribute(null=True)  # while it is postponed


def key(pk: str, kind: type[Payload], name: str = "") -> Key[OutboxJob]:
    return Key(OutboxJob, pk, f"ERRAND#{kind.KIND}#{name}")


def job(pk: str, name: str, payload: Payload) -> OutboxJob:
    """`pk` is the partition of whatever the job is about, and `name` is unique within it."""
    return key(pk, type(payload), name).new(
        kind_of_job=payload.KIND,
        payload=asdict(payload),
        correlation_id=logs.correlation_id(),
        created_at=clock.epoch(),
        ttl=clock.epoch(clock.now() + FORGOTTEN_AFTER),
    )


def enqueue(pk: str, name: str, payload: Payload) -> Write:
    return store.put(job(pk, name, payload))


def asleep(sleeper: OutboxJob, *, until: datetime) -> OutboxJob:
    """A backstop: TTL wakes it, perhaps days late, unless it has been deleted by then."""
    sleeper.state = ASLEEP
    sleeper.created_at = sleeper.ttl = clock.epoch(until)
    return sleeper


def postponing(waiter: OutboxJob, *, until: datetime) -> Write:
    """Its TTL moves to after its schedule, so that the two never both bring it back."""
    return store.update(
        waiter.primary_key,
        OutboxJob.state.set(ASLEEP),
        OutboxJob.wakes_at.set(clock.epoch(until)),
        OutboxJob.ttl.set(clock.epoch(until + FORGOTTEN_AFTER)),
        only_if=OutboxJob.tries == waiter.tries,
    )


def reviving(removed: OutboxJob) -> Write:
    """Put back, as due, a job that TTL has removed."""
    removed.state, removed.ttl = DUE, clock.epoch(clock.now() + FORGOTTEN_AFTER)
    removed.wakes_at = None
    return store.put(removed, OutboxJob.pk.does_not_exist())


def requeue(pk: str, sk: str) -> Write:
    """Put a job that is still undone on the stream again, unless it waits for a later schedule."""
    its_time = OutboxJob.wakes_at.does_not_exist() | (
        OutboxJob.wakes_at <= clock.epoch() + EARLY_SECONDS
    )
    return store.update(
        Key(OutboxJob, pk, sk),
        OutboxJob.tries.add(1),
        OutboxJob.state.set(DUE),
        OutboxJob.wakes_at.remove(),
        only_if=OutboxJob.pk.exists() & its_time,
    )
