"""Noticing a proxy or tunnel that the runner was not told of.

Its callers would look like this machine's own user, who reads everyone's sign-in codes at /_dev
and has no limits by address.
"""

import re
from ipaddress import ip_address

from aiohttp import HttpVersion11, web
from aiohttp.typedefs import Handler

from dealt_infra.runner.loopback import is_loopback
from dealt_infra.runner.serving.replies import problem
from dealt_infra.runner.serving.terminal import Terminal

_ADDED_BY_PROXIES = re.compile(
    r"via|cdn-loop|.*(forward|real-ip|client-?ip|connecting-ip).*"
    r"|(cf|cloudfront|fastly|fly|ngrok|tailscale|x-azure|x-envoy|x-original)-.*",
    re.IGNORECASE,
)
_LOCAL_NAME = re.compile(r"[^.]*|.*\.(localhost|local|lan|test|internal|home\.arpa)")
_ADVICE = "Start `dealt serve` with --public-url and the proxy's address."


class ProxyGuard:
    def __init__(self, terminal: Terminal, dev_port: int | None) -> None:
        """With a `dev_port`, a proxy is expected on every port but that one."""
        self._terminal, self._dev_port = terminal, dev_port
        self.tripped = False  # until a restart: the next request may show no sign

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self.is_private(request) or not (sign := sign_of_proxy(request)):
            return await handler(request)
        advice = "Point it at --port, and not --dev-port." if self._dev_port else _ADVICE
        detail = f"This request came through a proxy or a tunnel: it has {sign}. {advice}"
        if not self.tripped:
            self.tripped = True
            self._terminal.say(f"{detail} /_dev is closed until a restart.")
        return problem(403, "unexpected_proxy", detail)

    def is_private(self, request: web.BaseRequest) -> bool:
        """Whether it reached a port that no proxy should lead to."""
        return self._dev_port in (None, request.get_extra_info("sockname", ("", 0))[1])


def sign_of_proxy(request: web.BaseRequest) -> str | None:
    headers, host = request.headers, request.headers.get("Host", "")
    if added := next(filter(_ADDED_BY_PROXIES.fullmatch, headers), None):
        return f"the header {added[:40]}"
    if not is_loopback(request.remote or ""):
        return None
    if request.version < HttpVersion11:
        return "HTTP/1.0, which nginx speaks"
    if _is_public_name(host):
        return "a public name in its Host header"
    origin = headers.get("Origin", "null").partition("://")[2]
    if origin and origin != host and headers.get("Sec-Fetch-Site") == "same-origin":
        return "another Host than the browser asked for"
    return None


def _is_public_name(host: str) -> bool:
    name = re.sub(r":\d+$", "", host).strip("[]").lower()
    try:
        return ip_address(name).is_global
    except ValueError:
        return not _LOCAL_NAME.fullmatch(name)
