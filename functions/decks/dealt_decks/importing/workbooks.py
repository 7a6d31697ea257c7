"""XLSX, ODS and XLS. The library that reads them runs in a process of its own, under caps."""

import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from dealt_core.games.decks.own import FEWEST_CARDS, MOST_CARDS
from dealt_core.platform import logs
from dealt_core.platform.problems import Problem
from dealt_decks.importing import tables, words, workbook_process
from dealt_decks.importing.choices import Choices, pick
from dealt_decks.importing.decoding import unix
from dealt_decks.importing.entries import MOST_ENTRIES, Entry, Heading, Skipped, Source
from dealt_decks.importing.faults import Place, refusal, shown
from dealt_decks.importing.rows import MOST_CELLS, OWN_CELLS, Row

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
    sheets = [(name, cells) for name, cells in _sheets(data) if cells]
    if len(sheets) > MOST_SHEETS:
        raise _too_large()
    names = [shown(name) for name, _ in sheets]
    if choices.sheet:
        chosen = [pick(choices.sheet, dict(enumerate(names, start=1)), field="sheet") - 1]
    else:
        chosen = [n for n, (_, cells) in enumerate(sheets) if len(cells) >= FEWEST_CARDS]
        levels = [n for n, name in enumerate(names) if _is_level(name, choices)]
        chosen = levels if set(chosen) <= set(levels) and levels else chosen or [0][: len(sheets)]
    doubt = None
    if len(chosen) > 1 and not all(_is_level(names[number], choices) for number in chosen):
        chosen, doubt = chosen[:1], refusal("sheets")
    if sum(len(sheets[number][1]) for number in chosen) > MOST_ENTRIES:
        raise refusal("too_many", most=MOST_CARDS)

    entries: list[Entry] = []
    parts = {number: _sheet(sheets[number][1], choices) for number in chosen}
    for number, name in enumerate(names):
        if number not in parts:
            entries.append(Skipped(Place(1, "row"), name, "sheet"))
            continue
        if _is_level(name, choices):
            entries.append(Heading(Place(1, "row"), name, 0))
        entries += parts[number].entries
        doubt = doubt or parts[number].doubt
    first = next(iter(parts.values()), Source([]))
    sheet = chosen[0] + 1 if len(chosen) == 1 else None
    return replace(first, entries=entries, sheets=names, sheet=sheet, doubt=doubt)


def _is_level(sheet: str, choices: Choices) -> bool:
    return bool(choices.meaning(sheet)) or words.names_a_level(sheet)


def _sheet(cells: Cells, choices: Choices) -> Source:
    rows = [Row.of(Place(number, "row"), map(unix, texts)) for number, texts in cells]
    return tables.read(rows, OWN_CELLS, choices)


def _sheets(data: bytes) -> list[tuple[str, Cells]]:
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
    sheets: list[tuple[str, Cells]] = json.loads(done.stdout)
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
