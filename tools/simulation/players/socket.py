"""An app's socket, over a network that reorders frames and loses connections."""

import json

from dealt_infra.runner.context import Json
from dealt_infra.runner.services.socket_gateway import ABNORMAL, Connection, Refused
from tools.simulation.faults.plan import Fault
from tools.simulation.loop import MINUTE, Action
from tools.simulation.players.app import App
from tools.simulation.players.population import Population

IDLE_CUT = 10 * MINUTE


class AppSocket:
    """One connection. What comes by it is put in `inbox`, which outlasts it."""

    def __init__(self, population: Population, app: App, inbox: list[Json]) -> None:
        self._population, self._app, self._inbox = population, app, inbox
        self._gateway = population.stack.sockets
        self._connection: Connection | None = None
        self._last_arrival = {"up": 0.0, "down": 0.0}

    @property
    def open(self) -> bool:
        return self._connection is not None

    def connect(self) -> None:
        population, app = self._population, self._app
        ticket = app.ask(app.action("ticket"), "POST", "/v1/tickets")
        if ticket.status != 201:
            return
        population.oracle.secrets.keep(
            ticket.json["url"].rpartition(".")[2], "the ticket", app.player
        )
        self._begin(app.action("connect"))
        try:
            self._connection = self._gateway.connect(ticket.json["url"], {}, app.ip, self)
        except Refused as refusal:
            population.diary.note(f"{app.player}'s socket is refused with {refusal.status}")

    def send(self, frame: Json) -> None:
        if self._connection:
            self._population.oracle.matches.sending(self._app.player, frame)
            self._population.loop.spawn(
                self._arrive, self._connection, frame, after=self._delay("up")
            )

    def leave(self) -> None:
        connection, self._connection = self._connection, None
        if connection is None:
            return
        population, fault_plan = self._population, self._population.fault_plan
        if fault_plan.strikes(Fault.SOCKET_SILENT):
            population.loop.spawn(self._disconnect, connection, after=IDLE_CUT)
        elif self._gateway.forget(connection) and not fault_plan.strikes(Fault.SOCKET_VANISHED):
            late = (
                population.rng.uniform(0, MINUTE)
                if fault_plan.strikes(Fault.DISCONNECT_LATE)
                else 0
            )
            population.loop.spawn(self._disconnect, connection, after=late + fault_plan.latency())

    def deliver(self, text: str) -> None:
        frame: Json = json.loads(text)
        self._population.diary.note(f"{self._app.player} is sent {text}")
        self._population.oracle.framed(self._app.player, frame, text)
        if self._connection:
            self._population.loop.spawn(self._inbox.append, frame, after=self._delay("down"))

    def hang_up(self, code: int) -> None:
        self._connection = None

    def _arrive(self, connection: Connection, frame: Json) -> None:
        text = json.dumps(frame)
        self._population.diary.note(f"{self._app.player} sends {text}")
        self._begin(self._app.action("frame", **frame))
        self._gateway.receive(connection, text)

    def _disconnect(self, connection: Connection) -> None:
        self._gateway.forget(connection)
        self._gateway.disconnect(connection, ABNORMAL)

    def _begin(self, action: Action) -> None:
        self._population.loop.task.action, self._population.loop.task.struck = action, False

    def _delay(self, way: str) -> float:
        fault_plan, now = self._population.fault_plan, self._population.loop.time
        held_up = fault_plan.brews(Fault.FRAME_OVERTAKEN)
        delay = fault_plan.rng.uniform(0.2, 2) if held_up else fault_plan.rng.uniform(0.02, 0.04)
        if now + delay < self._last_arrival[way]:
            fault_plan.count(Fault.FRAME_OVERTAKEN)
        self._last_arrival[way] = now + delay
        return delay
