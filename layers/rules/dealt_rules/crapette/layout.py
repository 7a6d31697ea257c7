"""One player's cards: five rows and a stock (C1, C6, C7, C12)."""

from collections.abc import Sequence
from dataclasses import dataclass

from dealt_rules.crapette.cards import Card

ROWS = 5
MOST_IN_ROWS = 15

# The row that each card is dealt to: one to every row, then to rows 2 to 5, and so on.
_DEALING = tuple(row for first in range(ROWS) for row in range(first, ROWS))


@dataclass(frozen=True, slots=True)
class Layout:
    """Nobody knows the face-down cards, so they are one queue, whichever row they lie in (C7)."""

    tops: tuple[Card | None, ...] = (None,) * ROWS
    sizes: tuple[int, ...] = (0,) * ROWS  # each counts its row's top card
    face_down: tuple[Card, ...] = ()  # the next to turn up comes first
    stock: tuple[Card, ...] = ()  # the top card comes first
    played: tuple[Card, ...] = ()  # this round's plays, which now lie on the piles
    in_hand: bool = False

    @property
    def face_up(self) -> tuple[Card, ...]:
        return tuple(card for card in self.tops if card)

    @property
    def in_rows(self) -> int:
        return sum(self.sizes)

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*self.face_up, *self.face_down, *self.stock)

    def without(self, card: Card) -> "Layout":
        """Play a face-up card, and turn up the next where it lay."""
        row, tops, sizes = self.tops.index(card), list(self.tops), list(self.sizes)
        sizes[row] -= 1
        if sizes[row] == 0 and self.face_down:
            sizes[sizes.index(max(sizes))] -= 1
            sizes[row] = 1
        tops[row] = self.face_down[0] if self.face_down else None
        played = (*self.played, card)
        return Layout(
            tuple(tops), tuple(sizes), self.face_down[1:], self.stock, played, self.in_hand
        )


def lay_out(cards: Sequence[Card]) -> Layout:
    dealt = _DEALING[: len(cards)]
    return Layout(
        tops=(*cards[:ROWS], *(None,) * (ROWS - len(cards))),
        sizes=tuple(dealt.count(row) for row in range(ROWS)),
        face_down=tuple(cards[ROWS:MOST_IN_ROWS]),
        stock=tuple(cards[MOST_IN_ROWS:]),
    )
