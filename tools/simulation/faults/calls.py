"""Every call to AWS takes time, in which anything else can run, and any call can go wrong."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from botocore.exceptions import ReadTimeoutError

from dealt_core.platform.aws import READ_SECONDS
from dealt_infra.runner.context import Call, Json
from dealt_infra.runner.errors import AwsError, Killed
from dealt_infra.runner.template.blueprint import Blueprint
from tools.simulation.faults.plan import Fault, FaultPlan
from tools.simulation.faults.reads import READS, Reads
from tools.simulation.loop import HOUR, Action, Loop
from tools.simulation.trace import Trace

_REFUSALS = {
    "dynamodb": (Fault.THROTTLED, "ThrottlingException", 400),
    "apigatewaymanagementapi": (Fault.POST_REFUSED, "LimitExceededException", 429),
    "sesv2": (Fault.SES_REFUSED, "TooManyRequestsException", 429),
    "sns": (Fault.SNS_REFUSED, "Throttled", 429),
    "webpush": (Fault.PUSH_SERVICE_REFUSED, "Unavailable", 503),
    "scheduler": (Fault.SCHEDULER_REFUSED, "ThrottlingException", 429),
}
_LONGEST_OUTAGE = {"dynamodb": 12, "sesv2": 3 * HOUR, "sns": 3 * HOUR, "scheduler": 60}
_LONGEST_OUTAGE["webpush"] = 3 * HOUR
_OUTAGES = 0.02  # of refusals
_AROUND_MAIL = 6  # faults are likelier from a mail on: it is the one thing that cannot be undone


@dataclass
class _Invocation:
    deadline: float
    exposure: float = 1


class Calls:
    """The stack's interceptor. `landed` is told of each call at the moment that it succeeds."""

    def __init__(
        self,
        blueprint: Blueprint,
        loop: Loop,
        fault_plan: FaultPlan,
        diary: Trace,
        landed: Callable[[Call], None],
    ) -> None:
        self._functions, self._loop, self._fault_plan = blueprint.functions, loop, fault_plan
        self._diary, self._landed = diary, landed
        self.reads = Reads(loop, fault_plan)
        self._invocations: dict[str, _Invocation] = {}
        self._out_until: dict[str, float] = {}

    def __call__(self, call: Call, make: Callable[[], Json]) -> Json:
        loop, fault_plan = self._loop, self._fault_plan
        invocation = self._invocation(call)
        if call.service == "sesv2":
            invocation.exposure = _AROUND_MAIL
        loop.sleep(fault_plan.latency())
        self._maybe_kill(invocation)
        self._maybe_refuse(call, invocation)
        if call.operation in READS:
            self._note(call, "read")
            answer = self.reads.answer(call, make)
        else:
            answer = self._write(call, make, invocation)
        loop.sleep(fault_plan.latency())
        self._maybe_kill(invocation)
        return answer

    def _invocation(self, call: Call) -> _Invocation:
        if call.invocation not in self._invocations:
            deadline = self._loop.time + self._functions[call.function].timeout
            self._invocations[call.invocation] = _Invocation(deadline)
            self._diary.counts["invocations"] += 1
        self._diary.counts["calls to AWS"] += 1
        return self._invocations[call.invocation]

    def _maybe_kill(self, invocation: _Invocation) -> None:
        if self._loop.time > invocation.deadline:
            self._fault_plan.count(Fault.KILLED)
            raise Killed("it timed out")
        if self._strikes(Fault.KILLED, invocation):
            raise Killed("by the simulation")

    def _maybe_refuse(self, call: Call, invocation: _Invocation) -> None:
        fault_plan, service = self._fault_plan, call.service
        fault, code, status = _REFUSALS[service]
        if not fault_plan.calm and self._loop.time < self._out_until.get(service, 0):
            self._loop.task.struck = True
            fault_plan.count(fault)
            raise AwsError(code, "an outage", status)
        if self._strikes(fault):
            if fault_plan.rng.random() < _OUTAGES:
                lasts = fault_plan.rng.uniform(0, _LONGEST_OUTAGE.get(service, 5))
                self._out_until[service] = self._loop.time + lasts
            raise AwsError(code, "slow down", status)
        if self._strikes(Fault.UNANSWERED, invocation):
            raise self._silence(call)

    def _write(self, call: Call, make: Callable[[], Json], invocation: _Invocation) -> Json:
        if call.service == "dynamodb" and self._strikes(Fault.CONFLICT):
            raise _conflict(call)
        if self._strikes(Fault.LATE, invocation):
            delay = READ_SECONDS + self._fault_plan.rng.expovariate(1 / 3)
            self._loop.spawn(self._land_late, call, make, self._loop.task.action, after=delay)
            raise self._silence(call)
        answer = self._land(call, make)
        if self._strikes(Fault.LANDED, invocation):
            if self._fault_plan.rng.random() < 0.5:
                raise AwsError("InternalServerError", "it may have landed", 500)
            raise self._silence(call)
        return answer

    def _land(self, call: Call, make: Callable[[], Json]) -> Json:
        try:
            answer = make()
        except AwsError as error:
            self._note(call, error.code)
            raise
        self._note(call, "landed")
        self._landed(call)
        return answer

    def _land_late(self, call: Call, make: Callable[[], Json], action: Action | None) -> None:
        self._loop.task.action, self._loop.task.late = action, True
        self._note(call, "arrives late")
        with suppress(AwsError):
            self._land(call, make)

    def _strikes(self, fault: Fault, invocation: _Invocation | None = None) -> bool:
        if struck := self._fault_plan.strikes(fault, invocation.exposure if invocation else 1):
            self._loop.task.struck = True
        return struck

    def _silence(self, call: Call) -> Exception:
        self._loop.sleep(READ_SECONDS)
        return ReadTimeoutError(endpoint_url=call.service)

    def _note(self, call: Call, outcome: str) -> None:
        self._diary.note(f"  {call.function} {call.invocation[:8]} {call.operation} {outcome}")


def _conflict(call: Call) -> AwsError:
    if call.operation != "TransactWriteItems":
        return AwsError("TransactionConflictException", "a transaction is under way")
    others = [{"Code": "None"}] * (len(call.request["TransactItems"]) - 1)
    reasons = {"CancellationReasons": [*others, {"Code": "TransactionConflict"}]}
    return AwsError("TransactionCanceledException", "a conflict", extra=reasons)
