"""The /_dev routes. They read everyone's mail, so only this machine's own user may call them."""

import asyncio
import json
import re
from collections.abc import Callable, Mapping
from datetime import datetime
from importlib.resources import files
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from dealt_core.clock import rfc3339
from dealt_core.players import connections
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.loopback import is_loopback
from dealt_infra.runner.services import cloudformation
from dealt_infra.runner.services.socket_gateway import GOING_AWAY
from dealt_infra.runner.serving import operator
from dealt_infra.runner.serving.front import read_body
from dealt_infra.runner.serving.proxies import ProxyGuard
from dealt_infra.runner.serving.replies import problem
from dealt_infra.runner.serving.websockets import WebSockets
from dealt_infra.runner.serving.workers import Workers
from dealt_infra.runner.stack import Stack

LONGEST_LEAP = 10 * 366 * 86400
LAST_YEAR = 9000  # dates end with 9999, and games look years ahead
SHOWN = 50

_FILES = {"index.html": "text/html", "page.css": "text/css", "page.js": "text/javascript"}
_PAGE_POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"
_MAIL_POLICY = (
    "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none'; "
    "style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)


class Dev:
    def __init__(
        self, stack: Stack, workers: Workers, sockets: WebSockets, guard: ProxyGuard
    ) -> None:
        self._guard = guard
        self._stack, self._workers, self._sockets = stack, workers, sockets
        self._lists: dict[str, Callable[[], list[Any]]] = {
            "mail": lambda: stack.mail,
            "push": lambda: stack.pushes,
            "schedules": lambda: stack.schedules,
            "alerts": lambda: stack.alerts,
            "failures": lambda: stack.failures,
        }

    def routes(self) -> list[web.RouteDef]:
        table: list[tuple[str, str, Handler]] = [
            ("GET", "", self._file),
            ("GET", "/", self._file),
            ("GET", r"/{file:page\.(?:css|js)}", self._file),
            ("GET", "/health", self._health),
            ("POST", "/clock", self._clock),
            ("GET", f"/{{list:{'|'.join(self._lists)}}}", self._list),
            ("GET", "/mail/{number:[0-9]{1,9}}", self._one_mail),
            ("GET", "/overview", self._overview),
            ("GET", "/outputs", self._outputs),
            ("GET", "/hosting", self._hosting),
            ("POST", "/sockets/cut", self._cut),
            ("*", "/aws{rest:(?:/.*)?}", self._aws),
            ("*", "/{rest:.*}", self._nothing),
        ]
        return [
            web.route(method, f"/_dev{path}", _guarded(to, self._guard))
            for method, path, to in table
        ]

    async def _health(self, _: web.Request) -> web.Response:
        return web.json_response({"status": "up", "now": rfc3339(self._stack.now)})

    async def _clock(self, request: web.Request) -> web.Response:
        try:
            seconds = json.loads(await read_body(request) or b"")["advance_seconds"]
        except (ValueError, LookupError, TypeError, RecursionError):
            seconds = None
        if type(seconds) not in (int, float) or not 0 <= seconds <= LONGEST_LEAP:
            detail = f"advance_seconds must be a number from 0 to {LONGEST_LEAP}."
            return problem(422, "invalid", detail, field="advance_seconds")
        if seconds and self._stack.now.year >= LAST_YEAR:
            return problem(422, "invalid", "The clock can go no further.", field="advance_seconds")

        def leap() -> datetime:
            self._workers.finish_started()
            now, gateway = self._stack.advance(seconds), self._stack.sockets
            # A socket that has outlived its items would answer pings, and hear nothing.
            for connection in list(gateway.open.values()):
                if connection.since / 1000 <= (now - connections.KEPT).timestamp():
                    gateway.cut(connection, GOING_AWAY)
            return now

        try:
            return web.json_response({"now": rfc3339(await asyncio.to_thread(leap))})
        except RunnerError as error:
            return problem(507, "cannot_write", str(error))

    async def _list(self, request: web.Request) -> web.Response:
        items = self._lists[request.match_info["list"]]()
        return web.json_response({"items": items, "cursor": None})

    async def _one_mail(self, request: web.Request) -> web.Response:
        mailbox, number = self._stack.mail, int(request.match_info["number"])
        if number >= len(mailbox):
            return await self._nothing(request)
        html, text = mailbox[number]["html"], mailbox[number]["text"]
        return web.Response(
            text=f'{html}<base target="_blank">' if html else text,
            content_type="text/html" if html else "text/plain",
            headers={"Content-Security-Policy": _MAIL_POLICY},
        )

    async def _overview(self, _: web.Request) -> web.Response:
        """What the page shows: the newest of each list, and the soonest schedules."""
        lists = {name: items() for name, items in self._lists.items()}
        shown = {name: items[-SHOWN:][::-1] for name, items in lists.items()}
        shown["schedules"] = lists["schedules"][:SHOWN]
        shown["mail"] = [{**mail, "html": None} for mail in shown["mail"]]
        counted = {name: {"count": len(lists[name]), "items": shown[name]} for name in lists}
        state = {"now": rfc3339(self._stack.now), "sockets": len(self._stack.sockets.open)}
        return web.json_response(state | counted)

    async def _outputs(self, request: web.Request) -> web.Response:
        here = f"http://{request.host}"
        return web.json_response(cloudformation.outputs(self._stack.stack_context, here))

    async def _hosting(self, _: web.Request) -> web.Response:
        """For `dealt admin check`."""
        hosting = self._stack.hosting
        return web.json_response(
            {
                "public": hosting.public,
                "smtp": hosting.relay and hosting.relay.host,
                "web_push": hosting.send_web_push,
                "clock_ahead_seconds": self._stack.clock.ahead.total_seconds(),
            }
        )

    async def _cut(self, _: web.Request) -> web.Response:
        count = self._sockets.cut_all()
        await asyncio.to_thread(self._workers.finish_started)
        return web.json_response({"cut": count})

    async def _aws(self, request: web.Request) -> web.Response:
        target = request.rel_url.raw_path_qs.removeprefix("/_dev/aws")
        if (body := await read_body(request)) is None:
            return problem(413, "too_large", "The request is too large.")
        status, headers, content = await self._workers.run(
            operator.answer, self._stack, request.method, target, request.headers, body
        )
        return web.Response(status=status, headers=headers, body=content)

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info.get("file", "index.html")
        return web.Response(
            text=(files(__package__) / "page" / name).read_text(encoding="utf-8"),
            content_type=_FILES[name],
            headers={"Content-Security-Policy": _PAGE_POLICY},
        )

    async def _nothing(self, _: web.Request) -> web.Response:
        return problem(404, "not_found", "There is no such route. The page is at /_dev.")


def is_own_user(peer: str, headers: Mapping[str, str]) -> bool:
    """Loopback is not enough: any page in this machine's browser calls from there."""
    host = headers.get("Host", "")
    return (
        is_loopback(peer)
        and is_loopback(re.sub(r":\d+$", "", host).strip("[]").lower())
        and headers.get("Origin", f"http://{host}") == f"http://{host}"
    )


def _guarded(handler: Handler, guard: ProxyGuard) -> Handler:
    async def guarded(request: web.Request) -> web.StreamResponse:
        response: web.StreamResponse
        # No header can tell a tunnel from this machine's user, but the port that it reached can.
        if not (guard.is_private(request) and is_own_user(request.remote or "", request.headers)):
            response = problem(403, "loopback_only", "/_dev answers only on this machine.")
        elif guard.tripped:
            detail = "A proxy has reached /_dev, so it is closed until a restart. See --public-url."
            response = problem(403, "unexpected_proxy", detail)
        else:
            response = await handler(request)
        response.headers.update({"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"})
        return response

    return guarded
