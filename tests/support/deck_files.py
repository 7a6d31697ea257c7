"""Reading deck files without the routes, and making small workbooks."""

import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from dealt_core.platform.problems import Problem
from dealt_decks.importing import Choices, read_file
from dealt_decks.importing.choices import read_levels

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"


def reading(file, *, sent_as="", levels="", **choices):
    data = file if isinstance(file, bytes) else file.encode()
    return read_file(data, Choices(levels=read_levels(levels), **choices), sent_as=sent_as)


def read(file, **options):
    return reading(file, **options).deck()


def refused(file, **options):
    with pytest.raises(Problem) as raised:
        read(file, **options)
    assert (raised.value.status, raised.value.code) == (422, "invalid")
    return raised.value


def cell(name, text):
    return (
        f'<row r="{name.lstrip("ABCDEFX")}"><c r="{name}" t="str"><v>{escape(text)}</v></c></row>'
    )


def xlsx(**sheets):
    """Each sheet is a list of rows, or the XML of its rows."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        listed = related = ""
        for n, (name, rows) in enumerate(sheets.items(), start=1):
            listed += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
            related += _relation(n, "worksheet", f"worksheets/sheet{n}.xml")
            data = rows if isinstance(rows, str) else "".join(map(_row, rows))
            xml = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            archive.writestr(f"xl/worksheets/sheet{n}.xml", xml)
        book = f'<workbook xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>'
        root = _relation(1, "officeDocument", "xl/workbook.xml")
        archive.writestr("xl/workbook.xml", book)
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{related}</Relationships>")
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
    return file.getvalue()


def _relation(number, kind, target):
    return f'<Relationship Id="r{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'


def _row(values):
    cells = (
        f'<c t="str"><v>{escape(v)}</v></c>' if isinstance(v, str) else f"<c><v>{v}</v></c>"
        for v in values
    )
    return f"<row>{''.join(cells)}</row>"
