"""Pages and redirects. No page runs a script, and whatever a template prints is escaped."""

import base64
import hashlib
from datetime import datetime
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

import jinja2
from aws_lambda_powertools.event_handler import Response

from dealt_console.forms import form, within_console
from dealt_core import clock
from dealt_core.http.request import current

Reply = Response[Any]

_TEMPLATES = Path(__file__).with_name("templates")
_STYLE = (_TEMPLATES / "style.css").read_text("utf-8")
_STYLE_DIGEST = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        f"default-src 'none'; style-src 'sha256-{_STYLE_DIGEST}'; img-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    # Under `no-referrer`, a browser would not name the origin of our own forms either.
    "Referrer-Policy": "same-origin",
    "Strict-Transport-Security": "max-age=31536000",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def page(template: str, status: HTTPStatus = HTTPStatus.OK, **facts: object) -> Reply:
    request = current()
    common = {"style": _STYLE, "here": request.path, "signed_in": request.signed_in, "done": None}
    html = _templates().get_template(f"{template}.html").render(common | facts)
    return Response(status.value, "text/html; charset=utf-8", html, dict(_HEADERS))


def trouble(message: str, status: HTTPStatus) -> Reply:
    return page("trouble", status, message=message, back=within_console(form()["back"]))


def redirect(path: str) -> Reply:
    return Response(HTTPStatus.SEE_OTHER.value, None, "", _HEADERS | {"Location": path})


def _relative(time: str) -> str:
    """As "3 h ago" or "in 7 days": the console does not know its reader's time zone."""
    seconds = (datetime.fromisoformat(time) - clock.now()).total_seconds()
    minutes = round(abs(seconds) / 60)
    if minutes == 0:
        return "just now"
    hours = round(minutes / 60)
    span = f"{minutes} min" if minutes < 60 else f"{hours} h"
    span = span if hours < 48 else f"{round(hours / 24)} days"
    return f"in {span}" if seconds > 0 else f"{span} ago"


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["relative"] = _relative
    return templates
