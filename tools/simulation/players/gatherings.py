"""People come together for a while, so that their requests collide, and then stay away."""

from tools.simulation.loop import DAY, HOUR, MINUTE, Task
from tools.simulation.players import evenings, matches, regulars
from tools.simulation.players.accounts import Housekeeping
from tools.simulation.players.operator import Operator
from tools.simulation.players.person import Person
from tools.simulation.players.pest import Pest
from tools.simulation.players.population import FRAMES, Population
from tools.simulation.players.tables import Dealing

# How often each kind is played.
MATCHES: dict[str, float] = {"friend": 3, "anyone": 3, "bot": 2, "evening": 2}
SOCKETS_SHARE = 0.55  # of all actions
LAST_LONG_GAP = 20 * DAY  # so that however long the run, no lobby or match expires during it


class Gatherings:
    def __init__(self, population: Population, only: str = "") -> None:
        self._matches_played = {only: 1.0} if only else MATCHES
        self._population, self._size = population, population.rng.randint(3, 12)
        self.people: list[Person] = []
        self.pest = Pest(population)

    def hold_one(self) -> None:
        population, loop = self._population, self._population.loop
        population.pace = population.rng.choice((0.02, 0.2, 2))
        loop.join([loop.spawn(self._arrive) for _ in range(self._size - len(self.people))])
        present = population.rng.sample(self.people, population.rng.randint(2, self._size))
        tasks = [loop.spawn(self._visit, person) for person in present]
        if population.diary.counts[FRAMES] <= SOCKETS_SHARE * population.actions:
            tasks += self._matches(present)
        if population.chance(0.15):
            tasks.append(loop.spawn(self.pest.pester, present[0]))
        loop.join(tasks)
        population.think(1)
        for person in present:
            person.socket.leave()
        self._see_off()
        if loop.time < loop.start + LAST_LONG_GAP:
            regulars.now_and_then(self.people)
        Operator(population).look_in(self.people)
        self._see_off()

    def stay_away(self) -> None:
        population, loop = self._population, self._population.loop
        soon = sorted(at for at in population.deadlines if loop.time < at < loop.time + 2 * DAY)
        if loop.time > loop.start + LAST_LONG_GAP:
            population.think(MINUTE)
        elif soon and population.chance(0.4):
            just_before = population.rng.choice(soon) - population.rng.expovariate(1)
            loop.sleep_until(just_before)
        else:
            population.think(population.rng.choice((MINUTE, HOUR, 12 * HOUR)))

    def _see_off(self) -> None:
        self.people = [person for person in self.people if not person.account.gone]

    def _arrive(self) -> None:
        person = Person(self._population)
        Housekeeping(person).settle_in()
        self.people.append(person)

    def _visit(self, person: Person) -> None:
        population, dealing, housekeeping = self._population, Dealing(person), Housekeeping(person)
        if population.chance(0.3):
            person.reconnect()
        dealing.catch_up()
        for _ in range(population.rng.randint(4, 20)):
            population.think()
            (housekeeping if population.chance(0.11) else dealing).step()
            if person.account.leaving:
                return

    def _matches(self, present: list[Person]) -> list[Task]:
        population, loop = self._population, self._population.loop
        moves = 400 if population.chance(0.12) else population.rng.randint(5, 45)
        opponent = population.weighted(self._matches_played)
        if opponent == "evening":
            return [loop.spawn(evenings.spend, present[:5], min(moves, 60))]
        if opponent == "friend":
            guests = present[1 : population.rng.choice((2, 2, 3))]
            return [loop.spawn(matches.meet_friend, present[0], guests, moves)]
        if opponent == "bot":
            return [loop.spawn(matches.meet_bot, present[0], moves)]
        searching = present[: population.rng.randint(2, 5)]
        return [loop.spawn(matches.meet_stranger, person, moves) for person in searching]
