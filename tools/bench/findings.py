"""What a part of the benchmark found, and how it is printed: as Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil
from statistics import median


class BenchError(Exception):
    """Told to the user as it is, with no traceback."""


@dataclass(frozen=True)
class Verdict:
    what: str
    target: str
    measured: str
    holds: bool | None  # None where there is nothing to meet, only a figure to report


@dataclass(frozen=True)
class Findings:
    verdicts: list[Verdict] = field(default_factory=list)
    details: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Spread:
    median: float
    p99: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Spread":
        return cls(median(samples), sorted(samples)[ceil(0.99 * len(samples)) - 1])

    def __str__(self) -> str:
        return f"{self.median:.2f} / {self.p99:.2f} ms"


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [list(heads), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def summary(verdicts: Iterable[Verdict]) -> str:
    words = {True: "holds", False: "MISSES", None: "reported"}
    rows = ((v.what, v.target, v.measured, words[v.holds]) for v in verdicts)
    return table(("what", "target", "measured", "result"), rows)


def _cell(value: object) -> str:
    return f"{value:,g}" if isinstance(value, float | int) else str(value)
