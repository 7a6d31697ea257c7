"""The faults have stopped. Whatever they left behind, a card must now reach whoever it can."""

from typing import Any

from dealt_infra.runner.services.http_gateway import Reply
from tools.simulation.loop import DAY, HOUR, MINUTE
from tools.simulation.oracle import browsers
from tools.simulation.players.accounts import Housekeeping
from tools.simulation.players.person import Person
from tools.simulation.players.population import Population

GUESTS = 4


def last_round(population: Population, people: list[Person]) -> None:
    """A newcomer, who joins `people`, serves each guest a card. They see it, and never answer."""
    host, guests = Person(population), population.rng.sample(people, min(GUESTS, len(people)))
    guests.append(_with_a_browser_that_is_down(population))
    people += [host, guests[-1]]
    settings = {"deck": "piso", "term": "weekend", "limit": "suave"}
    lobby = _post(host, "/v1/tables", "create", "", "table", settings).json
    table, link = lobby["id"], lobby["invite"]["link"]
    population.oracle.secrets.keep(link[-32:], "the link", *(guest.id for guest in guests))
    joining = {"link": link, "limit": "suave"}
    seated = [
        guest
        for guest in guests
        if _post(guest, "/v1/tables/join", "join", table, "", joining).status == 200
    ]
    if not seated:
        return
    hand = _post(host, f"/v1/tables/{table}/start", "start", table, "", {}).json["hand"]
    served = [(guest, card["id"]) for guest, card in zip(seated, hand, strict=False)]
    for guest, card in served:
        action = host.app.action("serve", table, "", card=card, to=guest.id)
        host.app.ask(action, "POST", f"/v1/tables/{table}/cards/{card}/serve", {"to": guest.id})
        guest.app.get(f"/v1/tables/{table}")
    # Silence accepts a card after 24 hours.
    for wait, kind in ((15 * MINUTE, "served"), (21 * HOUR, "reminder")):
        population.loop.sleep(wait)
        for guest, card in served:
            population.oracle.deliveries.check_reached(guest.account, card, kind)
    population.loop.sleep(3 * DAY)  # until the table has ended


def _with_a_browser_that_is_down(population: Population) -> Person:
    """Only mail can reach them, though they have a device."""
    guest, phone, stack = Person(population), population.word(""), population.stack
    Housekeeping(guest).add_email()
    _post(guest, "/v1/me/devices", "POST /v1/me/devices", "", "", browsers.subscription(phone))
    population.oracle.deliveries.down.add(phone)
    others = stack.web_push.answer
    stack.web_push.answer = lambda url: 503 if url == browsers.SERVICE + phone else others(url)
    return guest


def _post(who: Person, path: str, verb: str, table: str, makes: str, body: dict[str, Any]) -> Reply:
    return who.app.ask(who.app.action(verb, table, makes, **body), "POST", path, body)
