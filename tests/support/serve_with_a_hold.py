"""`dealt`, with a clock that stands still for as long as the file named first exists."""

import sys
import threading
from datetime import UTC, datetime
from pathlib import Path

from dealt_infra.cli import main
from dealt_infra.runner.clocks import RunningClock


def hold_while_there_is(flag):
    lock, held_at = threading.Lock(), None

    def now(clock):
        nonlocal held_at
        with lock:
            real = datetime.now(UTC)
            if flag.exists():
                held_at = held_at or real
            elif held_at:
                clock.ahead -= real - held_at  # it goes on from where it stood
                held_at = None
            return (held_at or real) + clock.ahead

    RunningClock.now = now


if __name__ == "__main__":
    hold_while_there_is(Path(sys.argv.pop(1)))
    raise SystemExit(main())
