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
    troubles = []
    try:
        folders.copy(options.data, made)
        print(made)
    except (RunnerError, OSError) as error:
        troubles.append(str(error))
        if not folders.has_data(made):
            shutil.rmtree(made, ignore_errors=True)
    try:
        if spared := _prune(options.folder, before=now - KEPT):
            troubles.append(f"{spared} is over {KEPT.days} days old, but stays as the last copy.")
    except OSError as error:
        troubles.append(str(error))
    for trouble in troubles:
        print(f"dealt backup: {trouble}", file=sys.stderr)
    return int(bool(troubles))


def _prune(folder: Path, *, before: datetime) -> Path | None:
    """Gives the last whole copy if it was due, and spares it: it may be all that is left."""
    made = {}
    for path in folder.glob("*"):
        with suppress(ValueError):  # whatever else is there is not ours to delete
            made[path] = datetime.strptime(path.name, NAME).astimezone(UTC)
    last = max(filter(folders.has_data, made), key=made.__getitem__, default=None)
    old = {path for path, at in made.items() if at < before}
    for path in old - {last}:
        shutil.rmtree(path)
    return last if last in old else None
