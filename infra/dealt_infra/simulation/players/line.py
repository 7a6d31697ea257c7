"""An app's socket, over a network that reorders frames and loses connections."""

import json

from dealt_infra.runner.services.socket_gateway import ABNORMAL, Connection, Refused
from dealt_infra.runner.world import Json
from dealt_infra.simulation.faults.weather import Fault
from dealt_infra.simulation.loop import MINUTE, Action
from dealt_infra.simulation.players.app import App
from dealt_infra.simulation.players.town import Town

IDLE_CUT = 10 * MINUTE


class Line:
    """One connection. What comes by it is put in `inbox`, which outlasts it."""

    def __init__(self, town: Town, app: App, inbox: list[Json]) -> None:
        self._town, self._app, self._inbox = town, app, inbox
        self._gateway = town.stack.sockets
        self._connection: Connection | None = None
        self._last_arrival = {"up": 0.0, "down": 0.0}

    @property
    def open(self) -> bool:
        return self._connection is not None

    def connect(self) -> None:
        town, app = self._town, self._app
        ticket = app.ask(app.action("ticket"), "POST", "/v1/tickets")
        if ticket.status != 201:
            return
        town.oracle.secrets.keep(ticket.json["url"].rpartition(".")[2], "the ticket", app.player)
        self._begin(app.action("connect"))
        try:
            self._connection = self._gateway.connect(ticket.json["url"], {}, app.address, self)
        except Refused as refusal:
            town.diary.note(f"{app.player}'s socket is refused with {refusal.status}")

    def send(self, frame: Json) -> None:
        if self._connection:
            self._town.oracle.matches.sending(self._app.player, frame)
            self._town.loop.spawn(self._arrive, self._connection, frame, after=self._delay("up"))

    def leave(self) -> None:
        connection, self._connection = self._connection, None
        if connection is None:
            return
        town, weather = self._town, self._town.weather
        if weather.strikes(Fault.SOCKET_SILENT):
            town.loop.spawn(self._disconnect, connection, after=IDLE_CUT)
        elif self._gateway.forget(connection) and not weather.strikes(Fault.SOCKET_VANISHED):
            late = town.rng.uniform(0, MINUTE) if weather.strikes(Fault.DISCONNECT_LATE) else 0
            town.loop.spawn(self._disconnect, connection, after=late + weather.latency())

    def deliver(self, text: str) -> None:
        frame: Json = json.loads(text)
        self._town.diary.note(f"{self._app.player} is sent {text}")
        self._town.oracle.framed(self._app.player, frame, text)
        if self._connection:
            self._town.loop.spawn(self._inbox.append, frame, after=self._delay("down"))

    def hang_up(self, code: int) -> None:
        self._connection = None

    def _arrive(self, connection: Connection, frame: Json) -> None:
        text = json.dumps(frame)
        self._town.diary.note(f"{self._app.player} sends {text}")
        self._begin(self._app.action("frame", **frame))
        self._gateway.receive(connection, text)

    def _disconnect(self, connection: Connection) -> None:
        self._gateway.forget(connection)
        self._gateway.disconnect(connection, ABNORMAL)

    def _begin(self, action: Action) -> None:
        self._town.loop.task.action, self._town.loop.task.struck = action, False

    def _delay(self, way: str) -> float:
        weather, now = self._town.weather, self._town.loop.time
        held_up = weather.brews(Fault.FRAME_OVERTAKEN)
        delay = weather.rng.uniform(0.2, 2) if held_up else weather.rng.uniform(0.02, 0.04)
        if now + delay < self._last_arrival[way]:
            weather.count(Fault.FRAME_OVERTAKEN)
        self._last_arrival[way] = now + delay
        return delay
