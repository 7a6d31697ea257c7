"""What the deck routes take and give."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from pydantic import Field

from dealt_core.games.decks import gifts, own
from dealt_core.games.decks.own import FEWEST_CARDS, MOST_CARDS, Owned
from dealt_core.http.contract import described
from dealt_core.http.fields import Body, DareText, Name
from dealt_core.http.request import current
from dealt_core.players import moderation
from dealt_rules.dealt.cards import Audience, Intensity

DECK = "/v1/decks/<deck>"

AUDIENCE = (
    "Whom it is for. Until you say `everyone`, it is dealt only to adults and to you. "
    "Left out of a later save, it stays as it was."
)

Dares = Sequence[tuple[Intensity, str]]

about = partial(described, tag="Decks")


class NewCard(Body):
    text: DareText
    intensity: Intensity


class NewDeck(Body):
    name: Name
    cards: list[NewCard] = Field(min_length=FEWEST_CARDS, max_length=MOST_CARDS, fail_fast=True)
    audience: Audience | None = Field(None, description=AUDIENCE)


class DeckChanges(Body):
    audience: Audience


@dataclass(frozen=True)
class DeckLine:
    """A deck without its cards."""

    id: str
    name: str
    size: int
    about: str | None
    own: bool
    withdrawn: bool
    audience: Audience | None
    overruled: bool

    @staticmethod
    def of_own(owned: Owned) -> "DeckLine":
        overruled = bool(owned.overruled)
        return DeckLine(
            owned.deck,
            owned.name,
            int(owned.size),
            about=None,
            own=True,
            withdrawn=bool(owned.withdrawn),
            audience=audience_of(owned.audience, overruled=overruled),
            overruled=overruled,
        )


@dataclass(frozen=True)
class DeckGift:
    link: str
    expires_at: datetime

    @classmethod
    def of(cls, owned: Owned) -> "DeckGift | None":
        until = gifts.expiry(owned)
        return cls(gifts.link(current().base_url, owned), until) if until else None


@dataclass(frozen=True)
class DeckCard:
    text: str
    intensity: Intensity


@dataclass(frozen=True)
class DeckView(DeckLine):
    """A deck with the cards that you may read. `size` counts those above your limit too."""

    cards: list[DeckCard]
    adult_cards: list[int]
    gift: DeckGift | None


@dataclass(frozen=True)
class SavedDeck(DeckLine):
    adult_cards: list[int]

    @classmethod
    def of(cls, deck: str, name: str, dares: Dares, said: str | None) -> "SavedDeck":
        adult = [moderation.is_adult(text) for _, text in dares]
        overruled = own.overruled(adult)
        return cls(
            deck,
            name,
            len(dares),
            about=None,
            own=True,
            withdrawn=False,
            audience=audience_of(said, overruled=overruled),
            overruled=overruled,
            adult_cards=[place for place, found in enumerate(adult) if found],
        )


def audience_of(said: str | None, *, overruled: bool) -> Audience | None:
    return Audience.ADULTS if overruled else Audience(said) if said else None
