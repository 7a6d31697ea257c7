"""A file as an HTTP answer: its security headers, its caching and its compression."""

import base64
import hashlib
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from dealt_core.http.encoding import accepts_gzip
from dealt_core.platform.settings import env
from dealt_web import files
from dealt_web.files import File

FOREVER = "public, max-age=31536000, immutable"
AN_HOUR = "public, max-age=3600"
REVALIDATE = "no-cache"
PRIVATE = "private, no-cache"  # the address holds an invite's secret, or the answer a cookie


def reply(
    file: File, asked: Mapping[str, str], caching: str, status: HTTPStatus = HTTPStatus.OK
) -> dict[str, Any]:
    """`asked` is the request's headers."""
    tag = f'"{file.digest}"'
    headers = {
        "Cache-Control": caching,
        "Content-Type": file.content_type,
        "ETag": f"W/{tag}",  # weak, since it stands for both encodings
        "Vary": "Accept-Encoding" if caching == FOREVER else "Accept-Encoding, Accept-Language",
        **protections(),
    }
    if status is HTTPStatus.OK and tag in asked.get("if-none-match", ""):
        return {"statusCode": HTTPStatus.NOT_MODIFIED.value, "headers": headers, "body": ""}
    body = file.data
    if accepts_gzip(asked.get("accept-encoding", "")) and len(file.gzipped) < len(body):
        body, headers["Content-Encoding"] = file.gzipped, "gzip"
    return {
        "statusCode": status.value,
        "headers": headers,
        "body": base64.b64encode(body).decode(),
        "isBase64Encoded": True,
    }


def redirect(url: str) -> dict[str, Any]:
    headers = {"Location": url, "Cache-Control": REVALIDATE}
    return {"statusCode": HTTPStatus.FOUND.value, "headers": headers, "body": ""}


def protections() -> dict[str, str]:
    socket = urlsplit(env.socket_url)
    policy = (
        f"default-src 'none'; script-src 'self'; style-src {_style_sources()}; "
        "img-src 'self' data: blob:; manifest-src 'self'; worker-src 'self'; "
        f"connect-src 'self' {socket.scheme}://{socket.netloc}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types worker"
    )
    return {
        "Content-Security-Policy": policy,
        "Referrer-Policy": "no-referrer",
        "Strict-Transport-Security": "max-age=31536000",
        "X-Content-Type-Options": "nosniff",
    }


def _style_sources() -> str:
    if style := files.inline_style():
        digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
        return f"'self' 'sha256-{digest}'"
    return "'self'"
