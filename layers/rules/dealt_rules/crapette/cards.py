"""The 52 cards, each a rank and a suit: "TD" is the ten of diamonds."""

from dataclasses import dataclass
from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

_NEIGHBOURS = {rank: (RANKS[at - 1], RANKS[(at + 1) % len(RANKS)]) for at, rank in enumerate(RANKS)}


@dataclass(frozen=True, slots=True)
class Move:
    """A play names the card that it covers, not a pile (C5)."""

    card: Card
    on: Card


def fits(card: Card, *, on: Card) -> bool:
    """One rank up or down in any suit, and king and ace are neighbours (C3, C4)."""
    return card[0] in _NEIGHBOURS[on[0]]
