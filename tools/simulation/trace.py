"""All that happened in a run, as one digest, and as text for whoever is replaying a failure."""

import hashlib
from collections import Counter
from typing import TextIO

from tools.simulation.loop import Loop


class Trace:
    def __init__(self, loop: Loop, out: TextIO | None) -> None:
        self._loop, self._out = loop, out
        self._digest = hashlib.sha256()
        self.counts: Counter[str] = Counter()

    def note(self, text: str) -> None:
        line = f"{self._loop.time - self._loop.start:.6f} {text}\n"
        self._digest.update(line.encode())
        if self._out:
            self._out.write(line)

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()[:16]
