"""What the deck routes take and give."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pydantic import Field

from dealt_core.games.decks.own import FEWEST_CARDS, MOST_CARDS
from dealt_core.http.contract import described
from dealt_core.http.fields import Body, DareText, Name
from dealt_core.players import moderation
from dealt_rules.dealt.state import Intensity

DECK = "/v1/decks/<deck>"

Dares = Sequence[tuple[Intensity, str]]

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
    withdrawn: bool


@dataclass(frozen=True)
class DeckCard:
    text: str
    intensity: Intensity


@dataclass(frozen=True)
class DeckView(DeckLine):
    """A deck with the cards that you may read. `size` counts those above your limit too."""

    cards: list[DeckCard]
    adult_cards: list[int]


@dataclass(frozen=True)
class SavedDeck(DeckLine):
    adult_cards: list[int]

    @classmethod
    def of(cls, deck: str, name: str, dares: Dares) -> "SavedDeck":
        adult = [place for place, (_, text) in enumerate(dares) if moderation.is_adult(text)]
        return cls(deck, name, len(dares), about=None, own=True, withdrawn=False, adult_cards=adult)
