"""A match of Quick Crapette between two scripts, one quicker than the other."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

import aiohttp

from dealt_infra.demo.client import PATIENCE_SECONDS, DemoFailed, Json, Player, expect

RANKS = "A23456789TJQK"
MOST_STEPS = 20_000
BEAT_SECONDS = 2


@dataclass
class Seat:
    player: Player
    socket: aiohttp.ClientWebSocketResponse
    match: str
    view: Json = field(default_factory=dict)

    async def send(self, action: str, **fields: object) -> None:
        await self.socket.send_json({"action": action, "match": self.match, **fields})

    async def wait_for(self, wanted: Callable[[Json], bool]) -> None:
        while not (self.view and wanted(self.view)):
            try:
                frame = await self.socket.receive_json(timeout=PATIENCE_SECONDS)
            except (TimeoutError, TypeError):
                raise DemoFailed(f"{self.player.name}'s socket went quiet") from None
            if frame.get("type") == "match":
                # Views may arrive out of order.
                if frame["match"]["version"] >= self.view.get("version", -1):
                    self.view = frame["match"]
            elif frame.get("type") == "error":
                # On a slow link the server's own timers can get there first.
                expect(
                    frame["code"] in ("too_late", "not_playing", "cannot_claim"), frame["detail"]
                )
                await self.send("sync")

    @property
    def rows(self) -> list[Json]:
        rows: list[Json] = self.view["players"][self.view["seat"]]["rows"]
        return rows

    def next_move(self) -> Json | None:
        cards = [row["top"] for row in self.rows if row["top"]]
        tops = [pile["top"] for pile in self.view["piles"] if pile["top"]]
        for card in cards:
            for top in tops:
                if (RANKS.index(card[0]) - RANKS.index(top[0])) % 13 in (1, 12):
                    return {"card": card, "on": top}
        return None


async def play_match(quick: Player, slow: Player) -> None:
    match = await quick.post("/v1/matches", opponent="friend")
    await slow.api.open_invite(match["invite"]["link"])
    await slow.post("/v1/matches/join", link=match["invite"]["link"])
    print(f"{quick.name} invites {slow.name} to a match, and both connect.")
    seats = [await _sit(player, match["id"]) for player in (quick, slow)]
    beating = asyncio.create_task(_beat(seats))
    try:
        await _play_out(seats)
    finally:
        beating.cancel()
        for seat in seats:
            await seat.socket.close()


async def _sit(player: Player, match: str) -> Seat:
    ticket = await player.post("/v1/tickets")
    seat = Seat(player, await player.api.session.ws_connect(ticket["url"]), match)
    await seat.send("sync")
    await seat.wait_for(lambda view: view["players"][view["seat"]]["connected"])
    return seat


async def _beat(seats: list[Seat]) -> None:
    """A seat that says nothing for six seconds pauses the match."""
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        for seat in seats:
            await seat.send("beat")


async def _play_out(seats: list[Seat]) -> None:
    plays = 0
    for _ in range(MOST_STEPS):
        version = max(seat.view["version"] for seat in seats)
        await asyncio.gather(*(seat.wait_for(_at_least(version)) for seat in seats))
        view = seats[0].view
        if view["version"] != seats[1].view["version"]:
            continue
        if view["phase"] == "finished":
            expect(view["reason"] == "out", f"the match ended as {view['reason']}")
            winner = next(p["name"] for p in view["players"] if p["id"] == view["winner"])
            print(f"{winner} has no cards left, and wins after {plays} plays.")
            return
        seat = await _step(seats)
        plays += view["phase"] == "playing"
        await seat.wait_for(_at_least(view["version"] + 1))
    raise DemoFailed("the match did not end")


async def _step(seats: list[Seat]) -> Seat:
    """Send the next frame, from the first seat that has one to send."""
    for seat in seats:
        view = seat.view
        if view["phase"] == "flipping" and not view["players"][view["seat"]]["ready"]:
            await seat.send("ready")
            return seat
        if view["phase"] == "playing" and (move := seat.next_move()):
            await seat.send("play", round=view["round"], moves=[move])
            return seat
        if view["phase"] == "claiming" and not any(row["size"] for row in seat.rows):
            small, large = sorted(pile["size"] for pile in view["piles"])
            name = seat.player.name
            print(
                f"  Round {view['round']}: «¡Crapette!» {name} takes {small}, and leaves {large}."
            )
            await seat.send("claim")
            return seat
    raise DemoFailed(f"neither player can act, in phase {seats[0].view['phase']}")


def _at_least(version: int) -> Callable[[Json], bool]:
    return lambda view: bool(view["version"] >= version)
