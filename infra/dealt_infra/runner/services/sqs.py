"""The queue in which Lambda leaves what failed every retry, and the calls that empty it."""

import hashlib
import json

from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.journal import Row
from dealt_infra.runner.permissions import Need, allowing
from dealt_infra.runner.template.blueprint import Function

MESSAGES = "failures"
HIDDEN_SECONDS = 30


class Queues:
    def __init__(self, stack_context: StackContext) -> None:
        self._stack_context = stack_context
        self._hidden_until: dict[str, float] = {}

    @property
    def bodies(self) -> list[Json]:
        return [
            json.loads(message["Body"]) for message in self._stack_context.journal.values(MESSAGES)
        ]

    def sending(self, function: Function, queue: str | None, body: Json) -> list[Row]:
        """Lambda sends with the function's own role, and drops the message if it may not."""
        if queue is None or not allowing(function.role, Need("sqs:SendMessage", queue)):
            self._stack_context.report(
                f"{function.logical} failed every retry, and its work is lost"
            )
            return []
        self._stack_context.report(
            f"{function.logical} failed every retry; its work is in the queue"
        )
        name, text = self._stack_context.uuid(), json.dumps(body)
        message = {
            "MessageId": name,
            "ReceiptHandle": name,
            "Body": text,
            "MD5OfBody": hashlib.md5(text.encode(), usedforsecurity=False).hexdigest(),
            "Attributes": {"SentTimestamp": str(int(self._stack_context.epoch() * 1000))},
        }
        return [Row(MESSAGES, name, message)]

    def handle(self, call: Call) -> Json:
        request, journal, now = (
            call.request,
            self._stack_context.journal,
            self._stack_context.epoch(),
        )
        if request.get("QueueUrl") not in self._stack_context.blueprint.names("AWS::SQS::Queue"):
            raise AwsError("QueueDoesNotExist", "The specified queue does not exist.")
        with journal.lock:
            messages = journal.shelf(MESSAGES)
            visible = [name for name in messages if self._hidden_until.get(name, 0) <= now]
            hide_until = now + request.get("VisibilityTimeout", HIDDEN_SECONDS)
            match call.operation:
                case "ReceiveMessage":
                    taken = visible[: request.get("MaxNumberOfMessages", 1)]
                    self._hidden_until.update(dict.fromkeys(taken, hide_until))
                    return {"Messages": [messages[name] for name in taken]} if taken else {}
                case "ChangeMessageVisibility":
                    self._hidden_until[request["ReceiptHandle"]] = hide_until
                    return {}
                case "DeleteMessage":
                    journal.commit(Row(MESSAGES, request["ReceiptHandle"], None))
                    self._hidden_until.pop(request["ReceiptHandle"], None)
                    return {}
                case "GetQueueAttributes":
                    counts = {
                        "ApproximateNumberOfMessages": str(len(visible)),
                        "ApproximateNumberOfMessagesNotVisible": str(len(messages) - len(visible)),
                    }
                    return {"Attributes": counts}
        raise AwsError("UnsupportedOperation", f"The runner has no {call.operation}")


def queued(message: Json) -> float:
    return int(message["Attributes"]["SentTimestamp"]) / 1000
