"""The web client's routes. No address is logged, since an invite's is its secret."""

import io
import json
import re
from http import HTTPStatus
from typing import Any

from dealt_core.http import cookies
from dealt_core.http.request import Request
from dealt_core.platform.problems import Problem
from dealt_web import app_links, files, installing, legal, pages
from dealt_web.files import File
from dealt_web.replies import AN_HOUR, FOREVER, PRIVATE, REVALIDATE, redirect, reply

ROUTES = (
    "GET /",
    "GET /account",
    "GET /app/{proxy+}",
    "GET /j/{proxy+}",
    "GET /m/{proxy+}",
    "GET /table/{proxy+}",
    "GET /terms",
    "GET /privacy",
    "GET /support",
    "GET /sw.js",
    "GET /manifest.webmanifest",
    "GET /favicon.ico",
    "GET /.well-known/apple-app-site-association",
    "GET /.well-known/assetlinks.json",
    "GET /{proxy+}",
)

_LEGAL = ("/terms", "/privacy", "/support")
_ASSET = re.compile(r"(?:(?P<release>[0-9a-f]{10})/)?(?P<name>.*)", re.DOTALL)
_LINK_CODE = re.compile(r"[0-9A-Z-]{16,40}")
_QR_CODE = re.compile(r"(/[jm]/[0-9a-z]{8,32}-[0-9a-f]{32})/qr\.svg")


def lambda_handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    request = Request.of(event)
    route = request.route.removeprefix("GET ")
    if route in _LEGAL and (elsewhere := legal.operators_own(route[1:])):
        return redirect(elsewhere)
    if found := _find(route, request):
        file, caching = found
        if file.content_type == pages.HTML:
            cookies.renew(request)
        if request.set_cookies:
            return reply(file, request.headers, PRIVATE) | {"cookies": request.set_cookies}
        return reply(file, request.headers, caching)
    return reply(_not_found(request), request.headers, "no-store", HTTPStatus.NOT_FOUND)


def _find(route: str, request: Request) -> tuple[File, str] | None:
    """The file, and how long it may be kept."""
    match route:
        case "/" | "/account" | "/table/{proxy+}":
            return pages.client(), REVALIDATE
        case _ if route.startswith(("/j/", "/m/")):
            return _invite(request)
        case _ if request.path == "/app/link-qr.svg":
            return _link_code(request)
        case "/app/{proxy+}":
            return _asset(request.path.removeprefix("/app/"))
        case _ if route in _LEGAL:
            return legal.page(route[1:], request), REVALIDATE
        case "/sw.js":
            return installing.worker(), REVALIDATE
        case "/manifest.webmanifest":
            return installing.manifest(request.locale), REVALIDATE
        case "/favicon.ico":
            return files.assets()["icon.svg"], AN_HOUR
        case "/.well-known/apple-app-site-association":
            return app_links.apple(), AN_HOUR
        case "/.well-known/assetlinks.json":
            return app_links.android(), AN_HOUR
    return None


def _invite(request: Request) -> tuple[File, str] | None:
    """Whatever a chat has stuck to the link's end, the page opens."""
    if not request.path.endswith("/qr.svg"):
        from dealt_web import previews  # it reads the store, whose libraries are slow to load

        return pages.client(previews.of(request.path, request.base_url)), PRIVATE
    if asked := _QR_CODE.fullmatch(request.path):
        return _qr_code(request.base_url + asked[1]), PRIVATE
    return None


def _link_code(request: Request) -> tuple[File, str] | None:
    """The code signs a player in, so it comes in a header, where no log or history keeps it."""
    code = request.headers.get("dealt-link-code", "")
    if not _LINK_CODE.fullmatch(code):
        return None
    return _qr_code(f"{request.base_url}/#/link/{code}"), "no-store"


def _asset(path: str) -> tuple[File, str] | None:
    asked = _ASSET.fullmatch(path)
    if asked is None or (file := files.assets().get(asked["name"])) is None:
        return None
    # During a deployment one release may be asked for another's file, which must not be kept.
    return file, FOREVER if asked["release"] == files.release() else REVALIDATE


def _qr_code(url: str) -> File:
    import segno  # few requests need it, so it stays out of the cold start

    picture = io.BytesIO()
    code = segno.make_qr(url, error="m")
    code.save(picture, kind="svg", dark="#1d1530", light="#fff", omitsize=True, xmldecl=False)
    # Without this, seams show between the rows at most sizes.
    crisp = picture.getvalue().replace(b"<svg ", b'<svg shape-rendering="crispEdges" ', 1)
    return File(files.SVG, crisp)


def _not_found(request: Request) -> File:
    if "text/html" in request.headers.get("accept", ""):
        return pages.missing(request.locale)
    body = Problem("not_found").body(request.locale)
    return File("application/problem+json", json.dumps(body).encode())
