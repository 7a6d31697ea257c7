"""The routes /docs, /openapi.json and /asyncapi.json."""

import base64
import gzip
import hashlib
import json
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from dealt_core.http.encoding import accepts_gzip
from dealt_docs.page import STYLE, page

OPENAPI = Path(__file__).with_name("openapi.json")
ASYNCAPI = Path(__file__).with_name("asyncapi.json")
ROUTES = ("GET /docs", "GET /openapi.json", "GET /asyncapi.json")

_STYLE_HASH = base64.b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()
_HEADERS = {
    "Cache-Control": "public, max-age=300",
    "Content-Security-Policy": (
        f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; img-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}


def lambda_handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    content_type, text, gzipped = _document(event["routeKey"])
    headers = {**_HEADERS, "Content-Type": content_type}
    answer = {"statusCode": HTTPStatus.OK.value, "headers": headers, "body": text}
    if accepts_gzip((event.get("headers") or {}).get("accept-encoding", "")):
        headers["Content-Encoding"] = "gzip"
        answer |= {"body": gzipped, "isBase64Encoded": True}
    return answer


@cache
def _document(route: str) -> tuple[str, str, str]:
    if route == "GET /docs":
        http, socket = (json.loads(path.read_bytes()) for path in (OPENAPI, ASYNCAPI))
        content_type, text = "text/html; charset=utf-8", page(http, socket)
    else:
        path = {"GET /openapi.json": OPENAPI, "GET /asyncapi.json": ASYNCAPI}[route]
        content_type, text = "application/json", path.read_text(encoding="utf-8")
    return content_type, text, base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()
