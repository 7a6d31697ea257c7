"""`make bench`: every target, with what was measured and whether it holds."""

import argparse
import os
import platform
import sys
import time
from collections.abc import Collection
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from dealt_infra.build.tools import BuildError
from tools.bench.findings import BenchError, Findings, summary

# Each is a module with a `measure`. Those that go by the clock come first, while memory is tidy.
USUAL = (
    "latency",
    "cold",
    "waits",
    "growth",
    "load",
    "calls",
    "sizes",
    "bill",
    "scale",
    "pool",
    "filter",
)
# These take minutes, and hardly depend on the machine, so they are run by name.
PARTS = (*USUAL, "fairness", "guest")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m tools.bench",
        description="Measure speed and cost, and say which targets hold.",
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--url", help="measure only a play's latency, on this deployment of yours")
    options = parser.parse_args(argv)
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"no part is called {unknown[0]!r}: choose from {', '.join(PARTS)}")
    if options.url is not None:
        if not options.url.startswith(("http://", "https://")):
            parser.error("--url must start with https:// or http://")
        if set(options.parts) - {"latency"}:
            parser.error("--url measures latency alone")
    try:
        found = [_remote(options.url)] if options.url else _local(options.parts or USUAL)
    except (BenchError, BuildError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    print(summary(verdict for findings in found for verdict in findings.verdicts))
    return 0


def _remote(url: str) -> Findings:
    from tools.bench import remote

    return remote.measure(url.rstrip("/"))


def _local(parts: Collection[str]) -> list[Findings]:
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, load average {os.getloadavg()[0]:.1f}.\n"
        "All of it is local, and says nothing of AWS's network.\n"
    )
    found = []
    for part in (part for part in PARTS if part in parts):
        began = time.monotonic()
        print(f"## {part}\n", flush=True)
        with TemporaryDirectory(prefix="dealt-bench-") as scratch:
            found.append(import_module(f"{__package__}.{part}").measure(Path(scratch)))
        took = f"({time.monotonic() - began:.0f} s)"
        print(*found[-1].details, took, sep="\n\n", end="\n\n", flush=True)
    print("## Targets\n")
    return found
