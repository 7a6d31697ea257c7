"""What the players of one run share."""

from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from dealt_infra.runner.context import Json
from dealt_infra.runner.stack import Stack
from tools.simulation.faults.plan import FaultPlan
from tools.simulation.loop import Loop
from tools.simulation.oracle.observer import Oracle
from tools.simulation.trace import Trace

T = TypeVar("T")

REQUESTS, FRAMES = "actions by HTTP", "actions by socket"


@dataclass
class Population:
    stack: Stack
    loop: Loop
    fault_plan: FaultPlan
    oracle: Oracle
    diary: Trace
    rng: Random
    invites: dict[str, Json] = field(default_factory=dict)  # by table, as hosts last shared them
    deadlines: set[float] = field(default_factory=set)  # that anybody has seen
    pace: float = 1  # seconds between a player's moves, on average

    @property
    def actions(self) -> int:
        """Neither reads nor retries count."""
        return self.diary.counts[REQUESTS] + self.diary.counts[FRAMES]

    def chance(self, likelihood: float) -> bool:
        return self.rng.random() < likelihood

    def weighted(self, choices: dict[T, float]) -> T:
        return self.rng.choices(list(choices), list(choices.values()))[0]

    def word(self, start: str) -> str:
        """One that occurs nowhere else."""
        return f"{start}{self.rng.getrandbits(40):010x}"

    def think(self, seconds: float | None = None) -> None:
        self.loop.sleep(self.rng.expovariate(1 / (seconds or self.pace)))
