"""A play's way to the opponent, and two plays at once: on the runner, its floor and the peers."""

import json
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from dealt_infra.build.tools import checkout, run
from dealt_web.files import SDK
from tools.bench import floor, servers
from tools.bench.findings import BenchError, Findings, Spread, Verdict, table

SAMPLES, WARM_UP, PAIRS = 600, 600, 50
MOST_TIMES_THE_FLOOR = 1.5
PACES = {"apart": "plays apart", "backToBack": "plays back to back"}
MOST_TIMES_ON_FILES = {"plays apart": 1.5, "plays back to back": 1.0}

OURS, FLOOR = "Dealt, data on disk", "The floor"
ON_FILES, IN_MEMORY = "boardgame.io, FlatFile", "boardgame.io, in memory"
LENIENT, COLYSEUS = "boardgame.io, in memory, ignoreStaleStateID", "Colyseus"


def measure(scratch: Path) -> Findings:
    measured = race(scratch, SAMPLES, WARM_UP, PAIRS)
    times = {
        pace: {name: Spread.of(samples) for name, samples in measured[key].items()}
        for key, pace in PACES.items()
    }
    stood = {name: f"{count} of {2 * PAIRS}" for name, count in measured["stood"].items()}
    verdicts = [verdict for pace in times for verdict in _judged(pace, times[pace])]
    all_stood = measured["stood"][OURS] == 2 * PAIRS
    target = "all stand, with no retry"
    verdicts.append(Verdict("Simultaneous plays on two piles", target, stood[OURS], all_stood))
    columns: list[Mapping[str, object]] = [*times.values(), stood]
    names = dict.fromkeys(name for column in columns for name in column)
    heads = (f"median / p99 of {SAMPLES:,}", *times, "simultaneous plays that stood")
    rows = ((name, *(column.get(name, "") for column in columns)) for name in names)
    return Findings(verdicts, [table(heads, rows)])


def _judged(pace: str, times: dict[str, Spread]) -> Iterator[Verdict]:
    what, ours, lowest = f"Play to opponent, {pace}", times[OURS], times[FLOOR]
    most, ratio = MOST_TIMES_ON_FILES[pace], ours.median / times[ON_FILES].median
    yield Verdict(what, f"median at most {most} × {ON_FILES}", f"{ratio:.2f} ×", ratio <= most)
    for peer in (COLYSEUS, IN_MEMORY):
        if theirs := times.get(peer):
            below = ours.median < theirs.median and ours.p99 < theirs.p99
            target, holds = ("one day, level with", None) if peer == IN_MEMORY else ("below", below)
            yield Verdict(what, f"{target} {peer}", f"{ours} against {theirs}", holds)
    over = (ours.median / lowest.median, ours.p99 / lowest.p99)
    yield Verdict(
        what,
        f"at most {MOST_TIMES_THE_FLOOR} × the floor",
        f"{over[0]:.2f} / {over[1]:.2f} ×",
        max(over) <= MOST_TIMES_THE_FLOOR,
    )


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
        timed = {OURS: ours, FLOOR: ours | {"floor": True}, **peers}
        order = {
            "apart": timed,
            # Each of Colyseus's would start just after a tick, which is its worst case.
            "back_to_back": {name: timed[name] for name in timed if name != COLYSEUS},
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
    home = (checkout() / ".tools/peers").resolve()  # npm takes a linked prefix for a dependency
    shutil.copytree(Path(__file__).with_name("peers"), home, dirs_exist_ok=True)
    shutil.copytree(SDK, home / "sdk", dirs_exist_ok=True)
    lock, stamp = (home / "package-lock.json").read_bytes(), home / "node_modules/installed"
    if not stamp.is_file() or stamp.read_bytes() != lock:
        quietly = ("--ignore-scripts", "--no-audit", "--no-fund")
        run("install the peers", npm, "ci", f"--prefix={home}", *quietly)
        stamp.write_bytes(lock)
    return node, home
