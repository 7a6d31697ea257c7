"""The runner's own refusals, in the API's format."""

from aiohttp import web


def problem(status: int, code: str, detail: str, **more: str) -> web.Response:
    body = {"status": status, "code": code, "detail": detail, **more}
    return web.json_response(body, status=status, content_type="application/problem+json")
