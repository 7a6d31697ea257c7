"""A dare, the deck that it comes from, and the card that it becomes."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum


class Intensity(StrEnum):
    SUAVE = "suave"
    PICANTE = "picante"
    INTENSO = "intenso"
    INFERNAL = "infernal"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    def above(self, limit: "Intensity") -> bool:
        return self.rank > limit.rank


_RANKS = {intensity: rank for rank, intensity in enumerate(Intensity)}


class Audience(StrEnum):
    """Whom a player's own dares are for."""

    EVERYONE = "everyone"
    ADULTS = "adults"


class CardState(StrEnum):
    WAITING = "waiting"
    PENDING = "pending"
    DONE = "done"
    SHIELDED = "shielded"
    REFUSED = "refused"
    VETOED = "vetoed"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Dare:
    """What the rules know of a dare: its permanent id in its deck, but never its text."""

    id: int
    intensity: Intensity
    adult: bool = False  # above the limit of whoever is not an adult, whatever its intensity
    author: str | None = None  # of one that was written in the lobby
    # The rest matter only to the deal, so a dealt card need not keep them.
    key: int | None = field(default=None, compare=False)  # shared by equal texts, in any version
    remote: bool = field(default=False, compare=False)  # works from afar
    days: int = field(default=0, compare=False)  # how many it takes; 0 if an evening will do

    @property
    def long(self) -> bool:
        return self.days > 1

    @property
    def identity(self) -> int:
        return self.id if self.key is None else self.key


@dataclass(frozen=True, slots=True)
class Deck:
    """One version of a deck, which never changes, less any dares withdrawn from play."""

    id: str
    version: int
    dares: tuple[Dare, ...]
    audience: Audience = Audience.EVERYONE
    owner: str | None = None  # who wrote it, and so is dealt it whatever its audience


@dataclass(frozen=True, slots=True)
class Card:
    """One dealt copy of a dare. Its id is random, so it tells nothing of the text."""

    id: str
    dare: Dare


@dataclass(frozen=True, slots=True)
class ServedCard:
    card: Card
    state: CardState
    served_by: str
    sender: str  # differs from `served_by` after a counter
    target: str
    sent_at: datetime
    reminded: bool = False
    reminded_pending: bool = False
    sent_before: tuple[datetime, ...] = ()  # one for each counter
    answered_at: datetime | None = None  # when it stopped waiting
    closed_at: datetime | None = None  # when it stopped being pending
    nudged_at: datetime | None = None
    done_by_sender: bool = False  # rather than by its target
    undone: bool = False  # "done" has been taken back, which it can be only once

    @property
    def open(self) -> bool:
        return self.state in (CardState.WAITING, CardState.PENDING)

    @property
    def served_at(self) -> datetime:
        return (*self.sent_before, self.sent_at)[0]

    @property
    def counters(self) -> int:
        """Format 1 kept no times, and shows a counter only by who holds the card."""
        return len(self.sent_before) or int(self.sender != self.served_by)

    @property
    def first_target(self) -> str:
        return self.target if self.sender == self.served_by else self.sender

    @property
    def changed_at(self) -> datetime:
        return self.closed_at or self.answered_at or self.sent_at

    def became(self, state: CardState, at: datetime) -> "ServedCard":
        at = max(at, self.changed_at)
        if self.state is CardState.WAITING:
            return replace(self, state=state, answered_at=at)
        return replace(self, state=state, closed_at=at)
