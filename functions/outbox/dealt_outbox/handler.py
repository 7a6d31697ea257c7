"""The table's stream, filtered to jobs that are due and to what TTL has removed."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any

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

from dealt_core import clock
from dealt_core.chance import digest
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.jobs import clearing
from dealt_core.games.tables.news import News
from dealt_core.platform import logs, outbox, schedules, store, time_budget
from dealt_core.platform.outbox import OutboxJob, RetryLater
from dealt_outbox import table_news

if TYPE_CHECKING:
    from dealt_outbox.jobs import Handler

LONGEST_WAIT = timedelta(hours=1)
GIVEN_UP_AFTER = timedelta(days=14)
RESUMED_IN_A_ROW = 10  # Lambda stops a function that has set itself off some 16 times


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
            _run(store.load(OutboxJob, change["NewImage"]))
        elif change["OldImage"]["kind"]["S"] == "table":
            store.try_write(clearing(store.load(TableItem, change["OldImage"]).unpacked()))
        else:
            _revive(store.load(OutboxJob, change["OldImage"]))
    except Exception:
        logs.logger.exception("job failed", key=change["Keys"])
        raise


def _run(streamed: OutboxJob) -> None:
    key = streamed.primary_key
    # A player waits for news, which looks for its own job in a read that it makes anyway.
    job = streamed if streamed.kind_of_job == News.KIND else store.get(key)
    if job is None or job.wakes_at:
        return  # the stream has repeated one that is done, or postponed
    logs.correlate(job.correlation_id)
    try:
        with time_budget.allowing(time_budget.JOB_BUDGET):
            _do(job)
    except time_budget.OutOfTime:
        _resume(job)
        return
    except RetryLater as refusal:
        _postpone(job, refusal)
        return
    store.try_write(store.delete(key))
    logs.logger.info("job done", job=job.kind_of_job, about=job.pk)


def _do(job: OutboxJob) -> None:
    if job.kind_of_job == News.KIND:
        table_news.follow(News.read(job.payload))
    elif handler := _other_handlers().get(job.kind_of_job):
        handler.run(handler.payload.read(job.payload))
    else:
        raise RetryLater("a later release made this job")


def _other_handlers() -> dict[str, "Handler"]:
    from dealt_outbox.jobs import HANDLERS  # most of the core, which news need not wait for

    return HANDLERS


def _resume(job: OutboxJob) -> None:
    """It goes on behind whatever else is waiting."""
    if (job.tries + 1) % RESUMED_IN_A_ROW:
        store.try_write(outbox.requeue(job.pk, job.sk))
    else:
        _postpone(job, RetryLater("it has run for long", until=clock.now()))


def _postpone(job: OutboxJob, refusal: RetryLater) -> None:
    if _given_up(job):
        store.try_write(store.delete(job.primary_key))
        return
    wait = min(timedelta(minutes=2 ** min(job.tries, 10)), LONGEST_WAIT)
    until = refusal.until or clock.now() + wait
    name = f"errand-{digest(job.pk + job.sk)[:32]}"
    schedules.wake(name, at=until, message={"pk": job.pk, "sk": job.sk})
    store.try_write(outbox.postponing(job, until=until))
    if refusal.until:
        return
    # An hour of refusals is the operator's business, and an error sets off their alarm.
    log = logs.logger.error if wait == LONGEST_WAIT else logs.logger.warning
    log("job postponed", job=job.kind_of_job, about=job.pk, cause=str(refusal))
    logs.count("JobsPostponed")


def _revive(job: OutboxJob) -> None:
    """TTL removed it undone: it was a backstop, or every retry of it failed."""
    logs.correlate(job.correlation_id)
    if not _given_up(job):
        store.try_write(outbox.reviving(job))


def _given_up(job: OutboxJob) -> bool:
    """Only a message is ever dropped. A deletion, say, is tried for as long as it takes."""
    old = clock.now() > clock.from_epoch(job.created_at) + GIVEN_UP_AFTER
    handler = _other_handlers().get(job.kind_of_job)
    if given_up := old and bool(handler and handler.payload.IS_MESSAGE):
        logs.logger.error("job given up", job=job.kind_of_job, about=job.pk)
    return given_up
