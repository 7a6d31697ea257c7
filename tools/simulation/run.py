"""One seed, from the first sign-up until the last item has expired."""

import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from typing import TextIO
from unittest.mock import patch

from dealt_infra.runner.context import Call, Json
from dealt_infra.runner.journal import Row
from dealt_infra.runner.process import ACCOUNT, REGION
from dealt_infra.runner.services.engine import Change, Item
from dealt_infra.runner.stack import Stack
from tools.simulation import planted, shortcut
from tools.simulation.faults.calls import Calls
from tools.simulation.faults.plan import FaultPlan
from tools.simulation.faults.shards import Shards
from tools.simulation.faults.timers import Timers
from tools.simulation.loop import DAY, Loop, Violation
from tools.simulation.oracle.observer import Oracle
from tools.simulation.oracle.quiescence import Aftermath
from tools.simulation.oracle.troubles import Troubles
from tools.simulation.players.gatherings import Gatherings
from tools.simulation.players.last_round import last_round
from tools.simulation.players.person import Person
from tools.simulation.players.population import Population
from tools.simulation.trace import Trace

ACTIONS = 500
FAULTS_LINGER = 3 * DAY  # after the last player has gone, so that the last tables end among them
PUSH_ON = {
    "ApnsApplicationArn": f"arn:aws:sns:{REGION}:{ACCOUNT}:app/APNS/dealt",
    "FcmApplicationArn": f"arn:aws:sns:{REGION}:{ACCOUNT}:app/GCM/dealt",
}


@dataclass(frozen=True)
class Plan:
    seed: int
    actions: int = ACTIONS
    bug: str | None = None
    storm: bool = False  # every fault, and often
    wire: bool = False  # with no shortcut

    @property
    def command(self) -> str:
        options = f"--seed {self.seed} --actions {self.actions}"
        options += f" --plant {self.bug}" if self.bug else ""
        options += " --storm" * self.storm + " --wire" * self.wire
        return f"python -m tools.simulation {options}"


@dataclass(frozen=True)
class Result:
    plan: Plan
    digest: str
    actions: int
    counts: Counter[str]
    check: str | None = None  # the one that failed
    story: str = ""

    @property
    def failure(self) -> str:
        return f"Seed {self.plan.seed} failed. {self.story}\nReplay it: {self.plan.command}"


def simulate(plan: Plan, trace: TextIO | None = None) -> Result:
    loop = Loop()
    diary, check, story = Trace(loop, trace), None, ""
    with ExitStack() as undoing:
        stack = undoing.enter_context(Stack(None, PUSH_ON, plan.seed, clock=loop, deliver=False))
        if not plan.wire:
            undoing.enter_context(shortcut.taken(stack))
        if plan.bug:
            with stack.acting_as():
                undoing.enter_context(planted.BUGS[plan.bug].plant())
        run = _Run(plan, stack, loop, diary)
        undoing.enter_context(patch.object(stack.stream, "recording", run.recording))
        try:
            loop.run(run.live)
        except Violation as violation:
            check, story = violation.check, str(violation)
        except Exception:
            check, story = "the simulation runs", traceback.format_exc()
    return Result(plan, diary.digest, run.population.actions, diary.counts, check, story)


class _Run:
    def __init__(self, plan: Plan, stack: Stack, loop: Loop, diary: Trace) -> None:
        self._plan, self._stack = plan, stack
        fault_plan = FaultPlan(Random(f"{plan.seed}/aws"), diary, storm=plan.storm)
        self._oracle = Oracle(stack, loop, diary)
        self.population = Population(
            stack, loop, fault_plan, self._oracle, diary, Random(f"{plan.seed}/players")
        )
        self._shards = Shards(stack, loop, fault_plan, diary)
        self._timers = Timers(stack, loop, fault_plan)
        self._calls = Calls(stack.blueprint, loop, fault_plan, diary, self._landed)
        self._record = stack.stream.recording
        stack.cloud.interceptor = self._intercept
        stack.stack_context.report = Troubles(loop, diary).report

    def live(self) -> None:
        population, oracle = self.population, self._oracle
        bug = self._plan.bug
        gatherings = Gatherings(population, planted.BUGS[bug].shows_in if bug else "")
        while population.actions < self._plan.actions:
            gatherings.stay_away()
            gatherings.hold_one()
            oracle.read_logs()
        population.loop.sleep(FAULTS_LINGER)
        population.fault_plan.calm = True
        population.diary.note("the faults stop")

        aftermath = Aftermath(self._stack, population.loop, oracle)
        aftermath.wait_for_the_stack()
        gatherings.pest.check()
        last_round(population, gatherings.people)
        everyone = filter(None, (*gatherings.people, gatherings.pest.guest))
        exports = {person.id: _export(person) for person in everyone}
        for person in gatherings.people:
            aftermath.check_account(person.account, exports[person.id])
        oracle.deliveries.check_all({player: e["notices"] for player, e in exports.items()})
        aftermath.wait_for_everything_to_expire()
        oracle.read_logs()

    def recording(self, key: Item, change: Change, *, by_ttl: bool) -> list[Row]:
        """Sees each change as it is committed, and takes its record from the runner's one shard."""
        done = "put" if change.new else "expired" if by_ttl else "deleted"
        self.population.diary.note(f"    {done} {key['pk']['S']} {key['sk']['S']}")
        self._oracle.changed(change)
        self._calls.reads.changed(key, change.old)
        for row in self._record(key, change, by_ttl=by_ttl):
            self._shards.add(row.value)
        return []

    def _intercept(self, call: Call, make: Callable[[], Json]) -> Json:
        answer = self._calls(call, make)
        self._oracle.deliveries.answered(call)
        return answer

    def _landed(self, call: Call) -> None:
        self._oracle.landed(call)
        self._timers.landed(call)


def _export(person: Person) -> Json:
    export: Json = person.app.get("/v1/me/export", "export").json
    assert export["cursor"] is None, "a run is too short to fill a page"
    return export
