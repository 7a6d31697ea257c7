"""What the runner prints. A slow or closed terminal never holds a request up."""

import queue
import sys
import textwrap
import threading
import time
from contextlib import suppress

MOST_WAITING = 10_000
QUIET_SECONDS = 10  # before the same trouble is told again


class Terminal:
    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(MOST_WAITING)
        self._told: dict[str, float] = {}
        self._printer = threading.Thread(target=self._print, name="terminal", daemon=True)
        self._printer.start()

    def say(self, text: str) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(text)

    def trouble(self, text: str) -> None:
        now = time.monotonic()
        self._told = {t: at for t, at in self._told.copy().items() if now - at < QUIET_SECONDS}
        if text not in self._told:
            self._told[text] = now
            self.say(f"error: {textwrap.indent(text.rstrip(), '    ').lstrip()}")

    def close(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._printer.join(timeout=2)

    def _print(self) -> None:
        while (text := self._lines.get()) is not None:
            with suppress(OSError, ValueError):
                print(harmless(text), file=sys.stdout, flush=True)


def harmless(text: str) -> str:
    """Part of it may have come from a client, and a terminal obeys control characters."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
