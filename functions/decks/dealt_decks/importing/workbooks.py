"""XLSX, ODS and XLS. The library that reads them runs in a process of its own, under caps."""

import json
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from dealt_core.games.decks.own import FEWEST_CARDS
from dealt_core.platform import logs
from dealt_core.platform.problems import Problem
from dealt_decks.importing import lists, tables, workbook_process
from dealt_decks.importing.choices import Choices, pick
from dealt_decks.importing.entries import MOST_ENTRIES, Heading, Skipped, Source, bounded, joined
from dealt_decks.importing.faults import Position, refusal, shown
from dealt_decks.importing.tables import MOST_CELLS, Row

MB = 2**20
MOST_UNPACKED = 20 * MB
MOST_MEMORY = 256 * MB
MOST_CPU_SECONDS = 2
MOST_SHEETS = 30
_MOST_SECONDS = 15  # by the clock, where the system cannot cap the CPU

_KINDS = {b"PK\x03\x04": "XLSX / ODS / Numbers / DOCX / ZIP", b"\xd0\xcf\x11\xe0": "XLS / DOC"}

Cells = list[tuple[int, list[str]]]  # each row that holds anything, with its number


def is_workbook(data: bytes) -> bool:
    return data[:4] in _KINDS


def read(data: bytes, choices: Choices) -> Source:
    found = _sheets(data)
    if len(found) > MOST_SHEETS:
        raise _too_large()
    sheets = [(shown(name), cells) for name, cells in found if cells]
    names = [name for name, _ in sheets]
    levels = [n for n, name in enumerate(names) if choices.is_level(name)]
    chosen = [n for n, (_, cells) in enumerate(sheets) if len(cells) >= FEWEST_CARDS]
    doubt = None
    if choices.sheet:
        chosen = [pick(choices.sheet, dict(enumerate(names, start=1)), field="sheet") - 1]
    elif levels and set(chosen) <= set(levels):
        chosen = levels
    else:
        chosen, doubt = chosen[:1] or [0], refusal("sheets") if chosen[1:] else None
    bounded(row for n, (_, cells) in enumerate(sheets) if n in chosen for row in cells)

    top = Position(1, "row")
    parts = [
        Source([Skipped(top, name, "sheet") for name, cells in found if cells is None], doubt=doubt)
    ]
    for number, (name, cells) in enumerate(sheets):
        if number not in chosen:
            parts.append(Source([Skipped(top, name, "sheet")]))
            continue
        rows = [Row.of(Position(line, "row"), map(lists.unix, texts)) for line, texts in cells]
        parts.append(Source([Heading(top, name if number in levels else "", 0)]))
        parts.append(tables.read(rows, choices, tables.find_header(rows)))
    return joined(parts)._replace(sheets=names, sheet=chosen[0] + 1 if len(chosen) == 1 else None)


def _sheets(data: bytes) -> list[tuple[str, Cells | None]]:
    """A hidden sheet has no cells."""
    if _unpacked(data) > MOST_UNPACKED:
        raise refusal("unpacks", most=MOST_UNPACKED // MB)
    library = find_spec("python_calamine")
    if library is None or library.origin is None:
        raise ModuleNotFoundError("python_calamine")
    caps = (MOST_MEMORY, MOST_CPU_SECONDS, MOST_ENTRIES, MOST_CELLS)
    program = (workbook_process.__file__, Path(library.origin).parents[1], *caps)
    command = [sys.executable, "-I", "-S", *map(str, program)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_large() from None
    if done.returncode == workbook_process.UNREADABLE:
        raise refusal("workbook", kind=_KINDS[data[:4]])
    # One text shared by many cells is small in the file, and large once each has its copy.
    if done.returncode or len(done.stdout) > MOST_UNPACKED:
        logs.logger.warning("a workbook's reader gave up", status=done.returncode)
        raise _too_large()
    sheets: list[tuple[str, Cells | None]] = json.loads(done.stdout)
    return sheets


def _unpacked(data: bytes) -> int:
    """As the archive states it. One that lies meets the caps instead."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return 0


def _too_large() -> Problem:
    return refusal("workbook_too_large")
