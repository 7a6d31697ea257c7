"""Playing Quick Crapette: at once on the screen, and sent again until a view confirms it."""

from typing import Any

from dealt_infra.runner.context import Json
from tools.simulation.oracle.matches import DECK, neighbours
from tools.simulation.oracle.views import epoch
from tools.simulation.players.person import Person, keep_highest
from tools.simulation.players.population import FRAMES

MOST_UNCONFIRMED = 5
QUIET_SECONDS = 1.5  # with no news for so long, the app says it all again
LONGEST_WAIT = 25  # for an opponent
PACES = (1700, 4000, 4000)
# Around each limit: silence, a forfeit with and without it, and the wait for two who are gone.
ABSENCES = (0.5, 5, 6, 7, 40, 57, 59.9, 60.1, 63, 66, 70, 130, 610)


def meet_friend(host: Person, guests: list[Person], moves: int) -> None:
    """With two guests, one finds the match full."""
    view = ask(host, "/v1/matches", {}, makes="match")
    if view and view["invite"]:
        loop = host.population.loop
        joining = [loop.spawn(_join, guest, view["id"], view["invite"], moves) for guest in guests]
        _play_on(host, view, moves)
        loop.join(joining)


def meet_bot(person: Person, moves: int) -> None:
    body = {"opponent": "bot", "level": person.population.rng.randint(1, 3)}
    _play_on(person, ask(person, "/v1/matches", body, makes="match"), moves)


def meet_stranger(person: Person, moves: int) -> None:
    person.population.think(0.05)
    if person.population.chance(0.2):
        _pester(person)
    _play_on(person, ask(person, "/v1/matches", {"opponent": "anyone"}), moves)


def _pester(person: Person) -> None:
    """Never plays: searches again and again, and offers rematches that nobody comes to."""
    for _ in range(4):
        view = ask(person, "/v1/matches", {"opponent": "anyone"})
        person.population.think(0.5)
        while view and person.population.chance(0.6):
            person.population.oracle.matches.giving_up(person.id, view["id"])
            ask(person, f"/v1/matches/{view['id']}/resign", {})
            view = ask(person, f"/v1/matches/{view['id']}/rematch", {})


def _join(guest: Person, match: str, invite: Json, moves: int) -> None:
    by = guest.population.rng.choice(("code", "link"))
    guest.population.think(0.05)
    if guest.population.chance(0.05):
        guest.population.oracle.matches.refusing_invite(match)
        path = "/v1/matches/decline"
        guest.app.ask(guest.app.action(path), "POST", path, {by: invite[by]})
        return
    _play_on(guest, ask(guest, "/v1/matches/join", {by: invite[by]}), moves)


def ask(person: Person, path: str, body: Json, *, makes: str = "") -> Json | None:
    reply = person.app.ask(person.app.action(path, makes=makes), "POST", path, body)
    return dict(reply.json) if reply.status < 300 else None


def _play_on(person: Person, view: Json | None, moves: int) -> None:
    if view is None:
        return
    Seat(person, view, moves).run()
    if moves % 4 == 0:  # both players agree on it, since they share the number
        person.population.think(0.5)
        _play_on(person, ask(person, f"/v1/matches/{view['id']}/rematch", {}), 15)
    elif moves % 4 == 1 and view["opponent"] != "bot" and len(view["players"]) == 2:
        rival = view["players"][1 - view["seat"]]["id"]
        _play_on(person, ask(person, "/v1/matches", {"player": rival}), 15)


class Seat:
    def __init__(self, person: Person, view: Json, moves: int) -> None:
        self._me, self._population, self._match = person, person.population, view["id"]
        keep_highest(person.matches, view)
        self._moves_left = moves
        self._unconfirmed: list[Json] = []
        self._round = view["round"]
        self._said: set[tuple[str, int]] = set()  # what has been said of which version
        self._heard_at = self._began = self._population.loop.time
        self._synced_by: object = None
        self._pace, self._spoke_at = self._population.rng.choice(PACES), self._began
        self._probe: Json = {}
        # Both share the number, so now and then both lose their sockets, and race to come back.
        self._losses = 0.06 if moves % 3 == 0 else 0.005

    @property
    def _view(self) -> Json:
        return self._me.matches[self._match]

    def run(self) -> None:
        population, me = self._population, self._me
        speed = population.rng.choice((0.05, 0.3, 0.8))
        while self._view["phase"] != "finished" and not me.account.leaving:
            waited = population.loop.time - self._began
            if self._moves_left <= 0 or (not self._view["started"] and waited > LONGEST_WAIT):
                self._give_up()
                return
            self._stay_connected()
            population.think(speed)
            self._read()
            self._act()

    def _give_up(self) -> None:
        if self._population.chance(0.7):
            self._say("resign" if self._view["started"] or self._moves_left % 2 else "decline")
        else:
            self._me.socket.leave()

    def _stay_connected(self) -> None:
        population, me = self._population, self._me
        if population.chance(self._losses * (0.2 if self._view["phase"] == "paused" else 1)):
            self._vanish()
        if not me.socket.open:
            population.think(0.5)
            me.reconnect()
            population.diary.counts["reconnections"] += 1
        if me.socket.open and self._synced_by is not me.socket:
            self._synced_by = me.socket
            self._sync()

    def _vanish(self) -> None:
        """By closing the socket, by looking away, or into a tunnel with the socket open."""
        population = self._population
        how = population.rng.choice(("close", "away", "tunnel"))
        if how == "close":
            self._me.socket.leave()
        elif how == "away":
            self._send("away")
        population.loop.sleep(population.rng.choice(ABSENCES))

    def _read(self) -> None:
        me, version = self._me, self._view["version"]
        for frame in me.inbox:
            self._probe = {"probe": frame["probe"]} if "probe" in frame else self._probe
            if frame.get("type") == "probe" and frame["match"] == self._match:
                self._send("echo")
        me.read_frames()
        view = self._view
        if view["version"] != version:
            self._heard_at = self._population.loop.time
        tops = [row["top"] for row in view["players"][view["seat"]]["rows"]]
        self._unconfirmed = [
            move
            for move in self._unconfirmed
            if move["card"] in tops
            and move not in me.refused_moves
            and view["round"] == self._round
        ]
        me.refused_moves.clear()
        self._round = view["round"]

    def _act(self) -> None:
        view, population = self._view, self._population
        mine, now = view["players"][view["seat"]], population.loop.time
        quiet = now - self._heard_at
        due = view["wake_at"] and self._heard_at < epoch(view["wake_at"]) <= now
        if quiet > QUIET_SECONDS and self._unconfirmed:
            self._send_moves()
            self._sync()
        elif due or quiet > 4 * QUIET_SECONDS:
            self._sync()
        elif now - self._spoke_at > 0.75 * self._pace / 1000:
            self._send("beat")
        elif population.chance(0.01):
            self._blunder()
        elif view["phase"] == "flipping" and not mine["ready"]:
            self._say("ready")
        elif view["phase"] == "claiming" and not any(row["size"] for row in mine["rows"]):
            self._say("claim")
        elif view["phase"] == "playing":
            if not mine["in_hand"] and all(row["size"] < 2 for row in mine["rows"]):
                self._say("take")
            self._play([row["top"] for row in mine["rows"] if row["top"]])

    def _play(self, cards: list[str]) -> None:
        tops = [pile["top"] for pile in self._view["piles"] if pile["top"]]
        for move in self._unconfirmed:
            tops = [move["card"] if top == move["on"] else top for top in tops]
            cards.remove(move["card"])
        fitting = [{"card": c, "on": top} for c in cards for top in tops if neighbours(c, top)]
        if fitting and len(self._unconfirmed) < MOST_UNCONFIRMED:
            self._unconfirmed.append(self._population.rng.choice(fitting))
            self._count()
            self._send_moves()

    def _blunder(self) -> None:
        rng = self._population.rng
        self._count()
        if rng.random() < 0.3:
            self._send(rng.choice(("claim", "take", "ready")))
        else:
            on = rng.choice(self._view["piles"])["top"] or rng.choice(DECK)
            self._send("play", round=self._round, moves=[{"card": rng.choice(DECK), "on": on}])

    def _say(self, action: str) -> None:
        if (said := (action, self._view["version"])) not in self._said:
            self._said.add(said)
            self._count()
            self._send(action)

    def _sync(self) -> None:
        self._population.diary.counts["reads, syncs and tickets"] += 1
        self._heard_at = self._population.loop.time
        self._said.clear()
        self._send("sync", pace_ms=self._pace)

    def _send_moves(self) -> None:
        self._send("play", round=self._round, moves=list(self._unconfirmed))

    def _count(self) -> None:
        self._moves_left -= 1
        self._population.diary.counts[FRAMES] += self._me.socket.open

    def _send(self, action: str, **rest: Any) -> None:
        self._spoke_at = self._population.loop.time
        probe, self._probe = self._probe, {}
        self._me.socket.send({"action": action, "match": self._match, **probe, **rest})
