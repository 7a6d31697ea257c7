"""What AWS does in its own time: schedules, queued invocations, and TTL."""

from datetime import UTC, datetime

from dealt_infra.runner.context import Call
from dealt_infra.runner.stack import Stack
from tools.simulation.faults.plan import Fault, FaultPlan
from tools.simulation.loop import HOUR, MINUTE, Loop

TTL_DELAYS = (2 * HOUR, 12 * HOUR, 48 * HOUR)  # the longest, in one run or another

_FATES = (Fault.SCHEDULE_LOST, Fault.SCHEDULE_DOUBLED)


class Timers:
    def __init__(self, stack: Stack, loop: Loop, fault_plan: FaultPlan) -> None:
        self._stack, self._loop, self._fault_plan = stack, loop, fault_plan
        loop.spawn(self._sweep, fault_plan.rng.choice(TTL_DELAYS))

    def landed(self, call: Call) -> None:
        fault_plan = self._fault_plan
        if call.operation == "CreateSchedule":
            at = datetime.fromisoformat(call.request["ScheduleExpression"][3:-1])
            wait = at.replace(tzinfo=UTC).timestamp() - self._loop.time
            wait = max(wait, 0) + fault_plan.rng.uniform(0, MINUTE)
            if fault_plan.strikes(Fault.SCHEDULE_LATE):
                wait += fault_plan.rng.uniform(0, 1) ** 2 * 12 * HOUR
            fate = next(filter(fault_plan.strikes, _FATES), None)
            name = "{GroupName}/{Name}".format(**call.request)
            self._loop.spawn(self._fire, name, fate, after=wait)
        elif call.operation == "DeleteConnection":
            self._loop.spawn(self._work_queue)  # its $disconnect
        elif call.operation == "Publish" and "TopicArn" in call.request:
            self._loop.spawn(self._work_queue)  # a web push

    def _fire(self, name: str, fate: Fault | None) -> None:
        scheduler, fault_plan = self._stack.scheduler, self._fault_plan
        if fate is Fault.SCHEDULE_LOST:
            scheduler.drop(name)
            return
        if fate is Fault.SCHEDULE_DOUBLED:
            scheduler.fire(name, keep=True)
            self._loop.spawn(self._work_queue)
            self._loop.sleep(fault_plan.rng.choice((0, MINUTE, HOUR)) * fault_plan.rng.random())
        scheduler.fire(name)
        self._work_queue()

    def _work_queue(self) -> None:
        lambdas = self._stack.lambdas
        while first := lambdas.waiting.first():
            self._loop.sleep_until(first[0] + 0.001)
            self._loop.task.struck = False
            lambdas.run_next()

    def _sweep(self, longest_wait: float) -> None:
        """TTL is late even when all else is well."""
        while True:
            self._loop.sleep(self._fault_plan.rng.uniform(0, longest_wait))
            while self._stack.table.expire_next():
                self._loop.sleep(0.01)
