"""The AWS calls of every route and frame, counted by the runner."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

from dealt_core.games.decks import own
from dealt_infra.runner.local_socket import LocalSocket
from dealt_infra.runner.stack import Stack
from tools.bench import games, views
from tools.bench.findings import Findings, Verdict, table
from tools.bench.games import TABLE, Table
from tools.bench.meter import Invoked, metered, seeded_stack
from tools.contract.tour import tour

MATCHES = 3
MOST_FOR_AN_ACTION = 3
DEALT = ("TablesFunction", "CardsFunction")
ONE_ROUND_TRIP = ("UpdateItem", "PostToConnection", "PostToConnection")


def measure(scratch: Path) -> Findings:
    with seeded_stack() as stack:
        routes = every_route(stack)
        frames = whole_matches(stack, MATCHES)
        on_own_deck = own_deck(stack)
        others = rarer_frames(stack)
    plays = [one for one in frames if one.trigger == "play" and not one.refused]
    quick = sum(map(is_one_round_trip, plays))
    most, most_own = (most_for_an_action(invoked) for invoked in (routes, on_own_deck))
    verdicts = [
        Verdict(
            "AWS calls for a play",
            "1 write unit, no read, 2 posts",
            f"{quick:,} of {len(plays):,} plays",
            quick == len(plays),
        ),
        *(
            Verdict(
                f"DynamoDB calls for a Dealt action, {deck}",
                f"at most {MOST_FOR_AN_ACTION}",
                f"at most {calls}",
                calls <= MOST_FOR_AN_ACTION,
            )
            for deck, calls in (("built-in deck", most), ("own deck, not cached", most_own))
        ),
    ]
    by_name: dict[str, list[Invoked]] = defaultdict(list)
    for one in (*routes, *frames):
        by_name[f"`{one.trigger}`" + (", refused" if one.refused else "")].append(one)
    heads = (
        "route, frame or function",
        "DynamoDB calls",
        "read units",
        "write units",
        "other calls",
    )
    named = sorted(by_name.items(), key=lambda pair: _order(pair[1][0]))
    rows = [_row(name, each) for name, each in (*named, *others.items())]
    return Findings(verdicts, [table(heads, rows)])


def is_one_round_trip(play: Invoked) -> bool:
    sender = play.event["requestContext"]["connectionId"]
    return (
        tuple(call.operation for call in play.calls) == ONE_ROUND_TRIP
        and (play.read_units, play.write_units) == (0, 1)
        and [post.request["ConnectionId"] == sender for post in play.posts] == [False, True]
    )


def most_for_an_action(invoked: Iterable[Invoked]) -> int:
    return max(len(one.to("dynamodb")) for one in invoked if one.function.logical in DEALT)


def every_route(stack: Stack) -> list[Invoked]:
    """The documents' tour, and a weekend's table. Their frames are measured elsewhere."""
    players = games.sign_up(stack, 4)
    for player in players:
        games.make_reachable(player)
    with metered(stack) as invoked:
        tour(stack)
        games.play_weekend(players)
    return [one for one in invoked if not one.is_frame]


def whole_matches(stack: Stack, count: int) -> list[Invoked]:
    host, guest = games.sign_up(stack, 2)
    with metered(stack) as invoked:
        for number in range(count):
            games.play_match(host, guest, Random(number))
    return invoked


def own_deck(stack: Stack) -> list[Invoked]:
    """The actions that need a player's own deck, each on an instance that has yet to read it."""
    host, guest, late, knocker = games.sign_up(stack, 4)
    cards = [{"text": f"Dare {number}", "intensity": "suave"} for number in range(50)]
    deck = host("POST /v1/decks", {"name": "Ours", "cards": cards})["id"]
    host("PUT /v1/decks/{deck}", {"name": "Ours", "cards": cards[1:]}, deck=deck)
    game = Table([host, guest])
    actions: list[Callable[[], object]] = [
        lambda: game.open("night", deck),
        lambda: late("POST /v1/tables/join", {"link": game.invite["link"]}),
        lambda: knocker("POST /v1/tables/join", {"code": game.invite["code"]}),
        lambda: host(f"POST {TABLE}/players/{{player}}/admit", table=game.id, player=knocker.id),
        lambda: game.act(host, "serve", hand[0]["id"], to=guest.id),
        lambda: stack.advance(13 * games.HOUR),
        lambda: host(f"POST {TABLE}/rematch", table=game.id),
    ]
    with metered(stack) as invoked:
        for action in actions:
            own.edition.cache_clear()
            action()
            hand = game.view(host)["hand"]
    return invoked


def rarer_frames(stack: Stack) -> dict[str, list[Invoked]]:
    host, guest = games.sign_up(stack, 2)
    found: dict[str, list[Invoked]] = {}

    def send(name: str, socket: LocalSocket, frame: dict[str, object]) -> None:
        with metered(stack) as found[name]:
            socket.send(frame)

    sockets, rng = games.open_match(host, guest), Random(0)
    while not (0 < views.cards_in_rows(view := games.latest(sockets[0])) <= 5):
        games.step(sockets, rng)
    for action in ("ping", "take", "resign"):
        send(f"`{action}`", sockets[0], {"action": action, "match": view["id"]})

    match = host("POST /v1/matches", {"opponent": "bot"})["id"]
    socket = games.sit(host, match)
    socket.send({"action": "ready", "match": match})
    while not views.plays(view := games.latest(socket)):
        stack.advance(1)
        socket.send({"action": "sync", "match": match})
    send("`play`, against a bot", socket, views.frames(view)[0])

    search = host("POST /v1/matches", {"opponent": "anyone"})["id"]
    socket = games.sit(host, search)
    stack.advance(3)
    send("`sync`, seeking a stranger", socket, {"action": "sync", "match": search})
    with metered(stack) as found["`POST /v1/matches`, finding a stranger"]:
        guest("POST /v1/matches", {"opponent": "anyone"})
    return {name: invoked[:1] for name, invoked in found.items()}  # without the jobs that follow


def _order(one: Invoked) -> tuple[bool, bool, list[str], bool]:
    path = one.trigger.split()[::-1]
    return not one.is_request, "requestContext" not in one.event, path, one.refused


def _row(name: str, each: list[Invoked]) -> list[str]:
    def span(count: Callable[[Invoked], float]) -> str:
        least, most = min(map(count, each)), max(map(count, each))
        return f"{most:g}" if least == most else f"{least:g}–{most:g}"

    return [
        name,
        span(lambda one: len(one.to("dynamodb"))),
        span(lambda one: one.read_units),
        span(lambda one: one.write_units),
        span(lambda one: len(one.calls) - len(one.to("dynamodb"))),
    ]
