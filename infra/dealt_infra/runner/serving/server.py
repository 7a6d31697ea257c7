"""Serving a stack until told to stop."""

import asyncio
import logging
import signal
import socket
from contextlib import suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from dealt_infra.runner.services.http_gateway import MOST_HEAD_BYTES
from dealt_infra.runner.services.lambdas import MOST_PAYLOAD_BYTES
from dealt_infra.runner.serving.alarm import Alarm
from dealt_infra.runner.serving.dev import Dev
from dealt_infra.runner.serving.front import Front
from dealt_infra.runner.serving.proxies import ProxyGuard
from dealt_infra.runner.serving.terminal import Terminal
from dealt_infra.runner.serving.websockets import Lifetimes, WebSockets
from dealt_infra.runner.serving.workers import LAST_WORK_SECONDS, TICK_SECONDS, Workers
from dealt_infra.runner.stack import Stack


async def serve(
    stack: Stack,
    listeners: list[socket.socket],
    terminal: Terminal,
    *,
    greeting: str,
    lifetimes: Lifetimes,
    limit_loopback: bool,
    dev_port: int | None = None,
) -> None:
    """`dev_port` is for a runner behind a proxy, which must not reach that port."""
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)

    if stack.hosting.public and stack.hosting.relay:
        stack.stack_context.report = Alarm(stack.stack_context, stack.hosting.relay).report
    stack.sockets.disconnect_the_lost()
    workers = Workers(stack)
    sockets = WebSockets(stack.sockets, workers, lifetimes)
    front = Front(
        stack,
        workers,
        sockets,
        terminal,
        limit_loopback=limit_loopback,
        behind_proxy=bool(dev_port),
    )
    guard = ProxyGuard(terminal, dev_port)
    app = web.Application(client_max_size=MOST_PAYLOAD_BYTES, middlewares=[guard.check])
    app.add_routes(Dev(stack, workers, sockets, guard).routes())
    app.router.add_route("*", r"/{path:[\s\S]*}", front.handle)
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=_logger(terminal),
        auto_decompress=False,
        # Roomier than the gateway's limit, so that the refusal is the gateway's.
        max_line_size=2 * MOST_HEAD_BYTES,
        max_field_size=2 * MOST_HEAD_BYTES,
        shutdown_timeout=LAST_WORK_SECONDS,
    )
    await runner.setup()
    try:
        for listener in listeners:
            await web.SockSite(runner, listener, backlog=1024).start()
        terminal.say(greeting)
        while not stopped.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stopped.wait(), TICK_SECONDS)
            await workers.run(stack.sockets.note_alive)
    finally:
        for site in list(runner.sites):
            await site.stop()
        sockets.cut_all()
        await runner.cleanup()
        workers.stop()


def _logger(terminal: Terminal) -> logging.Logger:
    class ToTerminal(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.exc_info and isinstance(record.exc_info[1], HttpProcessingError):
                terminal.say("400 (not HTTP)")
            else:
                terminal.trouble(self.format(record))

    logger = logging.Logger("dealt.serve", logging.WARNING)
    logger.addHandler(ToTerminal())
    return logger
