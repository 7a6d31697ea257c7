"""`dealt restore`."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from dealt_core.admin.answers import Refusal
from dealt_core.platform.store import NewerFormat
from dealt_core.platform.store.item import RawItem
from dealt_infra.admin.restore import roll_back_to, scan
from dealt_infra.admin.target import Target
from dealt_infra.admin.terminal import as_text
from dealt_infra.backups import folders
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.stack import Stack

_TARGET = Target("")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="dealt restore",
        description="Put a copy back into the data folder of `dealt serve`, which must be stopped."
        " Deletions, bans, sign-outs and unsubscribing since the copy still hold.",
    )
    parser.add_argument("copy", type=Path, help="a folder that `dealt backup` made")
    parser.add_argument(
        "--data", type=Path, default=Path(".dealt"), metavar="DIR", help="default ./.dealt"
    )
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    options = parser.parse_args(argv)
    try:
        print(_restore(options.copy, options.data, yes=options.yes))
    except (RunnerError, Refusal, NewerFormat) as error:
        print(f"dealt restore: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _restore(copy: Path, data: Path, *, yes: bool) -> str:
    if not folders.has_data(data):
        folders.copy(copy, data)
        return f"{data} now holds what {copy} holds."
    items = _items(copy)
    # What the roll-back sets off waits for the real server, which can deliver it.
    with Stack(data, deliver=False) as stack, stack.acting_as():
        return as_text(roll_back_to(lambda: items, str(copy), _TARGET, yes=yes))


def _items(copy: Path) -> list[RawItem]:
    with TemporaryDirectory(prefix="dealt-") as scratch:  # opening a data folder writes to it
        folders.copy(copy, Path(scratch))
        with Stack(scratch, deliver=False) as stack, stack.acting_as():
            return list(scan(_TARGET.client("dynamodb"), stack.blueprint.table_name))
