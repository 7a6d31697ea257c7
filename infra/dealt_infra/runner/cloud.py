"""The one door between the functions and AWS, and what each function sees around it."""

import io
import json
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, cast
from urllib.parse import urlsplit

from botocore.awsrequest import AWSResponse

from dealt_infra.runner import permissions, process, wire
from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError, Killed
from dealt_infra.runner.journal import CannotWrite
from dealt_infra.runner.permissions import Grant
from dealt_infra.runner.services import web_push
from dealt_infra.runner.services.lambdas import Invocation
from dealt_infra.runner.template.blueprint import Function, gateway_host

OPERATOR = "operator"

# Given a call and the means to make it. It may wait, raise AwsError, one of botocore's timeouts
# or Killed, before or after making it, or give an answer of its own.
Interceptor = Callable[[Call, Callable[[], Json]], Json]


class Cloud:
    def __init__(self, stack_context: StackContext, *, recording: bool) -> None:
        self._stack_context, self._recording = stack_context, recording
        self.services: dict[str, Callable[[Call], Json]] = {}
        self.interceptor: Interceptor | None = None
        self.calls: list[Call] = []
        self.logs: list[Json] = []
        self.metrics: list[Json] = []
        self.used_grants: set[tuple[str, Grant]] = set()
        self._allowing = lru_cache(1024)(self._grants)

    def actor(self, invocation: Invocation | None) -> process.Actor:
        """With no invocation, the operator: every right, and every function's variables."""
        functions = (
            [invocation.function]
            if invocation
            else self._stack_context.blueprint.functions.values()
        )
        host = invocation.host if invocation else None
        environment = dict(process.DUMMY_AWS)
        for function in functions:
            environment |= self._environment(function, host)
        send, log = partial(self._send, invocation), partial(self._log, invocation)
        return process.Actor(environment, send, log, partial(self._call, invocation))

    def answer(self, call: Call) -> wire.Answer:
        """Every call to AWS, from a function or the operator, comes through here."""
        try:
            return wire.answer(call, self._result(call))
        except AwsError as error:
            return wire.refusal(call.service, error)

    def _result(self, call: Call) -> Json:
        if self._recording:
            self.calls.append(call)
        try:
            make = partial(self._make, call)
            return self.interceptor(call, make) if self.interceptor else make()
        except AwsError as error:
            call.error = error.code
            raise

    def _make(self, call: Call) -> Json:
        if call.function != OPERATOR and call.service != web_push.SERVICE:
            self._authorize(call)
        if call.service not in self.services:
            raise AwsError("UnknownOperationException", f"The runner has no {call.service}")
        try:
            return self.services[call.service](call)
        except CannotWrite as error:
            self._stack_context.report(str(error))
            raise AwsError("InternalServerError", str(error), 500) from None

    def _authorize(self, call: Call) -> None:
        role = self._stack_context.blueprint.functions[call.function].role
        for need in permissions.needs(call):
            grants = self._allowing(call.function, need.action, need.resource, **need.context)
            if not grants:
                denial = f"is not authorized to perform: {need.action} on resource: {need.resource}"
                self._stack_context.report(f"{call.function} {denial}")
                code = "AuthorizationError" if call.service == "sns" else "AccessDeniedException"
                status = 400 if call.service == "dynamodb" else 403
                raise AwsError(code, f"User: {role.arn} {denial}", status)
            self.used_grants.update((call.function, grant) for grant in grants)

    def _grants(self, function: str, action: str, resource: str, /, **context: str) -> list[Grant]:
        role = self._stack_context.blueprint.functions[function].role
        return permissions.allowing(role, permissions.Need(action, resource, context))

    def _environment(self, function: Function, host: str | None) -> dict[str, str]:
        """The template's variables, with the gateways' public addresses made the runner's."""
        blueprint, url = self._stack_context.blueprint, self._stack_context.url
        sockets = f"wss://{gateway_host(blueprint.socket_api)}"
        pages = f"https://{gateway_host(blueprint.http_api)}"
        ours = self._stack_context.variables
        scheme = "wss" if url.startswith("https:") else "ws"
        here = f"{scheme}://{host or urlsplit(url).netloc}"
        return {
            "AWS_LAMBDA_FUNCTION_NAME": function.name,
            "AWS_LAMBDA_FUNCTION_MEMORY_SIZE": str(function.memory),
            **{
                name: ours.get(name, value.replace(sockets, here).replace(pages, url))
                for name, value in function.environment.items()
            },
        }

    def _send(self, invocation: Invocation | None, event_name: str, request: Any) -> AWSResponse:
        _, service_id, operation = event_name.split(".")
        service, body = service_id.replace("-", ""), request.body or b""
        if hasattr(body, "read"):
            body = body.read()
        data = body.encode() if isinstance(body, str) else bytes(body)
        asked = wire.read(service, request.url, request.headers, data)
        status, headers, content = self.answer(_call_by(invocation, service, operation, asked))
        return AWSResponse(request.url, status, cast(Any, headers), _Body(content))

    def _call(self, by: Invocation | None, service: str, operation: str, request: Json) -> Json:
        return self._result(_call_by(by, service, operation, request))

    def _log(self, invocation: Invocation | None, text: str) -> None:
        line: Json = json.loads(text)
        line["function"] = invocation.function.logical if invocation else OPERATOR
        if "_aws" in line:
            line["_aws"]["Timestamp"] = int(self._stack_context.epoch() * 1000)
        else:
            # One logger serves every function here, and it reads the real clock.
            variables = invocation.function.environment if invocation else {}
            line["service"] = variables.get("POWERTOOLS_SERVICE_NAME", OPERATOR)
            line["timestamp"] = self._stack_context.timestamp()
        if self._recording:
            (self.metrics if "_aws" in line else self.logs).append(line)
        if line.get("level") in ("ERROR", "CRITICAL"):
            plain = ("function", "level", "message", "service", "timestamp")
            facts = {k: v for k, v in line.items() if k not in (*plain, "exception", "stack_trace")}
            report = f"{line['function']} logged {line['message']!r} {json.dumps(facts)}"
            self._stack_context.report(f"{report}\n{line.get('exception', '')}".rstrip())


def _call_by(invocation: Invocation | None, service: str, operation: str, request: Json) -> Call:
    if invocation is None:
        return Call(OPERATOR, service, operation, request)
    # A thread cannot be stopped from outside, so a timeout strikes at the next call.
    if invocation.get_remaining_time_in_millis() < 0:
        raise Killed(f"it timed out after {invocation.function.timeout} seconds")
    return Call(invocation.function.logical, service, operation, request, invocation.aws_request_id)


class _Body(io.BytesIO):
    def stream(self) -> list[bytes]:
        return [self.read()]
