"""The outbox's rows: work that must follow a commit, written in the same transaction.

The stream hands each errand to the outbox, which deletes it once it is done. One that is
still there when its TTL passes comes back by the stream again.
"""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core.platform import clock, logs, store
from dealt_core.platform.store import Item, JsonAttribute, Key, Write

FORGOTTEN_AFTER = timedelta(hours=1)

# The stream's filter passes only what is due. What is asleep waits for its TTL.
DUE, ASLEEP = "due", "asleep"


class JobKind(StrEnum):
    NEWS = "news"  # a table changed: notices, frames, pushes and its next timer
    TIMER = "timer"  # a schedule that Scheduler did not take the first time
    LOOK = "look"  # settle a table whose timer may have been lost
    CLEAR = "clear"  # a table is gone: delete what pointed to it
    PUSH = "push"  # a push that SNS did not take the first time
    SUMMARY = "summary"  # one reader's email
    PROFILE = "profile"  # carry a changed name, or statement of age, to the player's games
    BLOCK = "block"  # veto what is open between two players
    SIGN_OUT = "sign_out"  # end the devices and sockets of a token
    BAN = "ban"  # take a player away from their games
    ERASE = "erase"  # delete an account
    REPORT = "report"  # alert the operator
    TIDY_DECK = "tidy_deck"  # delete a version of a deck, unless something uses it


class RetryLater(Exception):
    """Another service is refusing for now. The errand waits, and holds nothing else up."""


class OutboxJob(Item, discriminator="errand"):
    EXPIRES = False

    job = UnicodeAttribute()
    state = UnicodeAttribute(default=DUE)
    details = JsonAttribute()
    trace = UnicodeAttribute(default="")
    created_at = NumberAttribute()
    tries = NumberAttribute(default=0)


def errand(pk: str, job: JobKind, name: str, details: dict[str, Any]) -> OutboxJob:
    """`pk` is the partition of whatever the errand is about, and `name` is unique within it."""
    return Key(OutboxJob, pk, f"ERRAND#{job}#{name}").new(
        job=job.value,
        details=details,
        trace=logs.trace.get(),
        created_at=clock.epoch(),
        ttl=clock.epoch(clock.now() + FORGOTTEN_AFTER),
    )


def asleep(sleeper: OutboxJob, *, until: datetime) -> OutboxJob:
    """A backstop: TTL wakes it, perhaps days late, unless it has been deleted by then."""
    sleeper.state = ASLEEP
    sleeper.created_at = sleeper.ttl = clock.epoch(until)
    return sleeper


def reviving(removed: OutboxJob) -> Write:
    """Put back, as due, an errand that TTL has removed."""
    removed.state, removed.ttl = DUE, clock.epoch(clock.now() + FORGOTTEN_AFTER)
    return store.put(removed, OutboxJob.pk.does_not_exist())


def nudge(pk: str, sk: str) -> Write:
    """Put an errand that is still undone on the stream again."""
    return store.update(
        Key(OutboxJob, pk, sk), OutboxJob.tries.add(1), only_if=OutboxJob.pk.exists()
    )
