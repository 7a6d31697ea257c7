"""The runner's one port: each request goes to a gateway, or to /_dev."""

import re
import time
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web

from dealt_infra.runner.loopback import is_loopback
from dealt_infra.runner.services.http_gateway import Reply, refusal, too_large
from dealt_infra.runner.services.lambdas import MOST_PAYLOAD_BYTES
from dealt_infra.runner.serving.terminal import Terminal
from dealt_infra.runner.serving.websockets import WebSockets
from dealt_infra.runner.serving.workers import Workers
from dealt_infra.runner.stack import Stack

# It ends up in links and pages, and a real gateway answers only to its own name.
_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:\d{1,5})?", re.ASCII)


class Front:
    def __init__(
        self,
        stack: Stack,
        workers: Workers,
        sockets: WebSockets,
        terminal: Terminal,
        *,
        limit_loopback: bool,
        behind_proxy: bool = False,
    ) -> None:
        self._behind_proxy = behind_proxy
        self._stack, self._workers, self._sockets = stack, workers, sockets
        self._terminal, self._limit_loopback = terminal, limit_loopback

    async def handle(self, request: web.Request) -> web.StreamResponse:
        host = request.headers.getall("Host", [])
        if len(host) != 1 or not _HOST.fullmatch(host[0]):
            return _response(refusal(400, "Bad Request"))
        target = _mended(request.rel_url.raw_path_qs)
        headers = [(_mended(name), _mended(value)) for name, value in request.headers.items()]
        if self._behind_proxy:  # which may or may not pass on the name that the caller used
            host = [urlsplit(self._stack.url).netloc]
            headers = [(n, host[0] if n.lower() == "host" else value) for n, value in headers]
        ip = self._caller(request)
        if request.headers.get("Upgrade", "").lower() == "websocket":
            return await self._sockets.serve(request, f"ws://{host[0]}{target}", dict(headers), ip)

        began = time.perf_counter()
        if (body := await read_body(request)) is None:
            reply = too_large()
        else:
            gateway = self._stack.http.request
            reply = await self._workers.run(gateway, request.method, target, headers, body, ip)
        # The route rather than the path, which may hold an invite or a token.
        what = reply.route or f"{request.method} (answered by the gateway)"
        self._terminal.say(f"{reply.status} {what} {(time.perf_counter() - began) * 1000:.0f} ms")
        return _response(reply)

    def _caller(self, request: web.BaseRequest) -> str:
        peer = (request.remote or "").partition("%")[0]
        if not is_loopback(peer):
            return peer
        if self._behind_proxy:
            return _forwarded_for(request) or peer
        return peer if self._limit_loopback else self._stack.made_up_ip()


async def read_body(request: web.BaseRequest) -> bytes | None:
    """None if it is more than Lambda would take, or never arrives whole."""
    if (request.content_length or 0) > MOST_PAYLOAD_BYTES:
        return None
    try:
        return await request.read()
    except (web.HTTPRequestEntityTooLarge, web.RequestPayloadError, ConnectionError):
        return None


def _forwarded_for(request: web.BaseRequest) -> str | None:
    """The last address is the one that the proxy added. The caller may have made up the others."""
    last = ",".join(request.headers.getall("X-Forwarded-For", [])).rpartition(",")[2].strip()
    with_port = re.fullmatch(r"\[(.*)\](?::\d+)?|([\d.]+):\d+", last)
    try:
        return str(ip_address(with_port[1] or with_port[2] if with_port else last))
    except ValueError:
        return None


def _mended(text: str) -> str:
    """aiohttp keeps bytes that are not UTF-8 as lone surrogates, which no event could hold."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def _response(reply: Reply) -> web.Response:
    return web.Response(status=reply.status, headers=reply.headers, body=reply.body)
