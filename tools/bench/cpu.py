"""The deployed function's own CPU for a play, beside the first release's.

Each release runs in a process of its own, as on Lambda, and makes signed calls over loopback to
one stack that stands in for AWS. They play in turns, so that the machine's moods fall on both.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

from dealt_infra.build.tools import checkout
from dealt_infra.runner.context import Json
from dealt_infra.runner.process import DUMMY_AWS
from dealt_infra.runner.services.lambdas import Outcome
from dealt_infra.runner.stack import Stack
from dealt_infra.runner.template.blueprint import Function
from tools.bench import games, views
from tools.bench.findings import BenchError, Findings, Verdict, table
from tools.bench.meter import seeded_stack
from tools.bench.servers import aws_on_loopback

FIRST_RELEASE = "e2971c9"
PLAYS, WARM_UP = 600, 100
MOST = 0.6

_INSTANCE = """
import json, os, sys, time
from importlib import import_module
answers, sys.stdout = sys.stdout, open(os.devnull, "w")
for line in sys.stdin:
    handler, variables, event = json.loads(line)
    os.environ.update(variables)
    module, _, name = handler.rpartition(".")
    handle = getattr(import_module(module), name)
    began = time.process_time()
    result = handle(event, None)
    print(json.dumps([result, time.process_time() - began]), file=answers, flush=True)
"""


class _Release:
    def __init__(self, stack: Stack, endpoint: str, process: "subprocess.Popen[str]") -> None:
        self._stack, self._endpoint, self._process = stack, endpoint, process
        self.ms: list[float] = []

    def plays(self, *, beats: bool) -> Iterator[None]:
        """Plays match after match, and stops after each frame."""
        rng = Random(0)
        with self._in_charge():
            players = games.sign_up(self._stack, 2)
        while True:
            with self._in_charge():
                sockets = games.open_match(*players, beats=beats)
            while games.latest(sockets[0])["phase"] != "finished":
                choices = [(s, frame) for s in sockets for frame in views.frames(games.latest(s))]
                socket, frame = rng.choice(choices)
                with self._in_charge():
                    if any(answer["type"] == "error" for answer in socket.send(frame)):
                        raise BenchError(f"{frame} was refused")
                yield

    @contextmanager
    def _in_charge(self) -> Iterator[None]:
        with patch.object(self._stack.lambdas, "run", self._run):
            yield

    def _run(self, function: Function, event: Json, host: str | None = None) -> Outcome:
        sockets = f"{self._endpoint}/{self._stack.blueprint.socket_stage}"
        variables = function.environment | {"SOCKET_ENDPOINT": sockets}
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        print(
            json.dumps([function.handler, variables, event]), file=self._process.stdin, flush=True
        )
        result, seconds = json.loads(self._process.stdout.readline())
        if event["requestContext"].get("routeKey") == "play":
            self.ms.append(seconds * 1000)
        return Outcome("timed", result)


def measure(scratch: Path) -> Findings:
    ours, first = compared(checkout(), _first_release(scratch), PLAYS, WARM_UP)
    measured = f"{ours:.2f} ms against {first:.2f} ms, {ours / first:.2f} ×"
    what, target = "The function's CPU for a play", f"at most {MOST} × {FIRST_RELEASE}'s"
    rows = [("this tree, with beats", f"{ours:.2f}"), (FIRST_RELEASE, f"{first:.2f}")]
    return Findings(
        [Verdict(what, target, measured, ours / first <= MOST)],
        [table((f"CPU for a play, median of {PLAYS}", "ms"), rows)],
    )


def compared(ours: Path, other: Path, plays: int, warm_up: int) -> tuple[float, float]:
    # The instances have the real clock, so the stack must too. It runs none of their jobs.
    with (
        seeded_stack(seed=None, deliver=False) as stack,
        aws_on_loopback(stack) as endpoint,
        ExitStack() as running,
    ):
        mine, theirs = (
            _Release(stack, endpoint, running.enter_context(_instance(tree, endpoint)))
            for tree in (ours, other)
        )
        for _ in zip(mine.plays(beats=True), theirs.plays(beats=False), strict=True):
            if min(len(mine.ms), len(theirs.ms)) >= warm_up + plays:
                break
    return median(mine.ms[warm_up:][:plays]), median(theirs.ms[warm_up:][:plays])


def _instance(tree: Path, endpoint: str) -> "subprocess.Popen[str]":
    folders = os.pathsep.join(map(str, (*tree.glob("layers/*"), *tree.glob("functions/*"))))
    env = DUMMY_AWS | {"PYTHONPATH": folders, "AWS_ENDPOINT_URL": endpoint}
    env["BOTO_DISABLE_CRT"] = "true"  # Lambda's layer has no awscrt
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [sys.executable, "-c", _INSTANCE], env=env, stdin=pipe, stdout=pipe, text=True
    )


def _first_release(scratch: Path) -> Path:
    command = ("git", "-C", checkout(), "archive", FIRST_RELEASE, "layers", "functions")
    done = subprocess.run(command, capture_output=True)
    if done.returncode:
        raise BenchError(f"This part needs a git checkout that has the commit {FIRST_RELEASE}.")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(scratch, filter="data")
    return scratch
