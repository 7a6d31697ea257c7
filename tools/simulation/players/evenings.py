"""An evening under one link: two play, and the rest watch, queue, wander off and come back."""

from dealt_infra.runner.context import Json
from tools.simulation.players.matches import Seat, ask
from tools.simulation.players.person import Person, keep_highest
from tools.simulation.players.population import FRAMES

MATCHES, PATIENCE = 4, 40  # seconds with nothing new, after which somebody goes home


def spend(people: list[Person], moves: int) -> None:
    host, *guests = people
    view = ask(host, "/v1/matches", {}, makes="match")
    if view and view["invite"]:
        loop, link = host.population.loop, {"link": view["invite"]["link"]}
        told = (guest.id for guest in guests)
        host.population.oracle.secrets.keep(link["link"][-32:], "the link", *told)
        coming = [loop.spawn(_come, guest, link, moves) for guest in guests]
        _Guest(host, view, moves).stay()
        loop.join(coming)


def _come(person: Person, link: Json, moves: int) -> None:
    person.population.think(0.5)
    if view := ask(person, "/v1/matches/join", link) or ask(person, "/v1/matches/watch", link):
        _Guest(person, view, moves).stay()


class _Guest:
    def __init__(self, person: Person, view: Json, moves: int) -> None:
        self._me, self._population, self._moves = person, person.population, moves
        self._match = view["id"]
        keep_highest(person.matches, view)

    def stay(self) -> None:
        for _ in range(MATCHES):
            view = self._me.matches.get(self._match)
            if view and view["seat"] is not None:
                Seat(self._me, view, self._moves).run()
            if not (following := self._look_on()):
                return
            self._match = following
            self._request("GET", "")

    def _look_on(self) -> str | None:
        """Until the next match, whose id it gives."""
        population, me, version, since = self._population, self._me, 0, self._population.loop.time
        while population.loop.time < since + PATIENCE and not me.account.leaving:
            if not me.socket.open or population.chance(0.02):
                me.reconnect()
            action = "away" if population.chance(0.05) else "sync"
            me.socket.send({"action": action, "match": self._match})
            population.diary.counts[FRAMES] += me.socket.open
            population.think(3)
            me.read_frames()
            view = me.matches.get(self._match)
            if view is None or view["next"]:
                return str(view["next"]) if view else None
            if view["version"] > version:
                version, since = view["version"], population.loop.time
            self._fidget(view["evening"])
        return None

    def _fidget(self, evening: Json) -> None:
        population = self._population
        if evening["can_join_line"] and population.chance(0.7):
            self._request("PUT", "/line")
        elif population.chance(0.03):
            self._request("DELETE", "/line")
        elif evening["watchers"] and population.chance(0.02):
            self._request("DELETE", f"/watchers/{population.rng.choice(evening['watchers'])['id']}")

    def _request(self, method: str, rest: str) -> None:
        app, path = self._me.app, f"/v1/matches/{self._match}{rest}"
        reply = app.ask(app.action(path), method, path)
        if reply.status == 200:
            keep_highest(self._me.matches, reply.json)
