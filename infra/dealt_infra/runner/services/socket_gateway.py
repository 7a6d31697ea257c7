"""API Gateway's WebSocket API, and the management calls by which functions reach a socket."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol
from urllib.parse import parse_qsl, urlsplit

from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.journal import CannotWrite, Row
from dealt_infra.runner.services.lambdas import Lambdas

SOCKETS, ALIVE = "sockets", "alive"
MOST_FRAME_BYTES = 32 * 1024
MOST_URL_LENGTH = 4096
NORMAL, GOING_AWAY, BINARY, ABNORMAL, TOO_BIG = 1000, 1001, 1003, 1006, 1009


class Peer(Protocol):
    """The client's end. Neither method may wait for the client."""

    def deliver(self, text: str) -> None: ...

    def hang_up(self, code: int) -> None: ...


class Refused(Exception):
    """The handshake was answered with an HTTP error."""

    def __init__(self, status: int, body: str = "") -> None:
        super().__init__(f"the socket was refused with {status}")
        self.status, self.body = status, body


@dataclass(frozen=True)
class Connection:
    id: str
    peer: Peer
    host: str
    ip: str
    since: int  # milliseconds


class _Nobody:
    def deliver(self, text: str) -> None: ...

    def hang_up(self, code: int) -> None: ...


class SocketGateway:
    def __init__(self, stack_context: StackContext, lambdas: Lambdas) -> None:
        self._stack_context, self._lambdas = stack_context, lambdas
        self._routes = stack_context.blueprint.socket_routes
        self.open: dict[str, Connection] = {}

    def connect(self, url: str, headers: Mapping[str, str], ip: str, peer: Peer) -> Connection:
        parts = urlsplit(url)
        if len(url) > MOST_URL_LENGTH:
            raise Refused(414)
        if parts.path.strip("/") != self._stack_context.blueprint.socket_stage:
            raise Refused(403)
        since = int(self._stack_context.epoch() * 1000)
        connection = Connection(self._stack_context.gateway_id(), peer, parts.netloc, ip, since)
        head = {"Host": parts.netloc, **headers, "X-Forwarded-For": ip}
        event = self._event(connection, "$connect", "CONNECT")
        event |= {"headers": head, "multiValueHeaders": {name: [v] for name, v in head.items()}}
        if query := parse_qsl(parts.query, keep_blank_values=True):
            every = {name: [v for n, v in query if n == name] for name, _ in query}
            event |= {
                "queryStringParameters": dict(query),
                "multiValueQueryStringParameters": every,
            }
        answer = self._invoke(connection, event)
        if not 200 <= answer["statusCode"] < 300:
            raise Refused(answer["statusCode"], answer.get("body") or "")
        # Only now does the socket exist: a post during $connect finds it gone.
        self.open[connection.id] = connection
        alive = Row(ALIVE, "at", self._stack_context.epoch())
        self._save(Row(SOCKETS, connection.id, [connection.host, ip, since]), alive)
        return connection

    def receive(self, connection: Connection, frame: str | bytes) -> None:
        """One frame from the client. Each is an invocation of its own, in no promised order."""
        if isinstance(frame, bytes):
            self.cut(connection, BINARY)
        elif len(frame.encode(errors="replace")) > MOST_FRAME_BYTES:
            self.cut(connection, TOO_BIG)
        else:
            event = self._event(connection, self._route(frame), "MESSAGE")
            event["body"] = frame
            context = event["requestContext"]
            context["messageId"] = self._stack_context.gateway_id()
            if (status := self._invoke(connection, event)["statusCode"]) in (403, 502):
                message = "Forbidden" if status == 403 else "Internal server error"
                ids = {name: context[name] for name in ("connectionId", "requestId")}
                connection.peer.deliver(json.dumps({"message": message, **ids}))

    def note_alive(self) -> None:
        """Save the time, by which a killed runner's sockets are later dated."""
        if self.open:
            self._save(Row(ALIVE, "at", self._stack_context.epoch()))

    def disconnect_the_lost(self) -> None:
        """A late $disconnect, dated when it happened, for each socket that a killed runner had."""
        journal = self._stack_context.journal
        for name, (host, ip, since) in list(journal.shelf(SOCKETS).items()):
            lost = Connection(name, _Nobody(), host, ip, since)
            at = datetime.fromtimestamp(journal.shelf(ALIVE)["at"], UTC)
            self._invoke(lost, self._farewell(lost, ABNORMAL, at))
            self._save(Row(SOCKETS, name, None))

    def forget(self, connection: Connection) -> bool:
        """The socket is gone from now on. True the first time."""
        self._save(Row(SOCKETS, connection.id, None))
        return self.open.pop(connection.id, None) is not None

    def disconnect(self, connection: Connection, code: int = NORMAL) -> None:
        """Tell the function, which AWS does late, or not at all."""
        self._invoke(connection, self._farewell(connection, code))

    def cut(self, connection: Connection, code: int, *, at_once: bool = False) -> None:
        """Close it from the gateway's side. The function is told later, unless `at_once`."""
        if self.forget(connection):
            connection.peer.hang_up(code)
            if at_once:
                self.disconnect(connection, code)
            elif function := self._routes.get("$disconnect"):
                self._lambdas.queue(function, self._farewell(connection, code), retried=False)

    def handle(self, call: Call) -> Json:
        request, blueprint = call.request, self._stack_context.blueprint
        if (request["ApiId"], request["Stage"]) != (blueprint.socket_api, blueprint.socket_stage):
            raise AwsError("ForbiddenException", "Forbidden", 403)
        if len(request["Data"]) > MOST_FRAME_BYTES:
            raise AwsError("PayloadTooLargeException", "Message too long", 413)
        connection = self.open.get(request["ConnectionId"])
        if connection is None:
            raise AwsError("GoneException", "", 410)
        if call.operation == "PostToConnection":
            connection.peer.deliver(request["Data"].decode(errors="replace"))
        elif call.operation == "DeleteConnection":
            self.cut(connection, NORMAL)
        else:
            return {"connectedAt": connection.since / 1000, "identity": {"sourceIp": connection.ip}}
        return {}

    def _save(self, *rows: Row) -> None:
        with suppress(CannotWrite):  # a full disk is told by the writes that matter
            self._stack_context.journal.commit(*rows)

    def _route(self, frame: str) -> str:
        try:
            route = json.loads(frame)[self._stack_context.blueprint.route_field]
        except (ValueError, LookupError, TypeError, RecursionError):
            return "$default"
        named = isinstance(route, str) and route in self._routes and not route.startswith("$")
        return str(route) if named else "$default"

    def _invoke(self, connection: Connection, event: Json) -> Json:
        route = event["requestContext"]["routeKey"]
        if route not in self._routes:
            return {"statusCode": 403 if route == "$default" else 200}
        result = self._lambdas.run(self._routes[route], event, connection.host).result
        well_formed = isinstance(result, dict) and isinstance(result.get("statusCode"), int)
        answer: Json = result if well_formed else {"statusCode": 502}
        if answer["statusCode"] >= 500:
            self._stack_context.report(
                f"The socket's {route} was answered with {answer['statusCode']}"
            )
        return answer

    def _farewell(self, connection: Connection, code: int, at: datetime | None = None) -> Json:
        event = self._event(connection, "$disconnect", "DISCONNECT", at)
        event["requestContext"] |= {"disconnectStatusCode": code, "disconnectReason": ""}
        return event | {"headers": {"Host": connection.host}}

    def _event(
        self, connection: Connection, route: str, kind: str, at: datetime | None = None
    ) -> Json:
        now, request_id = at or self._stack_context.clock.now(), self._stack_context.gateway_id()
        context = {
            "routeKey": route,
            "eventType": kind,
            "extendedRequestId": request_id,
            "requestTime": f"{now:%d/%b/%Y:%H:%M:%S +0000}",
            "messageDirection": "IN",
            "stage": self._stack_context.blueprint.socket_stage,
            "connectedAt": connection.since,
            "requestTimeEpoch": int(now.timestamp() * 1000),
            "identity": {"sourceIp": connection.ip},
            "requestId": request_id,
            "domainName": connection.host,
            "connectionId": connection.id,
            "apiId": self._stack_context.blueprint.socket_api,
        }
        return {"requestContext": context, "isBase64Encoded": False}
