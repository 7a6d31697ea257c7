"""Run as a program: a workbook's bytes in, its visible sheets out as JSON.

The library holds a sheet as a full grid, so a tiny file with one far cell asks for gigabytes, and
a failed allocation ends the process. Here that ends only this one, at the caps that it sets.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any

UNREADABLE = 3  # any other failure is one of the caps


def main(memory: int, seconds: int, most_rows: int, most_cells: int) -> None:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    _cap(memory, seconds)
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
        sheets: dict[str, Any] = dict.fromkeys(workbook.sheet_names)
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = _rows(workbook.get_sheet_by_name(sheet.name), most_cells)
                sheets[sheet.name] = list(islice(rows, most_rows + 1))
    except CalamineError as error:
        sys.exit(1 if "limit" in str(error) else UNREADABLE)  # the library has caps of its own
    sys.stdout.write(json.dumps(list(sheets.items())))


def _cap(memory: int, seconds: int) -> None:
    # Linux, and so Lambda, holds to all of these. Other systems lack or refuse some.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


def _rows(sheet: Any, most_cells: int) -> Iterator[tuple[int, list[str]]]:
    grid = sheet.to_python(skip_empty_area=False)
    # A level merged down several rows belongs to each of them.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in grid[top + 1 : bottom + 1]:
            if column < len(row) and row.count("") < len(row):
                row[column] = grid[top][column]
    for number, row in enumerate(grid, start=1):
        if row.count("") < len(row):
            beyond = [cell for cell in row[most_cells:] if cell != ""][:1]  # to be named as unread
            yield number, [_text(cell) for cell in row[:most_cells] + beyond]


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    main(*map(int, sys.argv[2:]))
