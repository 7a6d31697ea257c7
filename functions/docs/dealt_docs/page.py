"""The /docs page: both documents as one page of HTML, with no script and no other host."""

import json
import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

Json = dict[str, Any]

_TEMPLATES = Path(__file__).with_name("templates")
STYLE = (_TEMPLATES / "style.css").read_text(encoding="utf-8")
_JSON_STRING = re.compile(r'("(?:[^"\\]|\\.)*":?)')


def page(http: Json, socket: Json) -> str:
    pages = Environment(
        loader=FileSystemLoader(_TEMPLATES), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    pages.filters.update(inline=inline, example=example, name_of=name_of, json=json.dumps)
    return pages.get_template("page.html").render(
        http=http,
        socket=socket,
        schemas={**socket["components"]["schemas"], **http["components"]["schemas"]},
        errors=_errors(http, socket),
        style=Markup(STYLE),
    )


def inline(text: str) -> Markup:
    """What stands between backticks is code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def example(value: object) -> Markup:
    """JSON, with its keys in bold and its strings in italics."""
    if isinstance(value, str):
        return escape(value)
    pieces = _JSON_STRING.split(json.dumps(value, ensure_ascii=False, indent=2))
    return Markup().join(map(_coloured, pieces))


def name_of(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _coloured(piece: str) -> Markup:
    if not piece.startswith('"'):
        return escape(piece)
    if piece.endswith(":"):
        return Markup("<b>{}</b>:").format(piece[:-1])
    return Markup("<i>{}</i>").format(piece)


def _errors(http: Json, socket: Json) -> list[tuple[str, str, str]]:
    """Each code's status, name and sample detail."""
    on_socket = socket["components"]["messages"]["error"]["x-codes"]
    told = {code: ("socket", code, detail) for code, detail in on_socket.items()}
    for code, found in http["components"]["examples"].items():
        told[code] = (str(found["value"]["status"]), code, found["value"]["detail"])
    return sorted(told.values())
