"""Playing Dealt, from views that are often out of date, and now and then against the rules."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from dealt_core.games.decks import builtin
from dealt_infra.runner.context import Json
from dealt_infra.runner.services.http_gateway import Reply
from tools.simulation.loop import DAY
from tools.simulation.oracle.game import LEVELS
from tools.simulation.oracle.ledger import Block
from tools.simulation.oracle.views import epoch, written_dare
from tools.simulation.players.person import Person, keep_highest

TERMS = {"night": 3, "weekend": 5, "fortnight": 1, "month": 0.5}
ANSWERS = {"accept": 5, "counter": 2, "shield": 1, "refuse": 2.5, "veto": 0.5}
ROUTES = {
    "arrange": ("PATCH", ""),
    "share": ("PATCH", ""),
    "limit": ("PUT", "/limit"),
    "take_seat": ("POST", "/join"),
    "step_back": ("DELETE", "/invitation"),
    "allow_dares": ("PATCH", ""),
    "write": ("POST", "/dares"),
    "take_back": ("DELETE", "/dares"),
    "note": ("POST", "/notes"),
}
LATEST_TABLES = 3  # so that people meet at the same ones
LAST_END = 60 * DAY  # well before the first notices expire
_NAMES_A_PART = re.compile("/(cards|dares)/")

Choices = dict[Callable[[], object], float]


class Dealing:
    def __init__(self, person: Person) -> None:
        self._me, self._population, self._rng = person, person.population, person.population.rng

    def step(self) -> None:
        me, population = self._me, self._population
        me.read_frames()
        latest = list(population.invites)[-LATEST_TABLES:]
        others = [table for table in latest if table not in me.tables]
        mine = sorted(me.tables)[-LATEST_TABLES:]
        if population.chance(0.025 if mine else 0.3):
            self.create(population.weighted(TERMS), self._any_deck())
        elif population.chance(0.01):
            self._practise()
        elif others and population.chance(0.15 if mine else 1):
            self.join(self._rng.choice(others))
        elif mine:
            table = self._rng.choice(mine if population.chance(0.95) else list(me.tables))
            if table in me.outdated or population.chance(0 if me.socket.open else 0.2):
                self._look(table)
            if view := me.tables.get(table):
                population.weighted(self._choices(view))()

    def catch_up(self) -> None:
        home = self._me.app.get("/v1/tables").json
        for invitation in home["invitations"]:
            if self._population.chance(0.8):
                self.do(invitation["table"], "take_seat", limit=self._me.any_limit())
            else:
                self.do(invitation["table"], "step_back")
        for line in home["items"][:LATEST_TABLES]:
            self._me.outdated.add(line["id"])
            if line["id"] not in self._me.tables:
                self._look(line["id"])

    def _choices(self, view: Json) -> Choices:
        do = partial(partial, self.do, view["id"])
        choices: Choices = {
            partial(self._blunder, view): 1,
            partial(self.join, view["id"]): 0.1,
            do("limit", limit=self._me.any_limit()): 0.5,
            do("leave"): 0.25,
        }
        if view["host"] == view["me"]:
            choices |= self._hosting(view)
        if view["cards"]:
            choices[partial(self._talk, view)] = 1.5
        if view["status"] == "running":
            choices |= self._playing(view)
            if view["practice"]:
                choices[do("end")] = 2
        elif view["status"] == "ended":
            choices[partial(self.play_on, view["id"], "rematch")] = 1
            choices[partial(self.play_on, view["id"], "again")] = 0.7
        else:
            choices[lambda: None] = 4
            choices[partial(self.write, view["id"])] = 5
            for dare in view["my_dares"][:1]:
                choices[do("take_back", dare=dare["id"])] = 0.7
        return choices

    def _hosting(self, view: Json) -> Choices:
        do, rng = partial(partial, self.do, view["id"]), self._rng
        choices: Choices = {
            do("invite"): 0.15,
            do("host", player=rng.choice(view["players"])["id"]): 0.3,
            do("allow_dares", own_dares=not view["own_dares"]): 0.2,
            do("share", shared_invite=not view["shared_invite"]): 0.15,
            do("remove", player=rng.choice(view["players"])["id"]): 0.2,
        }
        for knock in view["knocks"]:
            choices |= {do("admit", player=knock["id"]): 8, do("decline", player=knock["id"]): 2}
            choices[do("remove", player=knock["id"])] = 0.5
        if view["status"] == "lobby":
            choices[do("start")] = 5 * len(view["players"]) - 4
            choices[do("arrange", term=self._population.weighted(TERMS), deck=self._any_deck())] = (
                0.5
            )
        elif (
            max(epoch(view["ends_at"]), self._population.loop.time)
            < self._population.loop.start + LAST_END
        ):
            by = self._population.weighted({"day": 4, "week": 1})
            choices[do("extend", by=by)] = 2 if view["status"] == "ended" else 0.5
        return choices

    def _playing(self, view: Json) -> Choices:
        do, me = partial(partial, self.do, view["id"]), view["me"]
        limits = {p["id"]: LEVELS.index(p["limit"]) for p in view["players"] if p["seated"]}
        waiting = [card for card in view["cards"] if card["state"] == "waiting"]
        locked = [me, *(card["target"] for card in waiting if card["sender"] == me)]
        serves = [
            (card["id"], to)
            for card in view["hand"]
            for to in limits
            if to not in locked and LEVELS.index(card["intensity"]) <= min(limits[me], limits[to])
        ]
        choices: Choices = {}
        if serves:
            card, to = self._rng.choice(serves)
            choices[do("serve", card=card, to=to)] = 10
            if not view["practice"]:
                choices[partial(self._serve_while_blocking, view["id"], card, to)] = 0.7
            choices[do("veto", card=card)] = choices[do("report", card=card)] = 0.15
        for served in view["cards"]:
            if served in waiting and served["target"] == me:
                choices[do(self._population.weighted(ANSWERS), card=served["id"])] = 10
            elif served["state"] == "pending" and me in (served["sender"], served["target"]):
                choices[do("fulfil", card=served["id"])] = 3
                choices[do("nudge", card=served["id"])] = 1.5
            elif served["undo_until"]:
                choices[do("unfulfil", card=served["id"])] = 1.5
        return choices

    def _blunder(self, view: Json) -> None:
        rng = self._rng
        card = rng.choice([*view["hand"], *view["cards"], {"id": "00000000"}])["id"]
        player = rng.choice(view["players"])["id"]
        moves: list[tuple[str, Json]] = [(verb, {"card": card}) for verb in (*ANSWERS, "fulfil")]
        moves += [("serve", {"card": card, "to": player})] * 3
        moves += [("start", {}), ("rematch", {}), ("admit", {"player": player})]
        verb, facts = rng.choice(moves)
        self.do(view["id"], verb, **facts)

    def play_on(self, table: str, how: str) -> None:
        if how == "rematch":
            self.do(table, how)
        else:
            term = self._population.weighted(TERMS)
            self.do(table, how, deck=self._any_deck(), term=term, limit=self._me.any_limit())

    def _serve_while_blocking(self, table: str, card: str, to: str) -> None:
        """The block is aimed to land between the serve's read and its write."""
        me, loop = self._me, self._population.loop
        block = Block()

        def blocking() -> None:
            me.account.blocks[to], request = block, f"PUT /v1/me/blocks/{to}"
            if me.app.ask(me.app.action(request), *request.split()).status == 204:
                block.acknowledged = loop.time

        racing = loop.spawn(blocking)
        self._population.think(0.01)
        self.do(table, "serve", card=card, to=to)
        loop.join([racing])

    def _talk(self, view: Json) -> None:
        """A note holds its author's name, so one that outlives their account is found."""
        me, table, card = self._me, view["id"], self._rng.choice(view["cards"])["id"]
        word = self._population.word("said")
        self._population.oracle.tables.will_say(word, table=table, card=card, author=me.id)
        self.do(table, "note", card=card, text=f"{word} says {me.account.names[-1]}")
        me.app.get(f"/v1/tables/{table}/timeline")

    def write(self, table: str) -> None:
        """A dare holds its author's name, so one that outlives their account is found."""
        me, rng = self._me, self._rng
        drink = " over a tequila" if self._population.chance(0.1) else ""
        text = f"{written_dare(me.id)} alias {me.account.names[-1]}{drink}"
        level, audience = rng.choice(LEVELS[:2]), rng.choice(("everyone", "everyone", "adults"))
        self.do(table, "write", text=text, intensity=level, audience=audience)

    def _practise(self) -> None:
        app = self._me.app
        action = app.action("practise", "", "table")
        self._take_in("", app.ask(action, "POST", "/v1/tables/practice", {}))

    def do(self, table: str, verb: str, **facts: Any) -> None:
        body, (method, name) = dict(facts), ROUTES.get(verb, ("POST", f"/{verb}"))
        if "card" in body:
            rest = f"/cards/{body.pop('card')}{name}"
        elif "dare" in body:
            rest = f"{name}/{body.pop('dare')}"
        elif "player" in body:
            rest = f"/players/{body.pop('player')}{name}"
        else:
            rest = name
        if verb == "report":
            body["reason"] = f"{self._me.account.names[-1]} finds it too much"
        app = self._me.app
        action = app.action(verb, table, "report" if verb == "report" else "", **facts)
        self._take_in(table, app.ask(action, method, f"/v1/tables/{table}{rest}", body))

    def _any_deck(self) -> str:
        own = self._me.account.decks
        return self._rng.choice(
            own if own and self._population.chance(0.7) else list(builtin.CURRENT)
        )

    def create(self, term: str, deck: str) -> None:
        app = self._me.app
        body: Json = {"deck": deck, "term": term, "limit": self._me.any_limit()}
        body["remote"] = self._population.chance(0.05)
        reply = app.ask(app.action("create", "", "table", **body), "POST", "/v1/tables", body)
        self._take_in("", reply)

    def join(self, table: str, by: str = "") -> None:
        if invite := self._population.invites.get(table):
            app, by = self._me.app, by or self._rng.choice(("code", "link"))
            self._population.oracle.secrets.keep(invite["link"][-32:], "the link", app.player)
            body = {by: invite[by], "limit": self._me.any_limit()}
            reply = app.ask(app.action("join", table, "", **body), "POST", "/v1/tables/join", body)
            self._take_in(table, reply)
            if reply.status >= 300 and reply.json["code"] == "table_ended":
                self._population.invites.pop(table, None)

    def _look(self, table: str) -> None:
        self._me.outdated.discard(table)
        self._take_in(table, self._me.app.get(f"/v1/tables/{table}"))

    def _take_in(self, table: str, reply: Reply) -> None:
        me, population = self._me, self._population
        if reply.status == 204 or (
            reply.status == 404 and not _NAMES_A_PART.search(reply.route or "")
        ):
            me.tables.pop(table, None)
        elif reply.status >= 300:
            me.outdated.add(table)
        elif "hand" in (view := reply.json) and any(p["seated"] for p in view["players"]):
            keep_highest(me.tables, view)
            if view["invite"] and view["status"] != "ended":
                population.invites[view["id"]] = view["invite"]
            times = (view["ends_at"], *(card["answer_by"] for card in view["cards"]))
            population.deadlines.update(epoch(time) for time in times if time)
