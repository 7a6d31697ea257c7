"""Two friends who finish a table and play on, which random play seldom gets round to."""

from tools.simulation.loop import HOUR
from tools.simulation.oracle.ledger import Statement
from tools.simulation.oracle.views import own_dare
from tools.simulation.players.person import Person
from tools.simulation.players.tables import Dealing

PLAYED = "evenings of regulars"


def now_and_then(people: list[Person]) -> None:
    """At least once in a run."""
    if len(people) > 1:
        population = people[0].population
        if not population.diary.counts[PLAYED] or population.chance(0.2):
            population.diary.counts[PLAYED] += 1
            pair = population.rng.sample(people, 2)
            _play_on(*sorted(pair, key=lambda person: not person.adult))  # a child is the guest


def _play_on(host: Person, friend: Person) -> None:
    population, hosting, joining = host.population, Dealing(host), Dealing(friend)
    deck = _write_a_deck(host) if not friend.adult or population.chance(0.5) else "amigos"
    known = set(host.tables)
    hosting.create("night", deck)
    for table in sorted(host.tables.keys() - known):
        joining.join(table)
        dealer = hosting
        if table in friend.tables:
            joining.write(table)
            if population.chance(0.3):  # the host falls silent
                population.loop.sleep(24 * HOUR + population.rng.uniform(-1, 120))
                dealer = joining
        dealer.do(table, "start")
        if deck != "amigos" and not friend.adult:  # which was refused, so they take the way forward
            _open_to_everyone(host, deck)
            dealer.do(table, "start")
        population.loop.sleep(12 * HOUR + population.rng.uniform(-1, 120))
        if table in friend.tables:
            moves = [(joining, "rematch"), (hosting, population.rng.choice(("rematch", "again")))]
            population.loop.join(
                [population.loop.spawn(who.play_on, table, how) for who, how in moves]
            )


def _write_a_deck(author: Person) -> str:
    cards = [{"text": own_dare(1, number), "intensity": "suave"} for number in range(1, 25)]
    action = author.app.action("POST /v1/decks", makes="deck")
    deck = author.app.ask(action, "POST", "/v1/decks", {"name": "Ours", "cards": cards}).json["id"]
    author.population.oracle.ledger.audiences[deck] = [Statement(None)]
    author.account.decks.append(deck)
    author.deck_versions[deck] = 1
    return str(deck)


def _open_to_everyone(author: Person, deck: str) -> None:
    said, path = Statement("everyone"), f"/v1/decks/{deck}"
    author.population.oracle.ledger.audiences[deck].append(said)
    action = author.app.action(f"PATCH {path}")
    if author.app.ask(action, "PATCH", path, {"audience": said.audience}).status == 200:
        said.acknowledged = author.population.loop.time
