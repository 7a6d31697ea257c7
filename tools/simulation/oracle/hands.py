"""What a deal may hold (D33 to D35), judged from the tables that the oracle has seen."""

from collections.abc import Collection

from dealt_core.games.decks import builtin
from tools.simulation.loop import DAY, Violation
from tools.simulation.oracle.game import LASTS, LEVELS, Game

NEW = "new hands are new"


def check_deal(
    game: Game,
    fresh: Collection[str],
    *,
    version: int,
    before: Game | None,
    withdrawn: Collection[int | None],
    others: list[Game],
) -> None:
    """`fresh` are the cards just dealt, `before` is the table of which this is the rematch.

    A memory is written after its table, so only `before` is sure to have been remembered.
    """
    if game.deck not in builtin.CURRENT:
        return
    deck = {dare.id: dare for dare in builtin.edition(game.deck, version).dares}
    suits = {
        dare.id
        for dare in deck.values()
        if (dare.remote or not game.remote) and dare.days * DAY < LASTS[game.term]
    }
    dealt = [game.dares[card].id for card in fresh]
    if not suits.issuperset(dealt):
        raise Violation(NEW, f"{sorted(set(dealt) - suits)} do not suit {game}")

    shared = (
        g for g in others if g.deck == game.deck and not g.seats.keys().isdisjoint(game.seats)
    )
    used = {dare.id for other in (game, *shared) for dare in other.dares.values()}
    if not any(deck[dare].intensity == LEVELS[0] for dare in suits - used if dare not in withdrawn):
        return
    stale = {dare.id for card, dare in game.dares.items() if card not in fresh}
    stale |= {dare for dare in dealt if dealt.count(dare) > 1}
    stale |= _met(before, game.seated) if before else set()
    # A long term takes a dare that lasts days even if none of those is new.
    if again := [dare for dare in dealt if dare in stale and not deck[dare].long]:
        raise Violation(NEW, f"{again} came again while the deck had others: {game}")


def _met(game: Game, players: list[str]) -> set[int]:
    cards = [card for player in players for card in game.seats[player].hand or ()]
    cards += [card for card, s in game.cards.items() if {s.sender, s.target} & set(players)]
    return {game.dares[card].id for card in cards}
