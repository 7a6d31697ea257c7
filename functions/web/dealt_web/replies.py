"""A file as an HTTP answer: its security headers, its caching and its compression."""

import base64
import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from dealt_core.platform.settings import env
from dealt_web.files import File

FOREVER = "public, max-age=31536000, immutable"
AN_HOUR = "public, max-age=3600"
REVALIDATE = "no-cache"
PRIVATE = "private, no-cache"  # the address holds an invite's secret


def reply(
    file: File, asked: Mapping[str, str], caching: str, status: HTTPStatus = HTTPStatus.OK
) -> dict[str, Any]:
    """`asked` is the request's headers."""
    tag = f'"{file.digest}"'
    headers = {
        "Cache-Control": caching,
        "Content-Security-Policy": _policy(),
        "Content-Type": file.content_type,
        "ETag": f"W/{tag}",  # weak, since it stands for both encodings
        "Referrer-Policy": "no-referrer",
        "Strict-Transport-Security": "max-age=31536000",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    if status is HTTPStatus.OK and tag in asked.get("if-none-match", ""):
        return {"statusCode": HTTPStatus.NOT_MODIFIED.value, "headers": headers, "body": ""}
    if _accepts_gzip(asked.get("accept-encoding", "")) and len(file.gzipped) < len(file.data):
        return {
            "statusCode": status.value,
            "headers": {**headers, "Content-Encoding": "gzip"},
            "body": base64.b64encode(file.gzipped).decode(),
            "isBase64Encoded": True,
        }
    return {"statusCode": status.value, "headers": headers, "body": file.data.decode()}


def _policy() -> str:
    socket = urlsplit(env.socket_url)
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self' {socket.scheme}://{socket.netloc}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    )


def _accepts_gzip(header: str) -> bool:
    offers = header.lower().replace(" ", "").split(",")
    return any(
        offer.partition(";")[0] == "gzip" and not re.search(r";q=0\.?0*$", offer)
        for offer in offers
    )
