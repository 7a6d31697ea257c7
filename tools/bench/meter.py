"""Every invocation of a stack in this process, with the AWS calls that it made."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

from dealt_infra.runner.context import Call, Json
from dealt_infra.runner.services.lambdas import Outcome
from dealt_infra.runner.stack import Stack
from dealt_infra.runner.template.blueprint import Function
from tools.bench.findings import BenchError

PUSH_ON = {"FcmApplicationArn": "arn:aws:sns:us-east-1:000000000000:app/GCM/dealt"}


@dataclass(frozen=True)
class Invoked:
    function: Function
    trigger: str  # an HTTP route, a socket's route, or else the function's name
    event: Json
    calls: list[Call]
    cpu_seconds: float  # its own: not that of the services that stand in for AWS
    answer_bytes: int
    log_bytes: int

    def to(self, service: str) -> list[Call]:
        return [call for call in self.calls if call.service == service]

    @property
    def posts(self) -> list[Call]:
        return [call for call in self.calls if call.operation == "PostToConnection"]

    @property
    def is_frame(self) -> bool:
        return bool(self.event.get("requestContext", {}).get("eventType") == "MESSAGE")

    @property
    def is_request(self) -> bool:
        return "rawPath" in self.event

    @property
    def refused(self) -> bool:
        return any(json.loads(post.request["Data"])["type"] == "error" for post in self.posts)

    @property
    def read_units(self) -> float:
        return sum(call.read_units for call in self.calls)

    @property
    def write_units(self) -> float:
        return sum(call.write_units for call in self.calls)


@contextmanager
def seeded_stack(**options: Any) -> Iterator[Stack]:
    """A figure from a stack that went wrong would mean nothing."""
    with Stack(**{"parameters": PUSH_ON, "seed": "bench", **options}) as stack:
        yield stack
        if stack.troubles:
            raise BenchError("\n".join(stack.troubles))


@contextmanager
def metered(stack: Stack) -> Iterator[list[Invoked]]:
    invoked: list[Invoked] = []
    run, in_services = stack.lambdas.run, 0.0

    def serve(call: Call, make: Callable[[], Json]) -> Json:
        nonlocal in_services
        began = time.thread_time()
        try:
            return make()
        finally:
            in_services += time.thread_time() - began

    def measured(function: Function, event: Json, host: str | None = None) -> Outcome:
        calls, logs = len(stack.calls), len(stack.logs)
        began = time.thread_time() - in_services
        outcome = run(function, event, host)
        spent = time.thread_time() - in_services - began
        trigger = event.get("requestContext", {}).get("routeKey", function.logical)
        answer = (
            len(json.dumps(outcome.result, ensure_ascii=False).encode())
            if "rawPath" in event
            else 0
        )
        logged = sum(len(json.dumps(line)) for line in stack.logs[logs:])
        invoked.append(
            Invoked(function, trigger, event, stack.calls[calls:], spent, answer, logged)
        )
        return outcome

    with (
        patch.object(stack.lambdas, "run", measured),
        patch.object(stack.cloud, "interceptor", serve),
    ):
        yield invoked
