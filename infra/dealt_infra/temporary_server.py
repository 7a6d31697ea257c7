"""A `dealt serve` of one's own, on a free port and with data that is thrown away."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MOST_SECONDS_TO_START = 60


@contextmanager
def own_stack() -> Iterator[str]:
    """Yields its URL."""
    with tempfile.TemporaryDirectory(prefix="dealt-") as folder:
        log, data = Path(folder) / "log", Path(folder) / "data"
        command = [sys.executable, "-m", "dealt_infra", "serve", "--port", "0", "--data", str(data)]
        with (
            log.open("wb") as output,
            subprocess.Popen(command, stdout=output, stderr=output) as runner,
        ):
            try:
                yield _url(runner, log)
            finally:
                runner.kill()


def _url(runner: "subprocess.Popen[bytes]", log: Path) -> str:
    deadline = time.monotonic() + MOST_SECONDS_TO_START
    while runner.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"(http://127\.0\.0\.1:\d+)\D", log.read_text(errors="replace")):
            return found[1]
        time.sleep(0.05)
    raise OSError(f"the local stack did not start:\n{log.read_text(errors='replace')}")
