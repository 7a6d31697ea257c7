"""The table's stream, filtered to jobs that are due and to what TTL has removed."""

from datetime import timedelta
from typing import Any

from aws_lambda_powertools.utilities.batch import (
    BatchProcessor,
    EventType,
    process_partial_response,
)
from aws_lambda_powertools.utilities.batch.types import PartialItemFailureResponse
from aws_lambda_powertools.utilities.data_classes.dynamo_db_stream_event import (
    DynamoDBRecord,
    DynamoDBRecordEventName,
)
from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.writes import clearing
from dealt_core.platform import clock, logs, outbox, schedules, store
from dealt_core.platform.chance import digest
from dealt_core.platform.outbox import OutboxJob, RetryLater
from dealt_core.platform.store import Key
from dealt_outbox.jobs import HANDLERS

LONGEST_WAIT = timedelta(hours=1)
GIVEN_UP_AFTER = timedelta(days=14)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> PartialItemFailureResponse:
    """A job that fails holds up no other. Lambda comes back to it, and finds the rest done."""
    # What TTL removed has no other copy, so it is saved before any job can use up the time.
    records = sorted(event["Records"], key=lambda record: record["eventName"] != "REMOVE")
    processor = BatchProcessor(EventType.DynamoDBStreams, raise_on_entire_batch_failure=False)
    return process_partial_response({"Records": records}, _take, processor, context)


def _take(record: DynamoDBRecord) -> None:
    logs.correlate("")
    change = record["dynamodb"]  # in DynamoDB's own JSON, which is what the store loads
    try:
        if record.event_name is not DynamoDBRecordEventName.REMOVE:
            _run(Key(OutboxJob, change["Keys"]["pk"]["S"], change["Keys"]["sk"]["S"]))
        elif change["OldImage"]["kind"]["S"] == "table":
            store.try_write(clearing(store.load(TableItem, change["OldImage"]).unpacked()))
        else:
            _revive(store.load(OutboxJob, change["OldImage"]))
    except Exception:
        logs.logger.exception("job failed", key=change["Keys"])
        raise


def _run(key: Key[OutboxJob]) -> None:
    job = store.get(key)
    if job is None:
        return  # the stream has repeated one that is done
    logs.correlate(job.correlation_id)
    try:
        handler = HANDLERS.get(job.kind_of_job)
        if handler is None:
            raise RetryLater("a later release made this job")
        handler.run(handler.payload.read(job.payload))
    except RetryLater as refusal:
        _postpone(job, str(refusal))
        return
    store.try_write(store.delete(key))
    logs.logger.info("job done", job=job.kind_of_job, about=job.pk)


def _postpone(job: OutboxJob, cause: str) -> None:
    if _given_up(job):
        store.try_write(store.delete(job.primary_key))
        return
    wait = min(timedelta(minutes=2 ** min(job.tries, 10)), LONGEST_WAIT)
    name = f"errand-{digest(job.pk + job.sk)[:32]}"
    schedules.wake(name, at=clock.now() + wait, message={"pk": job.pk, "sk": job.sk})
    # An hour of refusals is the operator's business, and an error sets off their alarm.
    log = logs.logger.error if wait == LONGEST_WAIT else logs.logger.warning
    log("job postponed", job=job.kind_of_job, about=job.pk, cause=cause)
    logs.count("ErrandsPostponed")


def _revive(job: OutboxJob) -> None:
    """TTL removed it undone: it was a backstop, or every retry of it failed."""
    logs.correlate(job.correlation_id)
    if not _given_up(job):
        store.try_write(outbox.reviving(job))


def _given_up(job: OutboxJob) -> bool:
    """Only a message is ever dropped. A deletion, say, is tried for as long as it takes."""
    old = clock.now() > clock.from_epoch(job.created_at) + GIVEN_UP_AFTER
    handler = HANDLERS.get(job.kind_of_job)
    if given_up := old and bool(handler and handler.payload.IS_MESSAGE):
        logs.logger.error("job given up", job=job.kind_of_job, about=job.pk)
    return given_up
