"""The whole stack in this process, with no sockets."""

import json as jsonlib
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from ipaddress import IPv4Address
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, ClassVar, Self
from urllib.parse import urlsplit

from dealt_core import chance
from dealt_core import clock as core_clock
from dealt_core.games.decks import own, published
from dealt_core.platform import outbound
from dealt_core.players import brake
from dealt_infra.runner import clocks, process
from dealt_infra.runner.clocks import RunningClock
from dealt_infra.runner.cloud import Cloud
from dealt_infra.runner.context import Json, StackContext
from dealt_infra.runner.hosting import Hosting, prune
from dealt_infra.runner.journal import CannotWrite, Journal, Row
from dealt_infra.runner.local_socket import LocalSocket
from dealt_infra.runner.services import cloudformation, web_push
from dealt_infra.runner.services.dynamodb import Table
from dealt_infra.runner.services.http_gateway import HttpGateway, Reply
from dealt_infra.runner.services.lambdas import Invocation, Lambdas, Start
from dealt_infra.runner.services.outgoing_mail import MAIL, OutgoingMail
from dealt_infra.runner.services.scheduler import Scheduler
from dealt_infra.runner.services.ses import Ses
from dealt_infra.runner.services.smtp import Relay
from dealt_infra.runner.services.sns import ALERTS, PUSHES, Sns
from dealt_infra.runner.services.socket_gateway import SocketGateway
from dealt_infra.runner.services.sqs import Queues
from dealt_infra.runner.services.stream import Stream
from dealt_infra.runner.template import blueprint

_STACK = "stack"


class Stack:
    """With a `seed`, the clock is frozen and every id and shuffle follows from the seed.

    With `deliver`, what a request sets off is delivered before it returns. Without, `drain`
    does that, or the caller takes the steps one by one: `stream.deliver_next`,
    `scheduler.fire_next`, `lambdas.run_next` and `table.expire_next`.
    """

    _in_charge: ClassVar["Stack | None"] = None  # of dealt_core's clock and chance

    def __init__(
        self,
        data: Path | str | None = None,
        parameters: Mapping[str, str] | None = None,
        seed: int | str | None = None,
        *,
        clock: RunningClock | None = None,
        deliver: bool = True,
        url: str = "http://localhost:8000",
        template: Path | None = None,
        on_trouble: Callable[[str], None] | None = None,
        smtp: Relay | None = None,
        send_web_push: bool = False,
        public: bool = False,
    ) -> None:
        """`on_trouble` is for a long life: with it, calls, logs and troubles are not kept.

        Nothing leaves the process unless `smtp` or `send_web_push` says so.
        """
        process.prepare()
        self.hosting = hosting = Hosting(public, smtp, send_web_push)
        self.blueprint = blueprint.load(hosting.parameters(parameters or {}), template)
        self.deliver = deliver
        self.removes_expired = True
        self.troubles: list[str] = []  # 5xx answers, crashes, logged errors and denied calls
        self._draining = threading.RLock()
        self._started: set[Future[object]] = set()

        self._journal = journal = Journal(Path(data) if data else None, synced=hosting.for_real)
        saved = journal.shelf(_STACK).get("clock", {})
        starts = saved.get("starts", 0) + 1
        self.clock = clock or clocks.resumed(saved, frozen=seed is not None)
        # A restart must not draw the same ids again.
        self.rng = SystemRandom() if seed is None else Random(f"{seed}/{starts}")
        ids = Random(None if seed is None else f"{seed}/{starts}/aws")
        report = on_trouble or self.troubles.append
        self.stack_context = stack_context = StackContext(
            self.blueprint, journal, self.clock, ids, starts, url, report, hosting.variables()
        )
        self._save_clock()

        self.cloud = Cloud(stack_context, recording=on_trouble is None)
        self.calls, self.logs, self.metrics = self.cloud.calls, self.cloud.logs, self.cloud.metrics
        self.queues = Queues(stack_context)
        self.lambdas = Lambdas(stack_context, self.queues, self._inside)
        self.stream = Stream(stack_context, self.lambdas, self.queues)
        self.table = Table(stack_context, self.stream, metered=on_trouble is None)
        self.scheduler = Scheduler(stack_context, self.lambdas)
        self.outgoing_mail = OutgoingMail(stack_context, smtp)
        self.sns = Sns(stack_context, self.lambdas, self.outgoing_mail)
        self.http = HttpGateway(stack_context, self.lambdas)
        self.sockets = SocketGateway(stack_context, self.lambdas)
        network = outbound.Network() if send_web_push else None
        self.web_push = web_push.WebPush(stack_context, network)
        self.cloud.services |= {
            "apigatewaymanagementapi": self.sockets.handle,
            "cloudformation": partial(cloudformation.describe, stack_context),
            "dynamodb": self.table.handle,
            "dynamodbstreams": self.stream.handle,
            "lambda": self.lambdas.handle,
            "scheduler": self.scheduler.handle,
            "sesv2": Ses(stack_context, self.sns, self.outgoing_mail).handle,
            "sns": self.sns.handle,
            "sqs": self.queues.handle,
            web_push.SERVICE: self.web_push.handle,
        }
        self._take_charge()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with suppress(CannotWrite):
            self._save_clock()
        self._journal.close()
        self.table.close()
        if Stack._in_charge is self:
            Stack._in_charge = None
            core_clock.use(core_clock.RealClock())
            chance.use(SystemRandom())

    def request(
        self,
        method: str,
        path: str,
        *,
        json: Any = None,
        body: bytes | str = b"",
        headers: Mapping[str, str] | None = None,
        ip: str | None = None,
    ) -> Reply:
        """`path` may be a whole URL. Without `ip`, each request comes from a new address."""
        head = {"host": urlsplit(self.url).netloc}
        if json is not None:
            body, head["content-type"] = jsonlib.dumps(json), "application/json"
        head |= {name.lower(): value for name, value in (headers or {}).items()}
        data = body.encode() if isinstance(body, str) else body
        target = path.removeprefix(self.url)
        reply = self.http.request(method, target, head.items(), data, ip or self.made_up_ip())
        self._afterwards()
        return reply

    def connect(
        self, url: str, *, headers: Mapping[str, str] | None = None, ip: str | None = None
    ) -> LocalSocket:
        """Raises `socket_gateway.Refused` if $connect says no."""
        ip = ip or self.made_up_ip()
        return LocalSocket(self.sockets, url, headers or {}, ip, self._afterwards)

    def invoke(self, function: str, event: Any) -> Any:
        """What the handler returns, or raises. Functions go by their ids in the template."""
        outcome = self.lambdas.run(self.blueprint.require_function(function), event)
        if outcome.error:
            raise outcome.error
        self._afterwards()
        return outcome.result

    @contextmanager
    def acting_as(self, function: str | None = None) -> Iterator[None]:
        """Run code with a function's variables and rights, or else with the operator's."""
        known = self.blueprint.require_function(function) if function else None
        with self._inside(self.lambdas.invocation(known) if known else None):
            yield
        self._afterwards()

    def drain(self, start: Start | None = None) -> None:
        """Deliver all that is due, and all that it sets off.

        `start` runs queued invocations and mail on other threads, so that a slow one holds
        nothing up.
        """
        tracked = partial(self._start, start) if start else None
        with self._draining:
            while (
                self.stream.deliver_next()
                or self.lambdas.run_next(tracked)
                or self.scheduler.fire_next()
                or self.outgoing_mail.send_next(tracked)
                or (self.removes_expired and self.table.expire_next())
                or (start is None and self._finish_started())
            ):
                pass
            if self.hosting.public:
                prune(self._journal, self.now)

    def advance(self, seconds: float) -> datetime:
        """Leap, stopping on the way at each moment when something falls due."""
        with self._draining:
            self.drain()
            end = self.now + timedelta(seconds=seconds)
            while (due := self.next_due()) and due <= end:
                self._move_to(due)
            self._move_to(end)
            return self.now

    def next_due(self) -> datetime | None:
        agendas = [self.scheduler.agenda, self.lambdas.waiting, self.outgoing_mail.waiting]
        with self._journal.lock:
            firsts = [a.first() for a in agendas + [self.table.expiries] * self.removes_expired]
        soonest = min((first[0] for first in firsts if first), default=None)
        return None if soonest is None else clocks.from_epoch(soonest)

    def made_up_ip(self) -> str:
        return str(IPv4Address("10.0.0.0") + self.stack_context.rng.getrandbits(24))

    def items(self) -> list[Json]:
        """Everything in the table, in DynamoDB's JSON, by key."""
        return self.table.items()

    @property
    def url(self) -> str:
        return self.stack_context.url

    @property
    def now(self) -> datetime:
        return self.clock.now()

    @property
    def mail(self) -> list[Json]:
        return self._journal.values(MAIL)

    @property
    def pushes(self) -> list[Json]:
        return self._journal.values(PUSHES)

    @property
    def alerts(self) -> list[Json]:
        return self._journal.values(ALERTS)

    @property
    def schedules(self) -> list[Json]:
        return self.scheduler.pending

    @property
    def failures(self) -> list[Json]:
        """The messages in the failure queue."""
        return self.queues.bodies

    def _start(self, start: Start, pool: str, attempt: Callable[[], None]) -> Future[object]:
        started = start(pool, attempt)
        self._started.add(started)
        started.add_done_callback(self._started.discard)
        return started

    def _finish_started(self) -> bool:
        """Wait for the attempts on other threads. True if there were any."""
        wait(started := self._started.copy())
        return bool(started)

    def _afterwards(self) -> None:
        if self.deliver:
            self.drain()

    def _move_to(self, moment: datetime) -> None:
        self.clock.move_to(moment)
        self._save_clock()
        self.drain()

    def _save_clock(self) -> None:
        state = {"starts": self.stack_context.starts, **clocks.saved(self.clock)}
        self._journal.commit(Row(_STACK, "clock", state))

    def _inside(self, invocation: Invocation | None) -> AbstractContextManager[None]:
        self._take_charge()
        return process.acting(self.cloud.actor(invocation))

    def _take_charge(self) -> None:
        if Stack._in_charge is not self:
            Stack._in_charge = self
            core_clock.use(self.clock)
            chance.use(self.rng)
            outbound.use(web_push.ThroughTheCloud())
            for decks in (own, published):  # two stacks can have different decks of one id
                decks.edition.cache_clear()
            brake.CACHED.forget()
