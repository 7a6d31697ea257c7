"""Whole games, played through the API of a stack in this process."""

from dataclasses import dataclass, field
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
BEAT_SECONDS, WARMING_BEATS = 3, 4  # as client.js sends them
ROUND_TRIP_SECONDS = (0.03, 0.09)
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


def sit(player: Client, match: str, *, beats: bool = False) -> LocalSocket:
    socket = connect(player)
    socket.send({"action": "sync", "match": match, "beat": beats})
    return socket


def open_match(host: Client, guest: Client, *, beats: bool = False) -> list[LocalSocket]:
    match = host("POST /v1/matches", {"opponent": "friend"})
    guest("POST /v1/matches/join", {"link": match["invite"]["link"]})
    return [sit(player, match["id"], beats=beats) for player in (host, guest)]


class _Client:
    def __init__(self, socket: LocalSocket, stack: Stack) -> None:
        self._socket, self._stack, self._read = socket, stack, 0
        self._about = {"match": latest(socket)["id"]}
        for _ in range(WARMING_BEATS):
            self._send(action="beat")

    def keep_up(self, rng: Random) -> None:
        while self._read < len(self._socket.received):
            frame, self._read = self._socket.received[self._read], self._read + 1
            if frame["type"] == "probe":
                self._stack.advance(rng.uniform(*ROUND_TRIP_SECONDS))
                self._send(action="echo", probe=frame["probe"])
        if (self._stack.now - self._spoke_at).total_seconds() >= BEAT_SECONDS:
            self._send(action="beat")

    def spoke(self) -> None:
        self._spoke_at = self._stack.now

    def _send(self, **frame: str) -> None:
        self._socket.send(frame | self._about)
        self.spoke()


def step(sockets: list[LocalSocket], rng: Random) -> list[LocalSocket]:
    """One of the frames that could come next, and now and then a rival for the same card.

    Gives the sockets that sent.
    """
    choices = [(socket, frame) for socket in sockets for frame in views.frames(latest(socket))]
    sender, frame = rng.choice(choices)
    sender.send(frame)
    if "moves" in frame and rng.random() < CLASHES:
        for rival, late in choices:
            if rival is not sender and late["moves"][0]["on"] == frame["moves"][0]["on"]:
                rival.send(late)
                return [sender, rival]
    return [sender]


def play_match(host: Client, guest: Client, rng: Random, pace: float = SECONDS_A_FRAME) -> None:
    """With all that the web client sends besides: beats, echoes, and its look at the score."""
    stack, sockets = host.recording.stack, open_match(host, guest, beats=True)
    clients = [_Client(socket, stack) for socket in sockets]
    while latest(sockets[0])["phase"] != "finished":
        stack.advance(pace)
        for client in clients:
            client.keep_up(rng)
        for socket in step(sockets, rng):
            clients[sockets.index(socket)].spoke()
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
