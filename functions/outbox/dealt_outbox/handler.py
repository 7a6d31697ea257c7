"""The table's stream, filtered to errands that are due and to what TTL has removed."""

from datetime import timedelta
from typing import Any

from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.writes import clearing
from dealt_core.platform import clock, logs, outbox, schedules, store
from dealt_core.platform.chance import digest
from dealt_core.platform.outbox import OutboxJob, RetryLater
from dealt_core.platform.store import Key
from dealt_outbox.jobs import JOBS

LONGEST_WAIT = timedelta(hours=1)
GIVEN_UP_AFTER = timedelta(days=14)
MESSAGES = (outbox.JobKind.PUSH, outbox.JobKind.SUMMARY, outbox.JobKind.REPORT)


def lambda_handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    records = event["Records"]
    # What TTL removed has no other copy, so it is saved before any errand can fail the batch.
    undone = sorted(records, key=lambda record: record["eventName"] != "REMOVE")
    while undone:
        try:
            _take(undone[0])
        except Exception:
            logs.logger.exception("errand failed", key=undone[0]["dynamodb"]["Keys"])
            # Lambda starts again from the record named, so going on would only repeat work.
            first = next(record for record in records if record in undone)
            return {"batchItemFailures": [{"itemIdentifier": first["dynamodb"]["SequenceNumber"]}]}
        del undone[0]
    return {"batchItemFailures": []}


def _take(record: dict[str, Any]) -> None:
    logs.trace.set("")
    change = record["dynamodb"]
    if record["eventName"] != "REMOVE":
        _run(Key(OutboxJob, change["Keys"]["pk"]["S"], change["Keys"]["sk"]["S"]))
    elif change["OldImage"]["kind"]["S"] == "table":
        store.try_write(clearing(store.load(TableItem, change["OldImage"]).unpacked()))
    else:
        _revive(store.load(OutboxJob, change["OldImage"]))


def _run(key: Key[OutboxJob]) -> None:
    errand = store.get(key)
    if errand is None:
        return  # the stream has repeated one that is done
    logs.trace.set(errand.trace)
    try:
        JOBS[outbox.JobKind(errand.job)](errand.details)
    except RetryLater as refusal:
        _postpone(errand, str(refusal))
        return
    store.try_write(store.delete(key))
    logs.logger.info("errand done", job=errand.job, about=errand.pk)


def _postpone(errand: OutboxJob, cause: str) -> None:
    if _given_up(errand):
        store.try_write(store.delete(errand.primary_key))
        return
    wait = min(timedelta(minutes=2 ** min(errand.tries, 10)), LONGEST_WAIT)
    name = f"errand-{digest(errand.pk + errand.sk)[:32]}"
    schedules.wake(name, at=clock.now() + wait, message={"pk": errand.pk, "sk": errand.sk})
    # An hour of refusals is the operator's business, and an error sets off their alarm.
    log = logs.logger.error if wait == LONGEST_WAIT else logs.logger.warning
    log("errand postponed", job=errand.job, about=errand.pk, cause=cause)
    logs.count("ErrandsPostponed")


def _revive(errand: OutboxJob) -> None:
    """TTL removed it undone: it was a backstop, or every retry of it failed."""
    logs.trace.set(errand.trace)
    if not _given_up(errand):
        store.try_write(outbox.reviving(errand))


def _given_up(errand: OutboxJob) -> bool:
    """Only a message is ever dropped. A deletion, say, is tried for as long as it takes."""
    old = clock.now() > clock.from_epoch(errand.created_at) + GIVEN_UP_AFTER
    if given_up := old and errand.job in MESSAGES:
        logs.logger.error("errand given up", job=errand.job, about=errand.pk)
    return given_up
