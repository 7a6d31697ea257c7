"""Tables of Dealt, played through the API."""

from tests.support.mail import summaries as summaries
from tests.support.player import Player

HOUR, DAY = 3600, 86400
NAMES = ["Ana", "Bea", "Cai", "Dan", "Eva", "Fer", "Gus", "Hal", "Ian", "Jon"]


class Table:
    """The first player hosts, and the others join by link."""

    def __init__(self, *players, start=True, **settings):
        self.players, self.host = players, players[0]
        lobby = self.host.ok("POST", "/v1/tables", {"deck": "piso", "term": "weekend", **settings})
        self.id, self.path = lobby["id"], f"/v1/tables/{lobby['id']}"
        self.code, self.link = lobby["invite"]["code"], lobby["invite"]["link"]
        for player in players[1:]:
            player.ok("POST", "/v1/tables/join", {"link": self.link})
        if start:
            self.host.ok("POST", f"{self.path}/start")

    def view(self, player=None):
        return (player or self.host).ok("GET", self.path)

    def serve(self, sender, target, pick=lambda card: True):
        """Gives the card's path."""
        card = next(card for card in self.view(sender)["hand"] if pick(card))
        path = f"{self.path}/cards/{card['id']}"
        sender.ok("POST", f"{path}/serve", {"to": target.id})
        return path

    def line(self, player):
        return next(line for line in self.view()["players"] if line["id"] == player.id)

    def states(self):
        return [card["state"] for card in self.view()["cards"]]


def sign_up(stack, count, **profile):
    return [Player(stack, name, **profile) for name in NAMES[:count]]


def notices(player):
    """Oldest first."""
    return player.ok("GET", "/v1/me/notices")["items"][::-1]


def kinds(player):
    return [notice["kind"] for notice in notices(player)]


def refusal(reply):
    assert reply.headers["Content-Type"] == "application/problem+json", reply.text
    assert reply.json["status"] == reply.status
    return reply.status, reply.json["code"]
