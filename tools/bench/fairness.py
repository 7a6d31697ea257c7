"""Equal players at unequal distances from the server: who wins, with the hold and without."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from pathlib import Path

from dealt_rules.crapette.pacing import LONGEST_HOLD
from tools.bench.distant_match import NEAR, DistantMatch, Trial
from tools.bench.findings import Findings, Verdict, table

MATCHES, FOR_COMPARISON = 1000, 300
ROUND_TRIPS = (80, 200)
LEVELS = {2: "casual", 3: "expert"}
LEAST, MOST = 0.45, 0.55

COMPARED = {
    "expert at 200 ms, the other ignoring the hold": Trial(3, 200, held=False),
    f"expert at {NEAR} ms, who seems a second away": Trial(3, NEAR, echo_delay=1000),
    "expert at 200 ms, connections swapped but not timed again": Trial(
        3, 200, swaps=True, timed_on=False
    ),
}


def wins(trial: Trial, matches: int) -> float:
    """The share of matches won by the player at the trial's round trip."""
    played = (DistantMatch(trial, seed) for seed in range(matches))
    return sum(match.winner() == match.counted for match in played) / matches


def measure(scratch: Path) -> Findings:
    fair = {
        f"{name} at {trip} ms": Trial(level, trip)
        for level, name in LEVELS.items()
        for trip in ROUND_TRIPS
    }
    fair |= {
        f"{name} at 200 ms, connections swapped": Trial(level, 200, swaps=True)
        for level, name in LEVELS.items()
    }
    trials = fair | COMPARED
    counts = {name: MATCHES if name in fair else FOR_COMPARISON for name in trials}
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        won = dict(zip(trials, pool.map(wins, trials.values(), counts.values()), strict=True))
    verdicts = [
        Verdict(
            f"Wins against an equal at {NEAR} ms, {name}",
            f"{LEAST:.0%} to {MOST:.0%}",
            f"{won[name]:.1%}",
            LEAST <= won[name] <= MOST,
        )
        for name in fair
    ]
    heads = (f"against an equal at {NEAR} ms, holds up to {LONGEST_HOLD} ms", "matches", "wins")
    rows = (
        (name, count, f"{won[name]:.1%} ± {1.96 * sqrt(0.25 / count):.1%}")
        for name, count in counts.items()
    )
    return Findings(verdicts, [table(heads, rows)])
