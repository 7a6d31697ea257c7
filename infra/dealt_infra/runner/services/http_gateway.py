"""API Gateway's HTTP API: routes and CORS from the template, and events in payload 2.0."""

import base64
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any
from urllib.parse import parse_qsl, unquote

from multidict import CIMultiDict

from dealt_infra.runner.context import Json, StackContext
from dealt_infra.runner.process import ACCOUNT
from dealt_infra.runner.services.lambdas import MOST_PAYLOAD_BYTES, Lambdas
from dealt_infra.runner.template.blueprint import Blueprint

MOST_HEAD_BYTES = 10_240
_TEXT_TYPES = ("text/", "application/json", "application/xml", "application/javascript")


@dataclass(frozen=True)
class Reply:
    status: int
    headers: CIMultiDict[str]
    body: bytes
    route: str | None = None  # as the template spells it

    @property
    def text(self) -> str:
        return self.body.decode()

    @property
    def cookies(self) -> list[str]:
        return self.headers.getall("Set-Cookie", [])

    @cached_property
    def json(self) -> Any:
        return json.loads(self.body) if self.body else None


def refusal(status: int, message: str) -> Reply:
    """The gateway's own errors are not in the API's format."""
    headers = CIMultiDict({"Content-Type": "application/json"})
    return Reply(status, headers, json.dumps({"message": message}).encode())


def too_large() -> Reply:
    return refusal(413, "Request Entity Too Large")


class HttpGateway:
    def __init__(self, stack_context: StackContext, lambdas: Lambdas) -> None:
        self._stack_context, self._lambdas = stack_context, lambdas

    def request(
        self, method: str, target: str, headers: Iterable[tuple[str, str]], body: bytes, ip: str
    ) -> Reply:
        """`target` is the path and the query, as sent. The headers must include Host."""
        head = joined((name.lower(), value) for name, value in headers)
        if len(target) + sum(len(n) + len(value) for n, value in head.items()) > MOST_HEAD_BYTES:
            return refusal(431, "Request Header Fields Too Large")
        preflight = method == "OPTIONS" and "access-control-request-method" in head
        if preflight and self._stack_context.blueprint.cors:
            reply = Reply(204, CIMultiDict(), b"")
        else:
            reply = self._routed(method, target, head, body, ip)
        self._add_cors(reply.headers, head.get("origin"), preflight=preflight)
        return reply

    def _routed(
        self, method: str, target: str, head: dict[str, str], body: bytes, ip: str
    ) -> Reply:
        path, _, query = target.partition("?")
        for route, pattern in route_patterns(self._stack_context.blueprint):
            if found := pattern.fullmatch(f"{method} {path}"):
                event = self._event(route, path, query, head, ip) | _body(head, body)
                if found.groupdict():
                    event["pathParameters"] = {k: unquote(v) for k, v in found.groupdict().items()}
                if len(json.dumps(event, ensure_ascii=False).encode()) > MOST_PAYLOAD_BYTES:
                    return too_large()
                return self._invoke(route, event)
        return refusal(404, "Not Found")

    def _invoke(self, route: str, event: Json) -> Reply:
        context = event["requestContext"]
        function = self._stack_context.blueprint.http_routes[route]
        outcome = self._lambdas.run(function, event, context["domainName"])
        reply = refusal(500, "Internal Server Error")
        if outcome.error is None:
            try:
                reply = _reply(outcome.result)
            except (AttributeError, TypeError, ValueError) as error:
                self._stack_context.report(
                    f"{function.logical} gave a malformed response: {error!r}"
                )
        if reply.status >= 500:
            self._stack_context.report(f"{route} was answered with {reply.status}")
        reply.headers["Apigw-Requestid"] = context["requestId"]
        return replace(reply, route=route)

    def _event(self, route: str, path: str, query: str, head: dict[str, str], ip: str) -> Json:
        now, host = self._stack_context.clock.now(), head["host"]
        scheme = self._stack_context.url.partition(":")[0]
        headers = head | {"x-forwarded-for": ip, "x-forwarded-proto": scheme}
        cookies = headers.pop("cookie", None)
        event = {
            "version": "2.0",
            "routeKey": route,
            "rawPath": path,
            "rawQueryString": query,
            "headers": headers,
            "requestContext": {
                "accountId": ACCOUNT,
                "apiId": self._stack_context.blueprint.http_api,
                "domainName": host,
                "domainPrefix": host.partition(".")[0],
                "http": {
                    "method": route.partition(" ")[0],
                    "path": path,
                    "protocol": "HTTP/1.1",
                    "sourceIp": ip,
                    "userAgent": head.get("user-agent", ""),
                },
                "requestId": self._stack_context.gateway_id(),
                "routeKey": route,
                "stage": "$default",
                "time": f"{now:%d/%b/%Y:%H:%M:%S +0000}",
                "timeEpoch": int(now.timestamp() * 1000),
            },
        }
        if cookies:
            event["cookies"] = [cookie.strip() for cookie in cookies.split(";")]
        if parameters := joined(parse_qsl(query, keep_blank_values=True)):
            event["queryStringParameters"] = parameters
        return event

    def _add_cors(self, headers: CIMultiDict[str], origin: str | None, *, preflight: bool) -> None:
        cors = self._stack_context.blueprint.cors
        if not cors:
            return
        for name in [name for name in headers if name.lower().startswith("access-control-")]:
            headers.popall(name, None)
        allowed = cors.get("allowOrigins", [])
        if origin is None or not (origin in allowed or "*" in allowed):
            return
        headers["Access-Control-Allow-Origin"] = origin if origin in allowed else "*"
        headers.add("Vary", "origin")
        if preflight:
            headers["Access-Control-Allow-Methods"] = ",".join(cors.get("allowMethods", []))
            headers["Access-Control-Allow-Headers"] = ",".join(cors.get("allowHeaders", []))
            headers["Access-Control-Max-Age"] = str(cors.get("maxAge", 0))
        elif "exposeHeaders" in cors:
            headers["Access-Control-Expose-Headers"] = ",".join(cors["exposeHeaders"])


def joined(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, value in pairs:
        glue = ";" if name == "cookie" else ","  # HTTP/2 proxies send each cookie on a line
        found[name] = f"{found[name]}{glue}{value}" if name in found else value
    return found


@cache
def route_patterns(blueprint: Blueprint) -> list[tuple[str, re.Pattern[str]]]:
    """The most specific first: a word beats a variable, which beats a greedy one."""

    def vagueness(route: str) -> list[int]:
        return [part.startswith("{") + part.endswith("+}") for part in route.split("/")]

    def pattern(part: str) -> str:
        if not part.startswith("{"):
            return re.escape(part)
        return f"(?P<{part.strip('{+}')}>{'.+' if part.endswith('+}') else '[^/]+'})"

    routes = sorted(blueprint.http_routes, key=vagueness)
    return [(route, re.compile("/".join(map(pattern, route.split("/"))))) for route in routes]


def _body(head: dict[str, str], body: bytes) -> Json:
    if not body:
        return {"isBase64Encoded": False}
    if head.get("content-type", "").lower().startswith(_TEXT_TYPES):
        return {"body": body.decode(errors="replace"), "isBase64Encoded": False}
    return {"body": base64.b64encode(body).decode(), "isBase64Encoded": True}


def _reply(result: Any) -> Reply:
    if not isinstance(result, dict) or "statusCode" not in result:
        text = result if isinstance(result, str) else json.dumps(result)
        return Reply(200, CIMultiDict({"Content-Type": "application/json"}), text.encode())
    headers = CIMultiDict((name, str(v)) for name, v in (result.get("headers") or {}).items())
    headers.extend([("Set-Cookie", cookie) for cookie in result.get("cookies") or []])
    if any("\r" in value or "\n" in value for value in headers.values()):
        raise ValueError("a header holds a line break")
    body = (result.get("body") or "").encode()
    if result.get("isBase64Encoded"):
        body = base64.b64decode(body, validate=True)
    return Reply(int(result["statusCode"]), headers, body)
