"""Two scripted players on real sockets, who keep account of every play and every view."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random

import aiohttp

from dealt_infra.demo.client import PATIENCE_SECONDS, Json, Player
from tools.bench import views

# What a player who is a moment too slow is told.
FAIR_REFUSALS = ("too_late", "not_playing", "cannot_claim")
BEAT_SECONDS = 2


@dataclass
class Ledger:
    """Of any number of matches."""

    ms: list[float] = field(default_factory=list)  # from each play that stood to the opponent
    sent: int = 0
    refused: int = 0
    faults: list[str] = field(default_factory=list)


class MatchPlayer:
    opponent: "MatchPlayer"

    def __init__(self, player: Player, socket: aiohttp.ClientWebSocketResponse, ledger: Ledger):
        self.player, self.socket, self._ledger = player, socket, ledger
        self.view: Json = {}
        self.versions: set[int] = set()
        self.under_way: tuple[Json, float] | None = None  # a play, and when it was sent
        self.pongs = 0
        self._heard = asyncio.Event()
        self._spoke = False
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._beat())]

    async def until(self, holds: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not holds():
                self._heard.clear()
                await self._heard.wait()

    async def play(self, think: Callable[[], float], rng: Random, stop: Callable[[], bool]) -> None:
        while not stop() and self.view["phase"] != "finished":
            await asyncio.sleep(think())
            if frames := views.frames(self.view):
                await self._send(rng.choice(frames))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.socket.close()

    async def _send(self, frame: Json) -> None:
        """A frame is sent once, and is answered before the next."""
        version, self._spoke = self.view["version"], True
        if "moves" in frame:
            self._ledger.sent += 1
            self.under_way = frame, time.perf_counter()
        await self.socket.send_json(frame)
        await self.until(lambda: self.view["version"] > version and self.under_way is None)
        if "moves" in frame:  # the opponent is told first
            await self.until(lambda: frame not in views.frames(self.view))

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            if self.view and not self._spoke:
                await self.socket.send_json({"action": "beat", "match": self.view["id"]})
            self._spoke = False

    async def _listen(self) -> None:
        async for message in self.socket:
            at, frame = time.perf_counter(), message.json()
            if frame.get("type") == "match":
                self._see(frame["match"], at)
            elif frame.get("type") == "pong":
                self.pongs += 1
            elif frame.get("type") in ("heard", "probe", "match_notice"):
                continue
            elif frame.get("code") not in FAIR_REFUSALS:
                self._ledger.faults.append(f"a socket was sent {message.data}")
            elif "move" in frame:
                self._ledger.refused += 1
                self.under_way = None
            self._heard.set()

    def _see(self, view: Json, at: float) -> None:
        self.versions.add(view["version"])
        if view["version"] >= self.view.get("version", 0):
            self.view = view
        if self.opponent.under_way:
            frame, sent_at = self.opponent.under_way
            on_top = any(pile["top"] == frame["moves"][0]["card"] for pile in view["piles"])
            if on_top and view["round"] == frame["round"]:
                self._ledger.ms.append((at - sent_at) * 1000)
                self.opponent.under_way = None
                self.opponent._heard.set()


async def seat(host: Player, guest: Player, ledger: Ledger) -> list[MatchPlayer]:
    match = await host.post("/v1/matches", opponent="friend")
    await guest.post("/v1/matches/join", link=match["invite"]["link"])
    seats = []
    for player in (host, guest):
        socket = await player.api.session.ws_connect((await player.post("/v1/tickets"))["url"])
        seats.append(MatchPlayer(player, socket, ledger))
    seats[0].opponent, seats[1].opponent = seats[1], seats[0]
    for seated in seats:
        await seated.socket.send_json({"action": "sync", "match": match["id"]})
        await seated.until(partial(getattr, seated, "view"))
    return seats


async def audit(seated: MatchPlayer) -> list[str]:
    """What was lost: a player must be sent every version, up to the one that is stored."""
    seen = seated.view
    stored = await seated.player.get(f"/v1/matches/{seen['id']}")
    owed = set(range(min(seated.versions), stored["version"] + 1))
    with suppress(TimeoutError):
        await seated.until(lambda: owed <= seated.versions)
    faults = [f"version {version} of a match never came" for version in owed - seated.versions]
    differs = any(stored[part] != seen[part] for part in ("piles", "players"))
    if differs and stored["version"] <= seen["version"]:
        faults.append("a match is not stored as its player saw it")
    return faults
