"""The table's stream, with one shard, and the event source mapping that reads it."""

import itertools
import json
from dataclasses import dataclass
from datetime import UTC, datetime

from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.journal import Row
from dealt_infra.runner.process import REGION
from dealt_infra.runner.services.engine import Change, Item, size
from dealt_infra.runner.services.filters import matches
from dealt_infra.runner.services.lambdas import Lambdas, Outcome
from dealt_infra.runner.services.sqs import Queues
from dealt_infra.runner.template.blueprint import failure_destination

PENDING, GIVEN_UP = "stream", "stream-given-up"
SHARD = "shardId-00000000000000000001-00000001"
KEPT_SECONDS = 24 * 3600
TTL_IDENTITY = {"type": "Service", "principalId": "dynamodb.amazonaws.com"}


@dataclass
class _Batch:
    records: list[Json]
    failures: int = 0


class Stream:
    def __init__(self, stack_context: StackContext, lambdas: Lambdas, queues: Queues) -> None:
        self._stack_context, self._lambdas, self._queues = stack_context, lambdas, queues
        self._mapping = mapping = stack_context.blueprint.mapping
        self._function = stack_context.blueprint.require_function(mapping["FunctionName"])
        filters = mapping.get("FilterCriteria", {}).get("Filters", [])
        self._patterns = [json.loads(one["Pattern"]) for one in filters] or [{}]
        self._view = stack_context.blueprint.table["StreamSpecification"]["StreamViewType"]
        self._numbers = itertools.count(stack_context.starts * 10**20)
        self._begun: list[_Batch] = []  # what must be done with before any later record
        self._busy = False

    @property
    def pending(self) -> list[Json]:
        """The records that passed the filter and are not yet done with, oldest first."""
        return self._stack_context.journal.values(PENDING)

    def recording(self, key: Item, change: Change, *, by_ttl: bool) -> list[Row]:
        """The record of a change, to be saved with it, unless the filter drops it."""
        number = next(self._numbers)
        images = {"NewImage": change.new, "OldImage": change.old}
        shown = {n: image for n, image in images.items() if image and n[:3].upper() in self._view}
        record: Json = {
            "eventID": f"{number:032x}",
            "eventName": "INSERT" if not change.old else "MODIFY" if change.new else "REMOVE",
            "eventVersion": "1.1",
            "eventSource": "aws:dynamodb",
            "awsRegion": REGION,
            "dynamodb": {
                "ApproximateCreationDateTime": int(self._stack_context.epoch()),
                "Keys": key,
                **shown,
                "SequenceNumber": str(number),
                "StreamViewType": self._view,
            },
            **({"userIdentity": TTL_IDENTITY} if by_ttl else {}),
            "eventSourceARN": self._mapping["EventSourceArn"],
        }
        if not any(matches(pattern, record) for pattern in self._patterns):
            return []
        record["dynamodb"]["SizeBytes"] = size(key) + sum(map(size, shown.values()))
        return [Row(PENDING, str(number), record)]

    def deliver_next(self) -> bool:
        """One attempt at one batch. False if there is none, or if one is being delivered."""
        journal = self._stack_context.journal
        with journal.lock:
            if self._busy or not journal.shelf(PENDING):
                return False
            if not self._begun:
                most = int(self._mapping.get("BatchSize", 100))
                self._begun = [_Batch([*itertools.islice(journal.shelf(PENDING).values(), most)])]
            batch, self._busy = self._begun[0], True
        try:
            outcome = self.invoke(batch.records)
            with journal.lock:
                self._begun[:1] = self._left_of(batch, outcome)
        finally:
            self._busy = False
        return True

    def invoke(self, records: list[Json]) -> Outcome:
        """Hand records to the function, and take no note of it: a repeat, for instance."""
        return self._lambdas.run(self._function, json.loads(json.dumps({"Records": records})))

    def drop(self, records: list[Json]) -> None:
        """Lose records, between deliveries."""
        with self._stack_context.journal.lock:
            self._stack_context.journal.commit(*_done_with(records))
            self._begun = []

    def handle(self, call: Call) -> Json:
        """The Streams API, for replays. It holds only the records that were given up."""
        oldest = self._stack_context.epoch() - KEPT_SECONDS
        kept = [r for r in self._stack_context.journal.values(GIVEN_UP) if created(r) > oldest]
        match call.operation, call.request:
            case "GetShardIterator", {"ShardIteratorType": "TRIM_HORIZON"}:
                return {"ShardIterator": "0"}
            case "GetShardIterator", {"ShardIteratorType": kind, "SequenceNumber": number}:
                if number not in map(_number, kept):
                    raise AwsError("TrimmedDataAccessException", "The record is past the horizon")
                return {"ShardIterator": str(int(number) + kind.startswith("AFTER"))}
            case "GetRecords", {"ShardIterator": str(start)} if start.isdecimal():
                found = [r for r in kept if int(_number(r)) >= int(start)]
                found = found[: call.request.get("Limit", 1000)]
                after = str(int(_number(found[-1])) + 1) if found else start
                return {"Records": found, "NextShardIterator": after}
        raise AwsError("ValidationException", f"The runner has no such {call.operation}")

    def _left_of(self, batch: _Batch, outcome: Outcome) -> list[_Batch]:
        records = batch.records
        done = self._checkpoint(records, outcome)
        if done is None and len(records) > 1 and self._mapping.get("BisectBatchOnFunctionError"):
            half = len(records) // 2  # splitting uses up no retry
            return [_Batch(records[:half], batch.failures), _Batch(records[half:], batch.failures)]
        self._stack_context.journal.commit(*_done_with(records[: done or 0]))
        batch.records = records[done or 0 :]
        batch.failures += 1
        if not batch.records:
            return []
        if not 0 <= int(self._mapping.get("MaximumRetryAttempts", -1)) < batch.failures:
            return [batch]
        self._give_up(batch, outcome)
        return []

    def _checkpoint(self, records: list[Json], outcome: Outcome) -> int | None:
        """How many records are done, or None if the batch failed as a whole."""
        if outcome.error:
            return None
        reports = "ReportBatchItemFailures" in self._mapping.get("FunctionResponseTypes", [])
        if not reports or not outcome.result:
            return len(records)
        numbers = [_number(record) for record in records]
        try:
            failed = outcome.result.get("batchItemFailures") or []
            return min((numbers.index(f["itemIdentifier"]) for f in failed), default=len(records))
        except (AttributeError, KeyError, TypeError, ValueError):
            return None

    def _give_up(self, batch: _Batch, outcome: Outcome) -> None:
        first, last = batch.records[0], batch.records[-1]
        message = self._lambdas.failure_report(self._function, outcome, batch.failures) | {
            "DDBStreamBatchInfo": {
                "shardId": SHARD,
                "startSequenceNumber": _number(first),
                "endSequenceNumber": _number(last),
                "approximateArrivalOfFirstRecord": _arrival(first),
                "approximateArrivalOfLastRecord": _arrival(last),
                "batchSize": len(batch.records),
                "streamArn": self._mapping["EventSourceArn"],
            }
        }
        message["requestContext"]["condition"] = "RetryAttemptsExhausted"
        self._stack_context.journal.commit(
            *_done_with(batch.records),
            *(Row(GIVEN_UP, _number(record), record) for record in batch.records),
            *self._queues.sending(self._function, failure_destination(self._mapping), message),
        )


def _done_with(records: list[Json]) -> list[Row]:
    return [Row(PENDING, _number(record), None) for record in records]


def _number(record: Json) -> str:
    return str(record["dynamodb"]["SequenceNumber"])


def created(record: Json) -> int:
    return int(record["dynamodb"]["ApproximateCreationDateTime"])


def _arrival(record: Json) -> str:
    return f"{datetime.fromtimestamp(created(record), UTC):%Y-%m-%dT%H:%M:%SZ}"
