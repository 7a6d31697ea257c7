"""Input past a limit is refused within a cap on CPU time and memory."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_input_past_each_limit_is_refused_under_the_kernels_caps():
    command = [sys.executable, "-m", "tests.infra.fuzz.past_limits"]
    run = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    last = run.stdout.splitlines()[-1:]
    assert run.returncode == 0, f"ended with {run.returncode} at {last}\n{run.stderr[-2000:]}"
    assert last == ["a frame's match"]
