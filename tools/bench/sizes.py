"""The items that are rewritten at every move, at their largest."""

from datetime import timedelta
from pathlib import Path
from random import Random

from dealt_infra.runner.services.dynamodb import ITEMS
from dealt_infra.runner.services.engine import size
from dealt_infra.runner.stack import Stack
from dealt_rules.dealt.state import Term
from tools.bench import games
from tools.bench.findings import Findings, Verdict, table
from tools.bench.games import LONG_NAME, Table
from tools.bench.meter import metered, seeded_stack

KB = 1024
BUDGETS = {(4, Term.WEEKEND): 4 * KB, (10, Term.MONTH): 32 * KB}
# Forty characters of ten bytes each, with a quote, which JSON must escape, under the accents.
HEAVIEST_NAME = '"\u0301\u0303\u0304\u20d0' * 40
MATCHES = 2


def measure(scratch: Path) -> Findings:
    names = (LONG_NAME, HEAVIEST_NAME)
    with seeded_stack(deliver=False) as stack:
        tables = {game: [largest_table(stack, *game, name) for name in names] for game in BUDGETS}
        matches = [largest_match(stack, name, MATCHES) for name in names]
    verdicts = [
        Verdict(
            f"A table's item, {players} players for a {term}",
            f"at most {BUDGETS[players, term]:,} bytes",
            f"{max(sizes):,} bytes",
            max(sizes) <= BUDGETS[players, term],
        )
        for (players, term), sizes in tables.items()
    ]
    heads = ("item, in bytes", *(f"names of {len(name.encode())} bytes" for name in names))
    rows = [(f"a table of {n} for a {term}", *sizes) for (n, term), sizes in tables.items()]
    return Findings(verdicts, [table(heads, [*rows, ("a match", *matches)])])


def largest_table(stack: Stack, count: int, term: Term, name: str) -> int:
    """A served card takes more room than one in hand, and the summary lists those left pending."""
    players = games.sign_up(stack, count, name)
    with metered(stack) as invoked:
        game = Table(players).open(term, name=name)
        stack.clock.move_to(stack.now + term.lasts - timedelta(hours=1))  # times take most digits
        for at, sender in enumerate(players):
            for card in game.view(sender)["hand"]:
                game.act(sender, "serve", card["id"], to=players[at - 1].id)
                game.act(players[at - 1], "accept", card["id"])
        stack.clock.move_to(stack.now + timedelta(hours=1))
        assert game.view(players[0])["status"] == "ended"
        players[0](f"POST {games.TABLE}/rematch", table=game.id)
    writes = (w for one in invoked for c in one.calls for w in c.request.get("TransactItems", ()))
    items = (write["Put"]["Item"] for write in writes if "Put" in write)
    return max(size(item) for item in items if item["kind"]["S"] == "table")


def largest_match(stack: Stack, name: str, matches: int) -> int:
    host, guest = games.sign_up(stack, 2, name)
    stored, largest = stack.stack_context.journal.shelf(ITEMS), 0
    for number in range(matches):
        sockets, rng = games.open_match(host, guest), Random(number)
        pk = {"S": f"MATCH#{games.latest(sockets[0])['id']}"}
        (key,) = (key for key, item in stored.items() if item["pk"] == pk)
        while games.latest(sockets[0])["phase"] != "finished":
            games.step(sockets, rng)
            largest = max(largest, size(stored[key]))
    return largest
