"""The data folder: rows of JSON in SQLite, written before anything is told that they are."""

import json
import sqlite3
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from dealt_infra.runner.errors import RunnerError

FORMAT = 1
MARKER, DATABASE, LOCK = "format.json", "stack.sqlite", "runner.lock"

_SET_UP = (
    # With this, `dealt backup` can read one moment's rows while the runner goes on writing.
    "PRAGMA journal_mode = WAL",
    "CREATE TABLE IF NOT EXISTS rows (shelf TEXT, key TEXT, value TEXT, UNIQUE (shelf, key))",
)
_PUT = (
    "INSERT INTO rows VALUES (?, ?, ?) "
    "ON CONFLICT (shelf, key) DO UPDATE SET value = excluded.value"
)
_DELETE = "DELETE FROM rows WHERE shelf = ? AND key = ?"


class CannotWrite(RunnerError):
    pass


class Row(NamedTuple):
    shelf: str
    key: str
    value: Any  # None deletes it


class Journal:
    """Named shelves of rows, oldest first. With no folder they are kept in memory alone."""

    def __init__(self, folder: Path | None, *, synced: bool = False) -> None:
        """A commit outlives the process. If `synced`, it waits for the disk, and so a power cut."""
        self.folder, self._synced = folder, synced
        self._held = ExitStack()
        # Guards all of the stack's state. Nobody holds it while a function runs.
        self.lock = threading.RLock()
        self._shelves: dict[str, dict[str, Any]] = {}
        self._database: sqlite3.Connection | None = None
        if folder:
            try:
                self._open(folder)
            except (OSError, ValueError, sqlite3.Error) as error:
                self.close()
                raise RunnerError(self._explained(error)) from None

    def shelf(self, name: str) -> dict[str, Any]:
        """For reading. It stays up to date; only `commit` may change it."""
        return self._shelves.setdefault(name, {})

    def values(self, shelf: str) -> list[Any]:
        with self.lock:
            return list(self.shelf(shelf).values())

    def appending(self, shelf: str, value: Any) -> Row:
        """For shelves whose keys are rising numbers."""
        return Row(shelf, str(int(next(reversed(self.shelf(shelf)), -1)) + 1), value)

    def commit(self, *rows: Row) -> None:
        """All or nothing."""
        with self.lock:
            if self._database:
                self._write(self._database, rows)
            for shelf, key, value in rows:
                if value is None:
                    self.shelf(shelf).pop(key, None)
                else:
                    self.shelf(shelf)[key] = value

    def close(self) -> None:
        with self.lock:
            self._held.close()

    def _write(self, database: sqlite3.Connection, rows: tuple[Row, ...]) -> None:
        try:
            with database:
                for shelf, key, value in rows:
                    if value is None:
                        database.execute(_DELETE, (shelf, key))
                    else:
                        text = json.dumps(value, separators=(",", ":"))
                        database.execute(_PUT, (shelf, key, text))
        except sqlite3.Error as error:
            raise CannotWrite(self._explained(error)) from None

    def _open(self, folder: Path) -> None:
        if not (folder / MARKER).exists():
            mark(folder)
        require_known_format(folder)
        # SQLite's lock on an empty file keeps a second runner out, and is freed however we end.
        lock = self._connect(folder / LOCK)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        self._database = self._connect(folder / DATABASE)
        self._database.execute(f"PRAGMA synchronous = {'FULL' if self._synced else 'NORMAL'}")
        for statement in _SET_UP:
            self._database.execute(statement)
        for shelf, key, value in self._database.execute("SELECT * FROM rows ORDER BY rowid"):
            self.shelf(shelf)[key] = json.loads(value)

    def _connect(self, file: Path) -> sqlite3.Connection:
        connection = sqlite3.connect(file, timeout=0.5, check_same_thread=False)
        return self._held.enter_context(closing(connection))

    def _explained(self, error: Exception) -> str:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith("SQLITE_BUSY"):
            return f"Another runner is using {self.folder}. Stop it, or choose another --data."
        if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            return (
                f"Cannot write to {self.folder}: the disk is full or failing ({error}). "
                "What was saved is safe, and changes are refused until there is room."
            )
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or isinstance(error, ValueError):
            return f"The data in {self.folder} is damaged ({error}). Choose another --data."
        return f"Cannot keep data in {self.folder}: {getattr(error, 'strerror', None) or error}."


def mark(folder: Path) -> None:
    """Makes it a data folder, which only its owner can read."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = (folder / MARKER).with_suffix(".new")
    draft.write_text(json.dumps({"format": FORMAT}) + "\n", encoding="utf-8")
    draft.replace(folder / MARKER)


def require_known_format(folder: Path) -> None:
    match json.loads((folder / MARKER).read_text(encoding="utf-8")):
        case {"format": int(found)} if found > FORMAT:
            raise RunnerError(
                f"{folder} has format {found}, from a newer Dealt; this one knows {FORMAT}. "
                "Nothing was changed. Upgrade, or choose another --data."
            )
        case {"format": int()}:
            return
    raise ValueError(f"{MARKER} names no format")
