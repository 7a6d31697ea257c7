"""`python -m tools.simulation`, which `make simulate` runs."""

import argparse
import gc
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from multiprocessing import get_context

from tools.simulation.faults.plan import Fault
from tools.simulation.planted import BUGS
from tools.simulation.run import ACTIONS, Plan, Result, simulate

SEEDS = 600
COLLECT_EVERY = 50_000  # objects; at the default, collecting them takes a tenth of the time


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    count = options.seeds or (SEEDS if options.seed is None else 1)
    first = 1 if options.seed is None else options.seed
    seeds = range(first, first + count)
    plans = [Plan(s, options.actions, options.plant, options.storm, options.wire) for s in seeds]
    began, results = time.monotonic(), []
    processes = 1 if options.trace else min(options.processes, count)
    for result in _results(plans, processes, options.trace):
        results.append(result)
        passed = f"Seed {result.plan.seed}: {result.actions:,} actions, trace {result.digest}"
        print(result.failure if result.check else passed, flush=True)
    print(_totals(results, time.monotonic() - began))
    return int(any(result.check for result in results))


def _results(plans: list[Plan], processes: int, trace: bool) -> Iterator[Result]:
    if processes == 1:
        gc.set_threshold(COLLECT_EVERY)
        yield from (simulate(plan, sys.stdout if trace else None) for plan in plans)
        return
    with get_context("spawn").Pool(processes, gc.set_threshold, (COLLECT_EVERY,)) as pool:
        yield from pool.imap(simulate, plans)


def _totals(results: list[Result], seconds: float) -> str:
    counts = sum((result.counts for result in results), Counter[str]())
    played = sorted(name for name in counts if not isinstance(name, Fault))
    failed = [str(result.plan.seed) for result in results if result.check]
    actions = sum(result.actions for result in results)
    return "\n".join(
        (
            *("", "Played:", *(f"{counts[name]:>12,}  {name}" for name in played)),
            *("", "Faults:", *(f"{counts[fault]:>12,}  {fault}" for fault in Fault)),
            "",
            f"{actions:,} actions over {len(results):,} seeds, in {seconds:,.0f} s.",
            f"Failed seeds: {', '.join(failed)}" if failed else "Every check held.",
        )
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m tools.simulation",
        description="Play both games through the real handlers, under faults, and check it all.",
    )
    add = parser.add_argument
    add("--seed", type=int, help="run this seed alone, or with --seeds start from it")
    add("--seeds", type=_positive, help=f"how many seeds to run (default: {SEEDS})")
    add("--actions", type=_positive, default=ACTIONS, help=f"for each seed (default: {ACTIONS})")
    add("--processes", type=_positive, default=os.cpu_count() or 1, help="default: one a core")
    add("--plant", choices=BUGS, help="put this bug in the product first")
    add("--storm", action="store_true", help="every fault, and often, whatever the seed")
    add("--trace", action="store_true", help="print every request, call, fault and frame")
    add("--wire", action="store_true", help="send every call through all of botocore: slower")
    return parser
