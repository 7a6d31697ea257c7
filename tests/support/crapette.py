"""Players at a match of Quick Crapette on a Stack, who know only what they are sent."""

from datetime import datetime

from dealt_rules.crapette.cards import fits
from tests.support.player import Player


def legal(view):
    """The plays open to a view's reader, as a frame spells them."""
    cards = [row["top"] for row in view["players"][view["seat"]]["rows"] if row["top"]]
    tops = [pile["top"] for pile in view["piles"] if pile["top"]]
    plays = [{"card": card, "on": top} for card in cards for top in tops if fits(card, on=top)]
    return plays if view["phase"] == "playing" else []


def codes(frames):
    return [frame["code"] for frame in frames if frame["type"] == "error"]


class Phone:
    """One socket of a player, synced to a match."""

    def __init__(self, player, match):
        self.player, self.stack, self.match = player, player.stack, match
        self.socket = player.connect()
        self.send("sync")

    @property
    def views(self):
        seen = [frame["match"] for frame in self.socket.received if frame["type"] == "match"]
        return [view for view in seen if view["id"] == self.match]

    @property
    def view(self):
        return max(reversed(self.views), key=lambda view: view["version"])

    @property
    def legal(self):
        return legal(self.view)

    def send(self, action, **fields):
        return self.socket.send({"action": action, "match": self.match, **fields})

    def play(self, *moves, **fields):
        return self.send("play", **{"round": self.view["round"], "moves": moves, **fields})

    def wake(self, *others):
        """Let time pass until `wake_at`, and sync. This phone and the `others` beat meanwhile."""
        wait = datetime.fromisoformat(self.view["wake_at"]) - self.stack.now
        pass_time(max(wait.total_seconds(), 0), self, *others)
        return self.send("sync")


def pass_time(seconds, *phones):
    """Each phone beats every four seconds, but not at the very end."""
    while seconds > 4:
        seconds -= 4
        phones[0].stack.advance(4)
        for phone in phones:
            phone.send("beat")
    phones[0].stack.advance(seconds)


def seated(stack, names=("Ana", "Bea")):
    """Two friends before the first flip. The first reads Spanish, the second English."""
    ana, bea = Player(stack, names[0], locale="es"), Player(stack, names[1], locale="en")
    match = ana.ok("POST", "/v1/matches", {})
    bea.ok("POST", "/v1/matches/join", {"link": match["invite"]["link"]})
    return Phone(ana, match["id"]), Phone(bea, match["id"])


def play_until(ana, bea, wanted):
    """Play on, each in turn, until `wanted()` is true. Gives what it gave."""
    turns = [ana, bea]
    while not (found := wanted()):
        phase = ana.view["phase"]
        assert phase != "finished", "the match ended first"
        if phase == "flipping":
            ana.send("ready")
            bea.send("ready")
        elif mover := next((phone for phone in turns if phone.legal), None):
            mover.play(mover.legal[0])
            turns.reverse()
        else:
            for phone in turns:
                phone.send("sync")
            ana.wake(bea)
            bea.send("beat")
    return found


def playing(stack, **options):
    """Two friends, in a position where the first has a play."""
    ana, bea = seated(stack, **options)
    play_until(ana, bea, lambda: ana.legal)
    return ana, bea


def rival_plays(ana, bea, *, same_pile):
    """Play on until both have a play, on one pile or on different ones, and give the two."""

    def pair():
        if any(sum(row["size"] for row in p["rows"]) < 3 for p in ana.view["players"]):
            return None
        pairs = ((a, b) for a in ana.legal for b in bea.legal)
        return next(((a, b) for a, b in pairs if (a["on"] == b["on"]) == same_pile), None)

    return play_until(ana, bea, pair)


def calls_during(stack, act):
    before = len(stack.calls)
    act()
    return stack.calls[before:]
