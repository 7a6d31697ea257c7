"""The threads on which functions run, and the one that delivers what falls due."""

import asyncio
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TypeVar

from dealt_core.platform import aws
from dealt_core.platform.settings import env
from dealt_infra.runner import process
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.services import lambdas
from dealt_infra.runner.stack import Stack

T = TypeVar("T")

MOST_INVOCATIONS = 128
MOST_QUEUED_INVOCATIONS = 32  # at once, for each function
TICK_SECONDS = 1.0
LAST_WORK_SECONDS = 5


class Workers:
    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._pool = ThreadPoolExecutor(MOST_INVOCATIONS, "invocation")
        self._queues: dict[str, ThreadPoolExecutor] = {}
        self._under_way: set[Future[object]] = set()
        self._stopping = False
        self._courier = threading.Thread(target=self._deliver, name="courier", daemon=True)
        self._courier.start()

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._pool.submit(work, *arguments))

    def start(self, work: Callable[..., object], *arguments: object) -> Future[object]:
        """For what no client awaits an answer to: a frame, or a socket's closing."""
        future: Future[object] = self._pool.submit(self._guarded, work, *arguments)
        self._under_way.add(future)
        future.add_done_callback(self._under_way.discard)
        return future

    def finish_started(self, seconds: float | None = None) -> None:
        wait(self._under_way.copy(), seconds)

    def stop(self) -> None:
        """What is still undelivered is in the data folder, for the next start."""
        self.finish_started(LAST_WORK_SECONDS)
        self._stopping = True
        self._stack.stack_context.stirred.set()
        self._courier.join(LAST_WORK_SECONDS)
        for pool in (self._pool, *self._queues.values()):
            pool.shutdown(cancel_futures=True)

    def _start_queued(self, function: str, attempt: Callable[[], None]) -> Future[object]:
        """A pool for each function, so that slow pushes take no thread from a deadline."""
        if function not in self._queues:
            self._queues[function] = ThreadPoolExecutor(MOST_QUEUED_INVOCATIONS, function)
        return self._queues[function].submit(self._guarded, attempt)

    def _deliver(self) -> None:
        self._guarded(self._warm_up)
        stirred = self._stack.stack_context.stirred
        while not self._stopping:
            stirred.clear()
            if self._guarded(self._stack.drain, self._start_queued):
                stirred.wait(TICK_SECONDS)
            else:
                time.sleep(TICK_SECONDS)

    def _warm_up(self) -> None:
        """So that the first player does not wait for imports and clients."""
        with process.acting(self._stack.cloud.actor(None)):
            _ = aws.dynamodb().client
            aws.client("apigatewaymanagementapi", env.socket_endpoint)
            for function in self._stack.blueprint.functions.values():
                with suppress(Exception):  # its first invocation will tell of it
                    lambdas.load(function.handler)

    def _guarded(self, work: Callable[..., object], *arguments: object) -> bool:
        try:
            work(*arguments)
        except RunnerError as error:
            self._stack.stack_context.report(str(error))
        except Exception:
            self._stack.stack_context.report(f"The runner failed\n{traceback.format_exc()}")
        else:
            return True
        return False
