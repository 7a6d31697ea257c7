"""The web client's routes. Nothing here logs, since an invite's address is its secret."""

import io
import json
import re
from http import HTTPStatus
from typing import Any

from dealt_core.http.request import Request
from dealt_core.platform.problems import Problem
from dealt_web import app_links, files
from dealt_web.files import File
from dealt_web.replies import AN_HOUR, FOREVER, PRIVATE, REVALIDATE, reply

_ASSET = re.compile(r"(?:(?P<release>[0-9a-f]{10})/)?(?P<name>.*)", re.DOTALL)
_LINK = re.compile(r"[0-9a-z]{8,32}-[0-9a-f]{32}")


def lambda_handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    request = Request.of(event)
    if found := _find(request, event.get("pathParameters") or {}):
        file, caching = found
        return reply(file, request.headers, caching)
    return reply(_not_found(request), request.headers, "no-store", HTTPStatus.NOT_FOUND)


def _find(request: Request, parameters: dict[str, str]) -> tuple[File, str] | None:
    """The file, and how long it may be kept."""
    match request.route.removeprefix("GET "):
        case "/" | "/account":
            return files.page(), REVALIDATE
        case "/j/{link}" | "/m/{link}":
            return files.page(), PRIVATE
        case "/j/{link}/qr.svg" | "/m/{link}/qr.svg" as route if _LINK.fullmatch(
            link := parameters["link"]
        ):
            return _qr_code(request.base_url + route.format(link=link)), PRIVATE
        case route if route.startswith("/app/"):
            return _asset(request.path.removeprefix("/app/"))
        case "/favicon.ico":
            return files.assets()["icon.svg"], AN_HOUR
        case "/.well-known/apple-app-site-association":
            return app_links.apple(), AN_HOUR
        case "/.well-known/assetlinks.json":
            return app_links.android(), AN_HOUR
    return None


def _asset(path: str) -> tuple[File, str] | None:
    asked = _ASSET.fullmatch(path)
    if asked is None or (file := files.assets().get(asked["name"])) is None:
        return None
    # During a deployment one release may be asked for another's file, which must not be kept.
    return file, FOREVER if asked["release"] == files.release() else REVALIDATE


def _qr_code(address: str) -> File:
    import segno  # few requests need it, so it stays out of the cold start

    picture = io.BytesIO()
    code = segno.make_qr(address.removesuffix("/qr.svg"), error="m")
    code.save(picture, kind="svg", dark="#1d1530", light="#fff", omitsize=True, xmldecl=False)
    # Without this, seams show between the rows at most sizes.
    crisp = picture.getvalue().replace(b"<svg ", b'<svg shape-rendering="crispEdges" ', 1)
    return File(files.SVG, crisp)


def _not_found(request: Request) -> File:
    body = Problem("not_found").body(request.locale)
    return File("application/problem+json", json.dumps(body).encode())
