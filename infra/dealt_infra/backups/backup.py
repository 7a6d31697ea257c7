"""`dealt backup`."""

import argparse
import shutil
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dealt_infra.backups import folders
from dealt_infra.runner.errors import RunnerError

# As long as DynamoDB's. The privacy page states it, and a deletion is remembered for longer.
KEPT = timedelta(days=35)
NAME = "dealt-%Y-%m-%d-%H%M%S%z"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="dealt backup",
        description="Copy the data of `dealt serve`, which may be running."
        f" Copies in the same folder that are over {KEPT.days} days old are deleted.",
    )
    parser.add_argument("folder", type=Path, help="where the copies are kept")
    parser.add_argument(
        "--data", type=Path, default=Path(".dealt"), metavar="DIR", help="default ./.dealt"
    )
    options, now = parser.parse_args(argv), datetime.now(UTC)
    made = options.folder / now.strftime(NAME)
    try:
        folders.copy(options.data, made)
        for old in _made_before(now - KEPT, options.folder):
            shutil.rmtree(old)
    except (RunnerError, OSError) as error:
        if not folders.has_data(made):
            shutil.rmtree(made, ignore_errors=True)
        print(f"dealt backup: {error}", file=sys.stderr)
        return 1
    print(made)
    return 0


def _made_before(moment: datetime, folder: Path) -> list[Path]:
    found = []
    for path in folder.iterdir():
        with suppress(ValueError):  # whatever else is there is not ours to delete
            if datetime.strptime(path.name, NAME).astimezone(UTC) < moment:
                found.append(path)
    return found
