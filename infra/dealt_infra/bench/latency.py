"""A play's way to the opponent, and two plays at once: on the runner, its floor and the peers."""

import json
import shutil
import subprocess
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from typing import Any

from dealt_infra.bench import floor, servers
from dealt_infra.bench.findings import BenchError, Findings, Spread, Verdict, table
from dealt_infra.build.tools import checkout, run

SAMPLES, WARM_UP, PAIRS = 1000, 1000, 100
MOST_TIMES_THE_FLOOR = 1.5

OURS, FLOOR = "Dealt, data on disk", "The floor"
ON_FILES, IN_MEMORY = "boardgame.io, FlatFile", "boardgame.io, in memory"
LENIENT, COLYSEUS = "boardgame.io, in memory, ignoreStaleStateID", "Colyseus"


def measure(scratch: Path) -> Findings:
    measured = race(scratch, SAMPLES, WARM_UP, PAIRS)
    times = {name: Spread.of(samples) for name, samples in measured["times"].items()}
    stood: dict[str, int] = measured["stood"]
    ours, lowest = times[OURS], times[FLOOR]
    over = (ours.median / lowest.median, ours.p99 / lowest.p99)

    def below(peer: str) -> Verdict:
        holds = ours.median < times[peer].median and ours.p99 < times[peer].p99
        return Verdict("Play to opponent, median / p99", f"below {peer}", _vs(peer), holds)

    def _vs(peer: str) -> str:
        return f"{ours} against {times[peer]}"

    verdicts = [
        below(ON_FILES),
        below(COLYSEUS),
        Verdict(
            "Play to opponent, median / p99",
            f"at most {MOST_TIMES_THE_FLOOR} × the floor",
            f"{over[0]:.2f} / {over[1]:.2f} ×",
            max(over) <= MOST_TIMES_THE_FLOOR,
        ),
        Verdict("Play to opponent, median / p99", f"one day, {IN_MEMORY}", _vs(IN_MEMORY), None),
        Verdict(
            "Simultaneous plays on different piles",
            "all stand, with no retry",
            f"{stood[OURS]} of {2 * PAIRS}",
            stood[OURS] == 2 * PAIRS,
        ),
    ]
    rows = (
        (name, times.get(name, ""), f"{stood[name]} of {2 * PAIRS}" if name in stood else "")
        for name in times | stood
    )
    heads = ("server", f"median / p99 of {SAMPLES:,} plays", "simultaneous plays that stood")
    return Findings(verdicts, [table(heads, rows)])


def race(scratch: Path, samples: int, warm_up: int, pairs: int) -> Any:
    node, home = _install()
    with ExitStack() as running:

        def peer(client: str, *arguments: Path) -> dict[str, Any]:
            server = servers.started(node, home / f"{client}-server.js", *arguments)
            return {"client": client, "url": running.enter_context(server).url}

        template = floor.template_in(scratch)
        runner = running.enter_context(servers.runner(scratch / "data", "--template", template))
        ours = {"client": "dealt", "url": runner.url}
        peers = {
            ON_FILES: peer("boardgame", scratch / "flat-files"),
            IN_MEMORY: peer("boardgame"),
            COLYSEUS: peer("colyseus"),
        }
        order = {
            "timed": {OURS: ours, FLOOR: ours | {"floor": True}, **peers},
            "clashing": {OURS: ours, **peers, LENIENT: peers[IN_MEMORY] | {"ignoreStale": True}},
            "samples": samples,
            "warm_up": warm_up,
            "pairs": pairs,
        }
        done = subprocess.run(
            [node, home / "timing.js", json.dumps(order)],
            env=servers.NODE_ENVIRONMENT,
            capture_output=True,
            text=True,
        )
        if done.returncode or runner.errors:
            raise BenchError("\n".join(["The timing failed.", done.stderr, *runner.errors]))
    return json.loads(done.stdout.splitlines()[-1])


def _install() -> tuple[str, Path]:
    """Node, and a folder with the peers, their scripts and our own client."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        raise BenchError("The peers need Node.js 20 or later, and npm.")
    home = checkout() / ".tools/peers"
    shutil.copytree(Path(__file__).with_name("peers"), home, dirs_exist_ok=True)
    (home / "client.js").write_bytes((files("dealt_web") / "static/client.js").read_bytes())
    lock, stamp = (home / "package-lock.json").read_bytes(), home / "node_modules/installed"
    if not stamp.is_file() or stamp.read_bytes() != lock:
        quietly = ("--ignore-scripts", "--no-audit", "--no-fund")
        run("install the peers", npm, "ci", f"--prefix={home}", *quietly)
        stamp.write_bytes(lock)
    return node, home
