"""Quick Crapette on a real `dealt serve`, over real sockets."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support.crapette import legal
from tests.support.player import Player


class Seat:
    """A client that waits for each frame's answer."""

    def __init__(self, player, match):
        self.player, self.match, self.socket = player, match, player.connect()
        self.send("sync")
        self.view_from(0)

    def send(self, action, **fields):
        self.socket.send({"action": action, "match": self.match, **fields})

    def view_where(self, wanted):
        return self.socket.wait_for(lambda f: f["type"] == "match" and wanted(f["match"]))["match"]

    def view_from(self, version):
        return self.view_where(lambda view: view["version"] >= version)

    def look(self):
        return self.player.ok("GET", f"/v1/matches/{self.match}")


def friends(server):
    ana, bea = Player(server, "Ana"), Player(server, "Bea")
    match = ana.ok("POST", "/v1/matches", {})
    bea.ok("POST", "/v1/matches/join", {"code": match["invite"]["code"]})
    return Seat(ana, match["id"]), Seat(bea, match["id"])


def views_of(seats):
    """Each seat's view of the same version, and the newest that either has."""
    version = max(
        f["match"]["version"] for s in seats for f in s.socket.received if f["type"] == "match"
    )
    while True:
        views = [seat.view_from(version) for seat in seats]
        if views[0]["version"] == views[1]["version"]:
            return views
        version = max(view["version"] for view in views)


def take_a_step(seats, views):
    """The first seat plays whenever it can, so that the match is short."""
    view = views[0]
    if view["phase"] == "flipping":
        seats[view["players"][0]["ready"]].send("ready")
    elif view["phase"] == "claiming":
        seats[any(row["size"] for row in view["players"][0]["rows"])].send("claim")
    else:
        mover = 0 if legal(view) else 1
        seats[mover].send("play", round=view["round"], moves=legal(views[mover])[:1])
    seats[0].view_from(view["version"] + 1)


def test_two_friends_race_to_a_winner_and_ask_for_the_rematch(shared_server):
    seats, races = friends(shared_server), Counter()
    while (views := views_of(seats))[0]["phase"] != "finished":
        plays = [legal(view)[:1] for view in views]
        early = all(sum(row["size"] for row in p["rows"]) > 1 for p in views[0]["players"])
        if not (all(plays) and early and races.total() < 12):
            take_a_step(seats, views)
            continue
        marks = [len(seat.socket.received) for seat in seats]
        for seat, moves in zip(seats, plays, strict=True):
            seat.send("play", round=views[0]["round"], moves=moves)
        answers = [
            seat.socket.wait_for(lambda frame, move=move: answers_to(move, frame), after=mark)
            for seat, (move,), mark in zip(seats, plays, marks, strict=True)
        ]
        same_pile = plays[0][0]["on"] == plays[1][0]["on"]
        assert [a["code"] for a in answers if a["type"] == "error"] == ["too_late"] * same_pile
        races[same_pile] += 1

    assert races.total() > 0
    assert views[0]["reason"] == "out"
    assert views[0]["winner"] == views[1]["winner"] in [seat.player.id for seat in seats]
    again = seats[0].player.ok("POST", f"/v1/matches/{seats[0].match}/rematch")
    assert seats[1].view_where(lambda view: view["rematch"])["rematch"] == again["id"]


def answers_to(move, frame):
    if frame["type"] == "error":
        return frame["move"] == move
    return frame["type"] == "match" and move["card"] in [p["top"] for p in frame["match"]["piles"]]


def test_the_gateways_cut_in_mid_round_loses_nothing(shared_server):
    seats = friends(shared_server)
    while (views := views_of(seats))[0]["phase"] != "playing":
        take_a_step(seats, views)
    shared_server.cut_sockets()
    for seat in seats:
        seat.socket.wait_closed()
    shared_server.drain()
    assert seats[0].look()["phase"] == "paused"

    seats = [Seat(seat.player, seat.match) for seat in seats]
    shared_server.advance(3)
    seats[0].send("sync")
    resumed = seats[1].view_where(lambda view: view["phase"] == "playing")
    assert (resumed["piles"], resumed["players"]) == (views[1]["piles"], views[1]["players"])


def test_twelve_strangers_who_search_at_once_are_each_paired_exactly_once(server):
    players = [Player(server, f"P{number}") for number in range(12)]
    with ThreadPoolExecutor(len(players)) as pool:
        found = list(
            pool.map(lambda p: p.ok("POST", "/v1/matches", {"opponent": "anyone"}), players)
        )
    pairs = Counter()
    for player, view in zip(players, found, strict=True):
        seen = player.ok("GET", f"/v1/matches/{view['id']}")
        assert seen["players"][seen["seat"]]["id"] == player.id
        assert len(player.ok("GET", "/v1/matches")["items"]) == 1
        pairs[frozenset(each["id"] for each in seen["players"])] += 1
    assert [(len(pair), count) for pair, count in pairs.items()] == [(2, 2)] * 6
