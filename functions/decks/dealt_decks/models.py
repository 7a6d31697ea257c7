"""What the deck routes take and give."""

from dataclasses import dataclass
from functools import partial

from pydantic import Field

from dealt_core.games.decks.own import FEWEST_CARDS, MOST_CARDS
from dealt_core.http.contract import described
from dealt_core.http.fields import Body, DareText, Name
from dealt_rules.dealt.state import Intensity

DECK = "/v1/decks/<deck>"

about = partial(described, tag="Decks")


class NewCard(Body):
    text: DareText
    intensity: Intensity


class NewDeck(Body):
    name: Name
    cards: list[NewCard] = Field(min_length=FEWEST_CARDS, max_length=MOST_CARDS, fail_fast=True)


@dataclass(frozen=True)
class DeckLine:
    """A deck without its cards."""

    id: str
    name: str
    size: int
    about: str | None
    own: bool


@dataclass(frozen=True)
class DeckCard:
    text: str
    intensity: Intensity


@dataclass(frozen=True)
class DeckView(DeckLine):
    """A deck with the cards that you may read. `size` counts those above your limit too."""

    cards: list[DeckCard]


def own_line(deck: str, name: str, size: int) -> DeckLine:
    return DeckLine(deck, name, size, about=None, own=True)
