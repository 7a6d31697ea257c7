"""The Failures queue: what Lambda gave up on. A message leaves it only once it is replayed."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any

from botocore.exceptions import ClientError

from dealt_core.admin import failure_queue, log
from dealt_core.admin.answers import Refusal, Row
from dealt_core.admin.failure_queue import Failure
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.jobs import clearing
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import OutboxJob
from dealt_infra.admin import unfinished
from dealt_infra.admin.target import Target

MOST_EMPTY_PAGES = 50  # a stream may answer with nothing on the way to its records


class _TooOld(Exception):
    """The stream keeps its records for 24 hours."""


def listing(target: Target) -> list[Row]:
    return failure_queue.listing(target.client("sqs"), target.failures_url)


def replay(target: Target) -> list[Row]:
    """It reads the table whole, which finds what the stream and the queue no longer hold."""
    rows: list[Row] = []
    with log.doing("replay"), _waiting(target) as failures:
        for failure in failures:
            try:
                outcome = _replay(target, failure)
                _delete(target, failure)
            except (Refusal, ClientError, store.NewerFormat) as cause:
                outcome = f"kept: {cause}"
            rows.append({**failure.describe(), "replayed": failure.deleted, "outcome": outcome})
    if found := unfinished.resume(target):
        rows.append({"replayed": True, "outcome": f"other jobs back on the stream: {found}"})
    return rows


def discard(target: Target, failure_id: str) -> Row:
    with _waiting(target) as failures:
        for failure in failures:
            if failure.id == failure_id:
                with log.doing("discard", failure.id):
                    _delete(target, failure)
                return {**failure.describe(), "outcome": "discarded"}
    raise Refusal(f"There is no failure {failure_id} in the queue.")


def _waiting(target: Target) -> AbstractContextManager[Iterator[Failure]]:
    return failure_queue.waiting(target.client("sqs"), target.failures_url)


def _delete(target: Target, failure: Failure) -> None:
    target.client("sqs").delete_message(QueueUrl=target.failures_url, ReceiptHandle=failure.receipt)
    failure.deleted = True


def _replay(target: Target, failure: Failure) -> str:
    if batch := failure.record.get("DDBStreamBatchInfo"):
        try:
            return f"jobs back on the stream: {sum(map(_take_again, _records(target, batch)))}"
        except _TooOld:
            return "older than the stream's 24 hours: its jobs are looked for in the table"
    if "requestPayload" not in failure.record:
        raise Refusal("it is not a record that Lambda writes")
    answer = target.client("lambda").invoke(
        FunctionName=failure.function, Payload=json.dumps(failure.record["requestPayload"])
    )
    if answer.get("FunctionError"):
        error = failure_queue.parsed(answer["Payload"].read().decode()).get("errorMessage")
        raise Refusal(f"it failed again: {error}")
    return "the function ran"


def _records(target: Target, batch: dict[str, Any]) -> Iterator[dict[str, Any]]:
    stream, last = target.client("dynamodbstreams"), int(batch["endSequenceNumber"])
    try:
        iterator = stream.get_shard_iterator(
            StreamArn=batch["streamArn"],
            ShardId=batch["shardId"],
            ShardIteratorType="AT_SEQUENCE_NUMBER",
            SequenceNumber=batch["startSequenceNumber"],
        )["ShardIterator"]
        empty = 0
        while iterator and empty < MOST_EMPTY_PAGES:
            page = stream.get_records(ShardIterator=iterator)
            for record in page["Records"]:
                if (number := int(record["dynamodb"]["SequenceNumber"])) > last:
                    raise _TooOld
                yield record
                if number == last:
                    return
            iterator, empty = page.get("NextShardIterator"), 0 if page["Records"] else empty + 1
    except ClientError as error:
        gone = ("TrimmedDataAccessException", "ResourceNotFoundException")
        if error.response["Error"].get("Code") not in gone:
            raise
    raise _TooOld


def _take_again(record: dict[str, Any]) -> bool:
    """The stream is unfiltered here, so most records are none of the outbox's business."""
    change = record["dynamodb"]
    image = change.get("NewImage") or change["OldImage"]
    kind = image.get("kind", {}).get("S")
    if record["eventName"] != "REMOVE":
        due = kind == "errand" and image["state"]["S"] == outbox.DUE
        return due and store.try_write(outbox.requeue(image["pk"]["S"], image["sk"]["S"]))
    if "userIdentity" not in record:
        return False  # deleted by us, not by TTL
    if kind == "table":
        return store.try_write(clearing(store.load(TableItem, image).unpacked()))
    if kind == "errand":
        return store.try_write(outbox.reviving(store.load(OutboxJob, image)))
    return False
