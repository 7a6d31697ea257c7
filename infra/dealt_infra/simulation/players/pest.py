"""A guest who does one thing over and over. The others' checks must hold all the same."""

from collections import Counter

from dealt_infra.simulation.loop import Violation
from dealt_infra.simulation.players.person import Person
from dealt_infra.simulation.players.socket import Line

BOUNDED = "what one player can make is bounded"
MOST = {"socket": 20, "device": 10}
TIMES = 26


class Pest:
    def __init__(self, person: Person) -> None:
        self._me, self._population = person, person.population

    def pester(self) -> None:
        population = self._population
        flood = population.rng.choice((self._open_socket, self._report, self._guess_a_code))
        tasks = [
            population.loop.spawn(flood, after=population.rng.uniform(0, 2)) for _ in range(TIMES)
        ]
        population.loop.join(tasks)
        population.diary.counts["floods by a pest"] += 1

    def _open_socket(self) -> None:
        Line(self._population, self._me.app, []).connect()

    def _report(self) -> None:
        app, victim = self._me.app, self._population.oracle.ledger.staying()[0].id
        app.ask(app.action("pester"), "POST", f"/v1/players/{victim}/report", {"reason": "Again"})

    def _guess_a_code(self) -> None:
        app = self._me.app
        reply = app.ask(app.action("pester"), "POST", "/v1/tables/join", {"code": "ZZZZZ"})
        if reply.status not in (404, 429):
            raise Violation("a refusal is true", f"a wrong code got {reply.text}")

    def check(self) -> None:
        """Once the stack has caught up."""
        mine = (
            i for i in self._population.stack.items() if i["pk"]["S"] == f"PLAYER#{self._me.id}"
        )
        held = Counter(item["kind"]["S"] for item in mine)
        if over := [kind for kind, most in MOST.items() if held[kind] > most]:
            raise Violation(BOUNDED, f"{self._me.id} has {held[over[0]]} of {over[0]}")
