"""A player's own deck reaches a child only if it is for everyone (D48)."""

from collections.abc import Collection

from tools.simulation.loop import Action, Violation
from tools.simulation.oracle.game import Game, for_adults_whatever_is_said
from tools.simulation.oracle.ledger import Ledger

CHECK = "no child is dealt a deck for adults"


def check_audience(
    game: Game, dealt: Collection[str], *, version: int, ledger: Ledger, since: float
) -> None:
    """`dealt` are the players who have just had a hand, by an action that began at `since`."""
    owner = ledger.owner_of(game.deck)
    children = [p for p in dealt if p not in game.adults and p != owner]
    if owner is None or not children:
        return
    said = ledger.audiences_since(game.deck, since)
    if "everyone" not in said or for_adults_whatever_is_said(version):
        raise Violation(CHECK, f"{children} were dealt version {version} ({said}) at {game}")


def check_refusal(action: Action, game: Game, ledger: Ledger) -> None:
    """`deck_for_adults` needs somebody who has not always been an adult."""
    coming = action.facts.get("player", action.player)
    players = (ledger.accounts[player] for player in (*game.seats, coming))
    if not any(account.began_as_minor or account.withdrew_adulthood for account in players):
        raise Violation("a refusal is true", f"{action}: all are adults at {game}")
