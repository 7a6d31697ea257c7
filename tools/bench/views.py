"""What a player of Crapette can do, going by their view alone."""

from dealt_infra.runner.context import Json
from dealt_rules.crapette.cards import fits


def plays(view: Json) -> list[Json]:
    if view["phase"] != "playing":
        return []
    cards = [row["top"] for row in _mine(view)["rows"] if row["top"]]
    tops = [pile["top"] for pile in view["piles"] if pile["top"]]
    return [{"card": card, "on": top} for card in cards for top in tops if fits(card, on=top)]


def frames(view: Json) -> list[Json]:
    """Each frame that would move the match on."""
    about = {"match": view["id"]}
    if view["phase"] == "flipping" and not _mine(view)["ready"]:
        return [{"action": "ready", **about}]
    if view["phase"] == "claiming" and not cards_in_rows(view):
        return [{"action": "claim", **about}]
    return [
        {"action": "play", **about, "round": view["round"], "moves": [move]} for move in plays(view)
    ]


def cards_in_rows(view: Json) -> int:
    return sum(row["size"] for row in _mine(view)["rows"])


def _mine(view: Json) -> Json:
    player: Json = view["players"][view["seat"]]
    return player
