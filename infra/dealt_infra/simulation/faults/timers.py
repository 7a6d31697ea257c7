"""What AWS does in its own time: schedules, queued invocations, and TTL."""

from datetime import UTC, datetime

from dealt_infra.runner.stack import Stack
from dealt_infra.runner.world import Call
from dealt_infra.simulation.faults.weather import Fault, Weather
from dealt_infra.simulation.loop import HOUR, MINUTE, Loop

TTL_DELAYS = (2 * HOUR, 12 * HOUR, 48 * HOUR)  # the longest, in one run or another

_FATES = (Fault.SCHEDULE_LOST, Fault.SCHEDULE_DOUBLED)


class Timers:
    def __init__(self, stack: Stack, loop: Loop, weather: Weather) -> None:
        self._stack, self._loop, self._weather = stack, loop, weather
        loop.spawn(self._sweep, weather.rng.choice(TTL_DELAYS))

    def landed(self, call: Call) -> None:
        weather = self._weather
        if call.operation == "CreateSchedule":
            at = datetime.fromisoformat(call.request["ScheduleExpression"][3:-1])
            wait = at.replace(tzinfo=UTC).timestamp() - self._loop.time
            wait = max(wait, 0) + weather.rng.uniform(0, MINUTE)
            if weather.strikes(Fault.SCHEDULE_LATE):
                wait += weather.rng.uniform(0, 1) ** 2 * 12 * HOUR
            fate = next(filter(weather.strikes, _FATES), None)
            name = "{GroupName}/{Name}".format(**call.request)
            self._loop.spawn(self._fire, name, fate, after=wait)
        elif call.operation == "DeleteConnection":
            self._loop.spawn(self._work_queue)  # its $disconnect

    def _fire(self, name: str, fate: Fault | None) -> None:
        scheduler, weather = self._stack.scheduler, self._weather
        if fate is Fault.SCHEDULE_LOST:
            scheduler.drop(name)
            return
        if fate is Fault.SCHEDULE_DOUBLED:
            scheduler.fire(name, keep=True)
            self._loop.spawn(self._work_queue)
            self._loop.sleep(weather.rng.choice((0, MINUTE, HOUR)) * weather.rng.random())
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
            self._loop.sleep(self._weather.rng.uniform(0, longest_wait))
            while self._stack.table.expire_next():
                self._loop.sleep(0.01)
