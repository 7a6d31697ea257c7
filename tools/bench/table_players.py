"""Scripted players at a table of Dealt, who keep account of every action."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from dealt_infra.demo.client import Player

# An answer, the state in which it leaves its card, and the notice that the sender gets.
ANSWERS = {"accept": ("pending", "accepted"), "refuse": ("refused", "refused")}


@dataclass
class Table:
    players: list[Player]
    path: str
    ms: list[float] = field(default_factory=list)  # of each action
    states: dict[str, str] = field(default_factory=dict)  # of each card, as acknowledged
    notices: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # reader, kind, card

    @classmethod
    async def open(cls, players: list[Player]) -> "Table":
        host, *guests = players
        lobby = await host.post("/v1/tables", deck="piso", term="month")
        for guest in guests:
            await guest.post("/v1/tables/join", link=lobby["invite"]["link"])
        await host.post(f"/v1/tables/{lobby['id']}/start")
        return cls(players, f"/v1/tables/{lobby['id']}")

    async def play(
        self, me: Player, think: Callable[[], float], rng: Random, stop: Callable[[], bool]
    ) -> None:
        while True:
            await asyncio.sleep(think())
            if stop():
                return
            await self.act(me, rng)

    async def act(self, me: Player, rng: Random) -> None:
        """Look, then answer a card that waits, or else serve one."""
        view, by_id = await me.get(self.path), {player.id: player for player in self.players}
        waiting = [card for card in view["cards"] if card["state"] == "waiting"]
        free = by_id.keys() - {me.id} - {c["target"] for c in waiting if c["sender"] == me.id}
        if mine := [card for card in waiting if card["target"] == me.id]:
            card, move = mine[0]["id"], rng.choice(list(ANSWERS))
            (state, kind), reader, body = ANSWERS[move], mine[0]["sender"], {}
        elif free and view["hand"]:
            card, move, state, kind = view["hand"][0]["id"], "serve", "waiting", "served"
            reader = rng.choice(sorted(free))
            body = {"to": reader}
        else:
            return
        began = time.perf_counter()
        await me.post(f"{self.path}/cards/{card}/{move}", **body)
        self.ms.append((time.perf_counter() - began) * 1000)
        # Its answer can be acknowledged before a serve is.
        if move != "serve" or card not in self.states:
            self.states[card] = state
        self.notices[reader, kind, card] += 1

    async def audit(self) -> list[str]:
        """What was lost or doubled, once the outbox has caught up."""
        view = await self.players[0].get(self.path)
        told: Counter[tuple[str, str, str]] = Counter()
        for player in self.players:
            cursor = ""
            while cursor is not None:
                page = await player.get("/v1/me/notices" + (cursor and f"?cursor={cursor}"))
                told.update((player.id, n["kind"], n["card"]) for n in page["items"] if n["card"])
                cursor = page["cursor"]
        faults = []
        if {card["id"]: card["state"] for card in view["cards"]} != self.states:
            faults.append("a table's cards are not as its actions were acknowledged")
        if told != self.notices:
            faults.append("a table's notices are not one for each action")
        return faults
