"""A model of Lambda's pool: how many plays of a lone match wait for a cold start.

A frame goes to an idle instance if there is one, and else starts another and waits for it.
"""

from collections.abc import Iterable
from pathlib import Path

from dealt_rules.crapette.state import Millis
from tools.bench.distant_match import DistantMatch, Trial
from tools.bench.findings import Findings, Verdict, table
from tools.bench.games import WARMING_BEATS
from tools.bench.usage import WAIT_MS

MATCHES = 200
COLD_START = 600  # assumed: our imports, and Lambda's own start
HEAD_START = 1000  # from the beats to the first `ready` that the simulated match could send

_STORE, _POST, _CPU = WAIT_MS["dynamodb"], WAIT_MS["apigatewaymanagementapi"], 3
BUSY_MS = {
    "play": _CPU + _STORE + 2 * _POST,
    "call": _CPU + 2 * _STORE + 2 * _POST,
    "beat": _CPU + _STORE + _POST,
    "echo": _CPU + _STORE + _POST,
}


def cold_plays(frames: Iterable[tuple[Millis, int, str]], beats: int, slowness: int = 1) -> int:
    """One instance is there to begin with, for the handshakes. Only one player's beats count."""
    warming = [(at - HEAD_START, 0, "beat") for at in range(beats)]
    free_at, cold = [-HEAD_START], 0
    for at, _, kind in (*warming, *frames):
        done = at + slowness * BUSY_MS[kind]
        if min(free_at) <= at:
            free_at[free_at.index(min(free_at))] = done
        else:
            free_at.append(done + COLD_START)
            cold += kind == "play"
    return cold


def measure(scratch: Path) -> Findings:
    played = [DistantMatch(Trial(3, 80), seed) for seed in range(MATCHES)]
    for match in played:
        match.winner()
    plays = sum(kind == "play" for match in played for _, _, kind in match.frames)

    def count(beats: int, slowness: int) -> int:
        return sum(cold_plays(match.frames, beats, slowness) for match in played)

    heads = (f"cold plays, of {plays:,} in {MATCHES} matches", "usual waits", "twice as long")
    rows = [
        (f"{beats} warming beats", count(beats, 1), count(beats, 2)) for beats in (0, WARMING_BEATS)
    ]
    measured = f"{rows[1][1]} of {plays:,}, against {rows[0][1]} unwarmed"
    return Findings(
        [Verdict("Plays that meet a cold start", "", measured, None)], [table(heads, rows)]
    )
