"""A player, with what their app remembers."""

from dealt_infra.runner.context import Json
from tools.simulation.oracle.game import LEVELS
from tools.simulation.oracle.ledger import Account
from tools.simulation.players.app import App
from tools.simulation.players.population import Population
from tools.simulation.players.socket import AppSocket

NAMES = ("Ana", "Íñigo", "Bea", "Zoë")
ZONES = ("Europe/Madrid", "America/Mexico_City", "UTC")


class Person:
    """Making one signs them up."""

    def __init__(self, population: Population) -> None:
        self.population, self.app = population, App(population)
        self.adult = population.chance(0.8)
        self.tables: dict[str, Json] = {}  # the highest version seen of each
        self.outdated: set[str] = set()  # tables that are known to have changed since
        self.deck_versions: dict[str, int] = {}
        self.inbox: list[Json] = []  # frames not yet looked at
        self.matches: dict[str, Json] = {}
        self.refused_moves: list[Json] = []
        self.socket = AppSocket(population, self.app, self.inbox)
        self._connecting = False
        self.account = self._sign_up()

    @property
    def id(self) -> str:
        return self.account.id

    def new_name(self) -> str:
        name = self.population.word(self.population.rng.choice(NAMES))
        self.population.oracle.secrets.name(name)
        return name

    def any_limit(self) -> str:
        return (
            self.population.rng.choice(LEVELS)
            if self.adult or self.population.chance(0.1)
            else LEVELS[0]
        )

    def use_token(self, token: str) -> None:
        self.app.player, _, secret = token.partition(".")
        self.app.token = token
        self.population.oracle.secrets.keep(secret, "the token")

    def reconnect(self) -> None:
        if not self._connecting:
            self._connecting = True
            self.socket.leave()
            self.socket = AppSocket(self.population, self.app, self.inbox)
            self.socket.connect()
            self._connecting = False

    def read_frames(self) -> None:
        for frame in self.inbox:
            if frame.get("type") == "match":
                keep_highest(self.matches, frame["match"])
            elif frame.get("type") == "table":
                if frame["version"] > self.tables.get(frame["id"], {}).get("version", 0):
                    self.outdated.add(frame["id"])
            elif "move" in frame:
                self.refused_moves.append(frame["move"])
        self.inbox.clear()

    def _sign_up(self) -> Account:
        """Signing up takes no key, so each try is another account, under another name."""
        population, reply = self.population, None
        while reply is None:
            population.think()
            profile = {"name": self.new_name(), "adult": self.adult}
            profile |= {
                "locale": population.rng.choice(("es", "en")),
                "time_zone": population.rng.choice(ZONES),
            }
            action = self.app.action("sign up")
            reply = self.app.send_once(action, "POST", "/v1/players", profile, {})
        self.use_token(reply.json["token"])
        mailbox = population.word("box")
        account = Account(self.app.player, f"{mailbox}@example.com", [reply.json["player"]["name"]])
        account.stated_adulthood, account.began_as_minor = self.adult, not self.adult
        population.oracle.secrets.keep(mailbox, "the address", account.id)
        population.oracle.ledger.accounts[account.id] = account
        population.diary.counts["players"] += 1
        return account


def keep_highest(views: dict[str, Json], view: Json) -> None:
    if view["version"] >= views.get(view["id"], view)["version"]:
        views[view["id"]] = view
