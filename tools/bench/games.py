"""Whole games, played through the API of a stack in this process."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from dealt_infra.runner.context import Json
from dealt_infra.runner.local_socket import LocalSocket
from dealt_infra.runner.stack import Stack
from tools.bench import views
from tools.contract.recorder import Client, Recording

TABLE = "/v1/tables/{table}"
CARD = TABLE + "/cards/{card}"
LONG_NAME = "María de la Concepción Ibáñez Muñoz"  # 40 bytes
SECONDS_A_FRAME = 0.7
CLASHES = 0.2  # how often both play, when both can cover the same card
PACE, WARMING_BEATS, WAKES_LATE = 1700, 4, timedelta(milliseconds=20)  # as the SDK has them
MINUTE, HOUR = 60, 3600


def sign_up(stack: Stack, count: int, name: str = LONG_NAME) -> list[Client]:
    recording = Recording(stack)
    return [Client(recording).sign_up(name, adult=True, limit="infernal") for _ in range(count)]


def make_reachable(player: Client) -> None:
    """By email and by push."""
    player("POST /v1/me/email", {"email": f"{player.id}@example.com"})
    player("POST /v1/me/email/confirm", {"code": player.recording.mailed(r"\b(\d{6})\b")})
    player("POST /v1/me/devices", {"platform": "fcm", "token": player.id * 8})


def connect(player: Client) -> LocalSocket:
    return player.recording.stack.connect(player("POST /v1/tickets")["url"])


def latest(socket: LocalSocket) -> Json:
    view: Json = next(f["match"] for f in reversed(socket.received) if f["type"] == "match")
    return view


def sit(player: Client, match: str) -> LocalSocket:
    socket = connect(player)
    socket.send({"action": "sync", "match": match, "pace_ms": PACE})
    return socket


def open_match(host: Client, guest: Client, watchers: Sequence[Client] = ()) -> list[LocalSocket]:
    """The players' sockets, and then the watchers'."""
    match = host("POST /v1/matches", {"opponent": "friend"})
    guest("POST /v1/matches/join", {"link": match["invite"]["link"]})
    for watcher in watchers:
        watcher("POST /v1/matches/watch", {"link": match["invite"]["link"]})
    return [sit(player, match["id"]) for player in (host, guest, *watchers)]


class _Seat:
    """What the SDK sends by itself: beats, echoes, and a probe back with each frame."""

    def __init__(self, socket: LocalSocket, stack: Stack) -> None:
        self._socket, self._stack, self._read = socket, stack, 0
        self._match, self._spoke_at = latest(socket)["id"], stack.now
        self._probe: Json = {}
        self._wake_at: datetime | None = None
        for _ in range(WARMING_BEATS):
            self.send({"action": "beat"})

    def next_beat(self) -> datetime:
        """At its pace, or sooner to see whether the other has fallen silent."""
        while self._read < len(self._socket.received):
            frame, self._read = self._socket.received[self._read], self._read + 1
            self._probe = {"probe": frame["probe"]} if "probe" in frame else self._probe
            if frame["type"] == "probe":
                self.send({"action": "echo"})
            elif frame["type"] in ("match", "heard"):
                wake_at = (frame["match"] if frame["type"] == "match" else frame)["wake_at"]
                self._wake_at = wake_at and datetime.fromisoformat(wake_at) + WAKES_LATE
        due = self._spoke_at + timedelta(milliseconds=latest(self._socket)["pace_ms"] or 4000)
        return min(due, self._wake_at or due)

    def send(self, frame: Json) -> None:
        probe, self._probe, self._wake_at = self._probe, {}, None
        self._socket.send(frame | probe | {"match": self._match})
        self._spoke_at = self._stack.now


def next_frames(sockets: list[LocalSocket], rng: Random) -> list[tuple[LocalSocket, Json]]:
    """One of the frames that could come next, and now and then a rival for the same card."""
    choices = [(socket, frame) for socket in sockets for frame in views.frames(latest(socket))]
    sender, frame = rng.choice(choices)
    if "moves" in frame and rng.random() < CLASHES:
        for rival, late in choices:
            if rival is not sender and late["moves"][0]["on"] == frame["moves"][0]["on"]:
                return [(sender, frame), (rival, late)]
    return [(sender, frame)]


def step(sockets: list[LocalSocket], rng: Random) -> None:
    for socket, frame in next_frames(sockets, rng):
        socket.send(frame)


def play_match(
    host: Client,
    guest: Client,
    rng: Random,
    pace: float = SECONDS_A_FRAME,
    watchers: Sequence[Client] = (),
) -> None:
    """With all that the SDK sends besides, and its look at the score."""
    stack, sockets = host.recording.stack, open_match(host, guest, watchers)
    seats = {socket: _Seat(socket, stack) for socket in sockets[:2]}
    while latest(sockets[0])["phase"] != "finished":
        until = stack.now + timedelta(seconds=pace)
        while (seat := min(seats.values(), key=_Seat.next_beat)).next_beat() < until:
            stack.advance(max((seat.next_beat() - stack.now).total_seconds(), 0))
            seat.send({"action": "beat"})
        stack.advance((until - stack.now).total_seconds())
        for socket, frame in next_frames(sockets[:2], rng):
            seats[socket].send(frame)
    for player, other in ((host, guest), (guest, host)):
        player("GET /v1/me/races/{player}", player=other.id)
    for socket in sockets:
        socket.close()


@dataclass
class Table:
    """The first player hosts."""

    players: list[Client]
    id: str = field(init=False)
    invite: Json = field(init=False)

    def open(self, term: str, deck: str = "piso", name: str = LONG_NAME) -> "Table":
        host, *guests = self.players
        lobby = host("POST /v1/tables", {"deck": deck, "term": term, "name": name})
        self.id, self.invite = lobby["id"], lobby["invite"]
        for guest in guests:
            guest("POST /v1/tables/join", {"link": self.invite["link"]})
        host(f"POST {TABLE}/start", table=self.id)
        return self

    def view(self, player: Client) -> Json:
        view: Json = player(f"GET {TABLE}", table=self.id)
        return view

    def act(self, player: Client, move: str, card: str, **body: str) -> None:
        player(f"POST {CARD}/{move}", body or None, table=self.id, card=card)

    def visit(self, player: Client, move: str, card: str, **body: str) -> None:
        """Open the app, act, and put the phone away a minute later."""
        for route in ("GET /v1/me", "GET /v1/tables"):
            player(route)
        socket = connect(player)
        self.view(player)
        self.act(player, move, card, **body)
        player.recording.stack.advance(MINUTE)
        socket.close()


def play_weekend(players: list[Client]) -> None:
    """Every card is served. Each player counters, shields and refuses one, and fulfils the rest."""
    table, stack = Table(players).open("weekend"), players[0].recording.stack
    for answer in ("accept", "counter", "accept", "shield", "accept", "refuse", "accept", "accept"):
        for at, sender in enumerate(players):
            target, card = players[at - 1], table.view(sender)["hand"][0]["id"]
            table.visit(sender, "serve", card, to=target.id)
            table.visit(target, answer, card)
            if answer == "counter":
                table.visit(sender, "accept", card)
            if answer in ("accept", "counter"):
                table.visit(target, "fulfil", card)
        stack.advance(6 * HOUR)
    stack.advance(24 * HOUR)
