"""Real WebSockets, joined to the stack's gateway."""

import asyncio
import threading
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from aiohttp import WSMsgType, web

from dealt_infra.runner.services.socket_gateway import (
    ABNORMAL,
    GOING_AWAY,
    Connection,
    Refused,
    SocketGateway,
)
from dealt_infra.runner.serving.workers import Workers

MOST_MESSAGE_BYTES = 128 * 1024  # past this it is not even read
MOST_FRAMES_AT_ONCE = 16  # from one socket; more wait in its own buffers
MOST_UNSENT = 2000  # to a client that has stopped reading
CLOSING_SECONDS = 2
HANDING_OVER_SECONDS = 0.002


@dataclass(frozen=True)
class Lifetimes:
    """In real seconds: a leap of the stack's clock cuts nobody off."""

    idle: float = 10 * 60
    whole: float = 2 * 3600


class _Peer:
    """Functions call this from their own threads; the event loop does the sending."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.unsent: asyncio.Queue[str | int] = asyncio.Queue()
        self.opened = self.active = time.monotonic()

    def deliver(self, text: str) -> None:
        self.active = time.monotonic()
        had_its_turn = threading.Event()

        def queue() -> None:
            self.unsent.put_nowait(text)
            self._loop.call_soon(had_its_turn.set)

        # Or the frame would wait for the interpreter until the function has finished.
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(queue)
            had_its_turn.wait(HANDING_OVER_SECONDS)

    def hang_up(self, code: int) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self.unsent.put_nowait, code)


class WebSockets:
    def __init__(self, gateway: SocketGateway, workers: Workers, lifetimes: Lifetimes) -> None:
        self._gateway, self._workers, self._lifetimes = gateway, workers, lifetimes

    async def serve(
        self, request: web.BaseRequest, url: str, headers: dict[str, str], ip: str
    ) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            max_msg_size=MOST_MESSAGE_BYTES, compress=False, timeout=CLOSING_SECONDS
        )
        if not socket.can_prepare(request).ok:
            return web.json_response({"message": "Bad Request"}, status=400)
        peer = _Peer()
        try:
            connection = await self._workers.run(self._gateway.connect, url, headers, ip, peer)
        except Refused as refusal:
            return web.Response(status=refusal.status, text=refusal.body)

        helpers = []
        try:
            await socket.prepare(request)
            helpers.append(asyncio.create_task(self._send(socket, peer)))
            helpers.append(asyncio.create_task(self._watch(request, connection, peer)))
            await self._receive(socket, connection, peer)
        except ConnectionError:
            pass
        finally:
            if self._gateway.forget(connection):
                code = socket.close_code or ABNORMAL
                self._workers.start(self._gateway.disconnect, connection, code)
            elif helpers:
                await asyncio.wait(helpers[:1], timeout=CLOSING_SECONDS)  # let it say goodbye
            for helper in helpers:
                helper.cancel()
        return socket if socket.prepared else web.Response(status=400)

    def cut_all(self) -> int:
        connections = list(self._gateway.open.values())
        for connection in connections:
            self._workers.start(partial(self._gateway.cut, connection, GOING_AWAY, at_once=True))
        return len(connections)

    async def _receive(
        self, socket: web.WebSocketResponse, connection: Connection, peer: _Peer
    ) -> None:
        running: deque[Future[object]] = deque()
        async for message in socket:
            peer.active = time.monotonic()
            is_frame = message.type in (WSMsgType.TEXT, WSMsgType.BINARY)
            if is_frame and connection.id in self._gateway.open:
                running.append(self._workers.start(self._gateway.receive, connection, message.data))
            while running and running[0].done():
                running.popleft()
            if len(running) >= MOST_FRAMES_AT_ONCE:
                await asyncio.wrap_future(running[0])

    async def _send(self, socket: web.WebSocketResponse, peer: _Peer) -> None:
        with suppress(ConnectionError):
            while isinstance(item := await peer.unsent.get(), str):
                await socket.send_str(item)
            await socket.close(code=item)

    async def _watch(self, request: web.BaseRequest, connection: Connection, peer: _Peer) -> None:
        while peer.unsent.qsize() < MOST_UNSENT:
            end = min(peer.active + self._lifetimes.idle, peer.opened + self._lifetimes.whole)
            if (left := end - time.monotonic()) <= 0:
                break
            await asyncio.sleep(min(left, 5))
        self._workers.start(self._gateway.cut, connection, GOING_AWAY)
        await asyncio.sleep(2 * CLOSING_SECONDS)
        if request.transport:
            request.transport.abort()
