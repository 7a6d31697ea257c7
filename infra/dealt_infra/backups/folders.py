"""Copying a data folder. A copy is a data folder too."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from dealt_infra.runner import journal
from dealt_infra.runner.errors import RunnerError


def has_data(folder: Path) -> bool:
    return (folder / journal.DATABASE).is_file()


def copy(source: Path, target: Path) -> None:
    """As it stood at one moment, even while a runner writes. `target` gets all of it or none."""
    if not has_data(source):
        raise RunnerError(f"{source} is not a data folder: it has no {journal.DATABASE}.")
    try:
        journal.require_known_format(source)
        journal.mark(target)
        with TemporaryDirectory(dir=target) as scratch:
            draft = Path(scratch) / journal.DATABASE
            # Unlike a copy of the file, this reads the write-ahead log, and no deleted row.
            with closing(sqlite3.connect(source / journal.DATABASE)) as database:
                database.execute("VACUUM INTO ?", [str(draft)])
            with draft.open("rb+") as written:
                os.fsync(written)
            # SQLite would apply the log of a database that was here before, and ruin this one.
            for suffix in ("-wal", "-shm"):
                (target / f"{journal.DATABASE}{suffix}").unlink(missing_ok=True)
            draft.replace(target / journal.DATABASE)
    except (OSError, ValueError, sqlite3.Error) as error:
        raise RunnerError(f"Could not copy {source} to {target}: {error}.") from None
