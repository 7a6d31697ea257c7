"""`python -m tools.fuzz` fuzzes each of our parsers for a bounded time."""

import argparse
import importlib.util
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.fuzz.seeds import SEEDS, WORDS

MOST_INPUT_BYTES = 2048
MOST_SECONDS_AN_INPUT = 10
MOST_MEGABYTES = 1024


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(SEEDS)}; all if none is named")
    parser.add_argument("--seconds", type=int, default=20, help="for each target (default: 20)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := [name for name in options.targets if name not in SEEDS]:
        parser.error(f"no such target: {', '.join(unknown)}")
    if options.seconds < 1:
        parser.error("--seconds must be 1 or more")  # libFuzzer takes 0 for ever
    if importlib.util.find_spec("atheris") is None:
        parser.error("atheris is missing: pip install -r requirements/fuzz.txt")
    passed = [_fuzz(name, options.seconds, options.seed) for name in options.targets or SEEDS]
    return 0 if all(passed) else 1


def _fuzz(name: str, seconds: int, seed: int) -> bool:
    """In a process of its own, since libFuzzer ends the one that it runs in."""
    with tempfile.TemporaryDirectory(prefix="dealt-fuzz-") as folder:
        corpus, words, found = (Path(folder, part) for part in ("corpus", "words", "found"))
        corpus.mkdir()
        for number, data in enumerate(SEEDS[name]):
            (corpus / str(number)).write_bytes(data)
        words.write_text("".join('"\\x' + w.hex(" ").replace(" ", "\\x") + '"\n' for w in WORDS))
        flags = {
            "max_total_time": seconds,
            "seed": seed,
            "max_len": MOST_INPUT_BYTES,
            "timeout": MOST_SECONDS_AN_INPUT,
            "rss_limit_mb": MOST_MEGABYTES,
            "dict": words,
            "exact_artifact_path": found,
            "print_final_stats": 1,
        }
        command = [sys.executable, "-m", "tools.fuzz.worker", name, str(corpus)]
        command += [f"-{flag}={value}" for flag, value in flags.items()]
        run = subprocess.run(command, capture_output=True, text=True, errors="replace")
        inputs = re.search(r"number_of_executed_units: (\d+)", run.stderr)
        if run.returncode == 0 and inputs:
            print(f"{name:<12}{int(inputs[1]):>12,} inputs, no failure", flush=True)
            return True
        print(f"{name} FAILED\n{run.stdout[-3000:] or run.stderr[-3000:]}")
        if found.exists():
            print(f"The input, to keep as a test: {found.read_bytes()!r}", flush=True)
        return False


if __name__ == "__main__":
    raise SystemExit(main())
