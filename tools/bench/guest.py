"""The most that one guest can cost in a day.

A guest at every cap makes the dearest request that each limit counts, and its cost is multiplied
by the times that the limit allows it. The limits share a budget, so the sum errs upwards.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dealt_core.games.decks.own import MOST_CARDS
from dealt_core.games.tables.open_tables import MOST_OPEN
from dealt_core.notifications.devices import MOST_DEVICES
from dealt_core.platform import store
from dealt_core.players import budgets, rate_limits
from dealt_core.players.connections import MOST_SOCKETS
from dealt_core.players.rate_limits import DAY, Limit
from dealt_decks import quotas
from dealt_infra.runner.stack import Stack
from tools.bench import games, usage
from tools.bench.bill import MILLION, cost
from tools.bench.findings import Findings, Verdict, table
from tools.bench.games import TABLE, Table
from tools.bench.meter import metered, seeded_stack
from tools.bench.usage import Use
from tools.contract.recorder import Client

MOST_A_DAY = 0.50
LONGEST_NAME = "👍🏽" * 40  # 320 bytes
LARGE_DECK = {
    "name": "Large",
    "cards": [{"text": f"{n} {'ñ€' * 137}", "intensity": "suave"} for n in range(MOST_CARDS // 2)],
}


@dataclass(frozen=True)
class Spent:
    times: int
    dollars: float


def measure(scratch: Path) -> Findings:
    with seeded_stack() as stack:
        guest, *friends = games.sign_up(stack, 10, LONGEST_NAME)
        for _ in range(MOST_OPEN - 2):
            Table([guest, *friends]).open("month", name=LONGEST_NAME)
        alone, crowded = (Table([guest, *friends[:n]]).open("month") for n in (1, 9))
        at_every_cap(guest)
        day = _day(guest, alone, stranger=games.sign_up(stack, 1)[0])
        dearest = _dearest(stack, games.sign_up(stack, 9, LONGEST_NAME))
        for friend in friends:
            at_every_cap(friend)
        crowd = spent(guest, budgets.WRITE_UNITS, lambda: extend(crowded))
    total = sum(part.dollars for part in day.values())
    verdicts = [
        Verdict("One guest's day", f"under ${MOST_A_DAY:.2f}", f"${total:.2f}", total < MOST_A_DAY),
        Verdict("Their changes, with nine more at every cap", "", f"${crowd.dollars:.2f}", None),
        Verdict("The longest list that is not counted", "", f"${dearest:.0f} a million", None),
    ]
    rows = [(what, part.times, f"{part.dollars:.3f}") for what, part in day.items()]
    return Findings(verdicts, [table(("in a day", "times", "dollars"), rows)])


def spent(guest: Client, limit: Limit, request: Callable[[], object]) -> Spent:
    stack = guest.recording.stack

    def used() -> int:
        with stack.acting_as():
            counter = store.get(limit.for_player(guest.id).key)
        return int(counter.used) if counter else 0

    before = used()
    with metered(stack) as invoked:
        request()
    times = limit.most // (used() - before) * (DAY // limit.seconds)
    return Spent(times, times * cost(usage.of(invoked)))


def at_every_cap(player: Client) -> None:
    for number in range(MOST_DEVICES):
        player("POST /v1/me/devices", {"platform": "fcm", "token": f"{player.id}{number}"})
    for _ in range(MOST_SOCKETS):
        games.connect(player)


def extend(at: Table) -> None:
    """The smallest change of which every player is told."""
    at.players[0](f"POST {TABLE}/extend", {"by": "day"}, table=at.id)


def _dearest(stack: Stack, friends: list[Client]) -> float:
    """Dollars a million."""
    (guest,) = games.sign_up(stack, 1, LONGEST_NAME)
    for _ in range(budgets.GAMES_FREE):
        Table([guest, *friends]).open("month", name=LONGEST_NAME)
    with metered(stack) as invoked:
        guest("GET /v1/tables")
    return cost(usage.of(invoked)) * MILLION


def _day(guest: Client, alone: Table, stranger: Client) -> dict[str, Spent]:
    deck, other = guest("POST /v1/decks", LARGE_DECK)["id"], stranger.id
    requests: dict[str, tuple[Limit, Callable[[], object]]] = {
        "Changes": (budgets.WRITE_UNITS, lambda: extend(alone)),
        "Changes of name": (
            rate_limits.PROFILE_CHANGES,
            lambda: guest("PATCH /v1/me", {"name": LONGEST_NAME[2:]}),
        ),
        "Deck uploads": (
            quotas.STORED,
            lambda: guest("PUT /v1/decks/{deck}", LARGE_DECK, deck=deck),
        ),
        "Reading a deck": (quotas.READ, lambda: guest("GET /v1/decks/{deck}", deck=deck)),
        "Lists of games": (budgets.GAMES_LISTED, lambda: guest("GET /v1/tables")),
        "Export pages": (rate_limits.EXPORT_PAGES, lambda: guest("GET /v1/me/export")),
        "Mailed codes": (
            rate_limits.MAILS,
            lambda: guest("POST /v1/me/email", {"email": "guest@example.com"}),
        ),
        "Blocks": (
            rate_limits.BLOCKS_DAILY,
            lambda: guest("PUT /v1/me/blocks/{player}", player=other),
        ),
        "Reports": (
            rate_limits.REPORTS_DAILY,
            lambda: guest("POST /v1/players/{player}/report", {"reason": "€" * 1000}, player=other),
        ),
    }
    day = {what: spent(guest, *request) for what, request in requests.items()}
    sockets = usage.of(())
    sockets[Use.CONNECTION_MINUTES] = MOST_SOCKETS * DAY / 60
    return day | {"Sockets kept open": Spent(MOST_SOCKETS, cost(sockets))}
