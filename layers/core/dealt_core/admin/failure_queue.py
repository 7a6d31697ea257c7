"""Reading the Failures queue: what Lambda gave up on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from dealt_core.admin.answers import Row

HIDDEN_SECONDS = 300


@dataclass
class Failure:
    id: str
    receipt: str
    record: dict[str, Any]
    deleted: bool = False

    @property
    def function(self) -> str:
        return str(self.record.get("requestContext", {}).get("functionArn", ""))

    def describe(self) -> Row:
        reply = self.record.get("responsePayload")
        return {
            "failure": self.id,
            "at": self.record.get("timestamp"),
            "function": self.function.partition(":function:")[2].partition(":")[0] or None,
            "condition": self.record.get("requestContext", {}).get("condition"),
            "error": reply.get("errorMessage") if isinstance(reply, dict) else None,
        }


def listing(queue: Any, url: str, *, most: int | None = None) -> list[Row]:
    """`queue` is a client of SQS."""
    with waiting(queue, url) as failures:
        return [failure.describe() for failure in islice(failures, most)]


@contextmanager
def waiting(queue: Any, url: str) -> Iterator[Iterator[Failure]]:
    """Reading a message hides it, and the alarm with it, so whatever is kept is shown again."""
    seen = dict[str, Failure]()

    def each_once() -> Iterator[Failure]:
        while True:
            messages = queue.receive_message(
                QueueUrl=url,
                MaxNumberOfMessages=10,
                VisibilityTimeout=HIDDEN_SECONDS,
                WaitTimeSeconds=1,  # without a wait, SQS asks only some of its servers
            ).get("Messages", [])
            batch = [
                Failure(m["MessageId"], m["ReceiptHandle"], parsed(m["Body"])) for m in messages
            ]
            new = [failure for failure in batch if failure.id not in seen]
            seen.update({failure.id: failure for failure in batch})
            if not new:
                return
            yield from new

    try:
        yield each_once()
    finally:
        for failure in seen.values():
            if not failure.deleted:
                queue.change_message_visibility(
                    QueueUrl=url, ReceiptHandle=failure.receipt, VisibilityTimeout=0
                )


def parsed(body: str) -> dict[str, Any]:
    try:
        record = json.loads(body)
    except ValueError:
        return {}
    return record if isinstance(record, dict) else {}
