"""Lambda: the real handlers, invoked at once or from a queue with retries."""

import json
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from contextvars import Context
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from typing import Any

from dealt_infra.runner.clocks import Agenda, FrozenClock
from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError, Killed
from dealt_infra.runner.journal import Row
from dealt_infra.runner.services.sqs import Queues
from dealt_infra.runner.template.blueprint import Function

EVENTS = "events"
MOST_PAYLOAD_BYTES = 6 * 1024 * 1024
RETRY_SECONDS = 60  # one minute before the second attempt, two before the third

# Given a function's logical id and an attempt to run.
Start = Callable[[str, Callable[[], None]], Future[object]]

_importing = threading.RLock()


@dataclass(frozen=True)
class Invocation:
    """Also the `context` that a handler is given, hence the names."""

    function: Function
    aws_request_id: str
    host: str | None  # by which the caller reached the runner
    began: float | None  # in real time; None under a frozen clock, where nothing times out
    function_name: str
    invoked_function_arn: str
    memory_limit_in_mb: str
    function_version: str = "$LATEST"

    def get_remaining_time_in_millis(self) -> int:
        spent = 0 if self.began is None else time.monotonic() - self.began
        return int((self.function.timeout - spent) * 1000)


@dataclass(frozen=True)
class Outcome:
    request_id: str
    result: Any = None
    error: BaseException | None = None

    @property
    def payload(self) -> Any:
        if self.error is None:
            return self.result
        return {"errorMessage": str(self.error), "errorType": type(self.error).__name__}


class Lambdas:
    def __init__(
        self,
        stack_context: StackContext,
        queues: Queues,
        inside: Callable[[Invocation], AbstractContextManager[None]],
    ) -> None:
        self._stack_context, self._queues, self._inside = stack_context, queues, inside
        self._events = stack_context.journal.shelf(EVENTS)
        # Handlers to run in place of the template's, by logical id.
        self.stand_ins: dict[str, Callable[[Any, Invocation], Any]] = {}
        self.waiting = Agenda()
        for name, queued in self._events.items():
            self.waiting.set(name, queued["at"])

    def invocation(self, function: Function, host: str | None = None) -> Invocation:
        began = None if isinstance(self._stack_context.clock, FrozenClock) else time.monotonic()
        names = (function.name, function.invoked_arn, str(function.memory))
        return Invocation(function, self._stack_context.uuid(), host, began, *names)

    def run(self, function: Function, event: Any, host: str | None = None) -> Outcome:
        invocation = self.invocation(function, host)
        try:
            result = Context().run(self._run, invocation, event)
        except Killed as error:
            self._stack_context.report(f"{function.logical} was killed: {error}")
            return Outcome(invocation.aws_request_id, error=error)
        except Exception as error:
            self._stack_context.report(f"{function.logical} raised\n{traceback.format_exc()}")
            return Outcome(invocation.aws_request_id, error=error)
        return Outcome(invocation.aws_request_id, result)

    def queue(self, function: Function, event: Any, *also: Row, retried: bool = True) -> None:
        """Invoke asynchronously. `also` is saved with the event, or neither is."""
        queued = {"function": function.logical, "event": event, "failures": 0, "retried": retried}
        self._keep(self._stack_context.uuid(), queued | {"at": self._stack_context.epoch()}, *also)

    def run_next(self, start: Start | None = None) -> bool:
        """One attempt at the queued event that is most overdue, if any is.

        With `start`, the attempt runs on another thread, and this does not wait for it.
        """
        with self._stack_context.journal.lock:
            name = self.waiting.due(self._stack_context.epoch())
            if name is None:
                return False
            self.waiting.set(name, None)
            queued = self._events[name]
        if start:
            start(queued["function"], partial(self._attempt, name, queued))
        else:
            self._attempt(name, queued)
        return True

    def failure_report(self, function: Function, outcome: Outcome, attempts: int) -> Json:
        """What every message to a failure destination has."""
        raised = {"functionError": "Unhandled"} if outcome.error else {}
        return {
            "version": "1.0",
            "timestamp": self._stack_context.timestamp(),
            "requestContext": {
                "requestId": outcome.request_id,
                "functionArn": function.invoked_arn,
                "condition": "RetriesExhausted",
                "approximateInvokeCount": attempts,
            },
            "responseContext": {"statusCode": 200, "executedVersion": "$LATEST", **raised},
        }

    def handle(self, call: Call) -> Json:
        if call.operation != "Invoke":
            raise AwsError("InvalidRequestContentException", f"The runner has no {call.operation}")
        function = self._stack_context.blueprint.function(call.request["FunctionName"])
        if function is None:
            raise AwsError("ResourceNotFoundException", "Function not found", 404)
        if call.request.get("InvocationType") == "Event":
            self.queue(function, call.request["Payload"])
            return {"StatusCode": 202}
        outcome = self.run(function, call.request["Payload"])
        raised = {"FunctionError": "Unhandled"} if outcome.error else {}
        return {"StatusCode": 200, "Payload": outcome.payload, **raised}

    def _run(self, invocation: Invocation, event: Any) -> Any:
        function = invocation.function
        with self._inside(invocation):
            handler = self.stand_ins.get(function.logical) or load(function.handler)
            result = handler(event, invocation)
        payload = json.dumps(result, ensure_ascii=False).encode()
        if len(payload) > MOST_PAYLOAD_BYTES:
            raise ValueError(f"a response of {len(payload)} bytes is over Lambda's limit")
        return json.loads(payload)

    def _attempt(self, name: str, queued: Json) -> None:
        try:
            self._run_queued(name, queued)
        except BaseException:
            # Such as a full disk. At once, it would only fail again.
            with self._stack_context.journal.lock:
                self.waiting.set(name, self._stack_context.epoch() + 1)
            raise

    def _run_queued(self, name: str, queued: Json) -> None:
        function = self._stack_context.blueprint.require_function(queued["function"])
        outcome = self.run(function, json.loads(json.dumps(queued["event"])))
        failures = queued["failures"] + 1
        if outcome.error is None or not queued["retried"]:
            self._keep(name, None)
        elif failures <= function.retries:
            again = self._stack_context.epoch() + RETRY_SECONDS * failures
            self._keep(name, queued | {"failures": failures, "at": again})
        else:
            report = self.failure_report(function, outcome, failures)
            report |= {"requestPayload": queued["event"], "responsePayload": outcome.payload}
            self._keep(name, None, *self._queues.sending(function, function.on_failure, report))

    def _keep(self, name: str, queued: Json | None, *also: Row) -> None:
        with self._stack_context.journal.lock:
            self._stack_context.journal.commit(Row(EVENTS, name, queued), *also)
            self.waiting.set(name, queued["at"] if queued else None)
        self._stack_context.stirred.set()


@cache
def load(handler: str) -> Callable[[Any, Invocation], Any]:
    module, _, name = handler.rpartition(".")
    with _importing:  # two threads in one package's imports can each find it half made
        found: Callable[[Any, Invocation], Any] = getattr(import_module(module), name)
    return found
