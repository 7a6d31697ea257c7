"""A guest who does one thing over and over. The others' checks must hold all the same."""

from collections import Counter

from tools.simulation.loop import Violation
from tools.simulation.players.person import Person
from tools.simulation.players.population import Population
from tools.simulation.players.socket import AppSocket
from tools.simulation.players.tables import Dealing

BOUNDED = "what one player can make is bounded"
MOST = {"socket": 20, "device": 10}
TIMES = 26


class Pest:
    def __init__(self, population: Population) -> None:
        self._population = population
        self.guest: Person | None = None  # whose rate limits the others don't count on

    def pester(self, seated: Person) -> None:
        """`seated` lends their account for what matters only at a table."""
        population = self._population
        guest = self.guest = self.guest or Person(population)
        floods = [(flood, seated) for flood in (self._open_socket, self._come_and_go, self._knock)]
        floods += [(flood, guest) for flood in (self._report, self._guess_a_code, self._add_phone)]
        flood, by = population.rng.choice(floods)
        delays = (population.rng.uniform(0, 2) for _ in range(TIMES))
        population.loop.join([population.loop.spawn(flood, by, after=at) for at in delays])
        population.diary.counts["floods by a pest"] += 1

    def check(self) -> None:
        """Once the stack has caught up."""
        held = Counter((i["pk"]["S"], i["kind"]["S"]) for i in self._population.stack.items())
        for (owner, kind), count in held.items():
            if count > MOST.get(kind, count):
                raise Violation(BOUNDED, f"{owner} has {count} items of the kind {kind}")

    def _open_socket(self, pest: Person) -> None:
        AppSocket(self._population, pest.app, []).connect()

    def _come_and_go(self, pest: Person) -> None:
        for table in list(self._population.invites)[-1:]:
            Dealing(pest).join(table, by="link")
            Dealing(pest).do(table, "leave")

    def _knock(self, pest: Person) -> None:
        for table in list(self._population.invites)[-1:]:
            Dealing(pest).join(table, by="code")
            Dealing(pest).do(table, "step_back")

    def _add_phone(self, pest: Person) -> None:
        app, phone = pest.app, {"platform": "fcm", "token": self._population.word("")}
        app.ask(app.action("pester"), "POST", "/v1/me/devices", phone)

    def _report(self, pest: Person) -> None:
        app, victim = pest.app, self._population.oracle.ledger.staying()[0].id
        app.ask(app.action("pester"), "POST", f"/v1/players/{victim}/report", {"reason": "Again"})

    def _guess_a_code(self, pest: Person) -> None:
        app = pest.app
        reply = app.ask(app.action("pester"), "POST", "/v1/tables/join", {"code": "ZZZZZ"})
        if reply.status not in (404, 429):
            raise Violation("a refusal is true", f"a wrong code got {reply.text}")
