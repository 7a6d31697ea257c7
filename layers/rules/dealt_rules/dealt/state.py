"""A table, and everything on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum

from dealt_rules.illegal import IllegalMove, Reason

MOST_SEATED = 10
ANSWER_WINDOW = timedelta(hours=24)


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


class Term(StrEnum):
    NIGHT = "night"
    WEEKEND = "weekend"
    FORTNIGHT = "fortnight"
    MONTH = "month"

    @property
    def lasts(self) -> timedelta:
        return _TERMS[self][0]

    @property
    def hand_size(self) -> int:
        return _TERMS[self][1]


_TERMS = {
    Term.NIGHT: (timedelta(hours=12), 5),
    Term.WEEKEND: (timedelta(hours=60), 8),
    Term.FORTNIGHT: (timedelta(days=14), 12),
    Term.MONTH: (timedelta(days=30), 15),
}


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    ENDED = "ended"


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
    # The rest matter only to the deal, so a dealt card need not keep them.
    key: int | None = field(default=None, compare=False)  # shared by equal texts, in any version
    remote: bool = field(default=False, compare=False)  # works from afar
    long: bool = field(default=False, compare=False)  # takes days

    @property
    def identity(self) -> int:
        return self.id if self.key is None else self.key


@dataclass(frozen=True, slots=True)
class Deck:
    """One version of a deck, which never changes, less any dares withdrawn from play."""

    id: str
    version: int
    dares: tuple[Dare, ...]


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

    @property
    def open(self) -> bool:
        return self.state in (CardState.WAITING, CardState.PENDING)


@dataclass(frozen=True, slots=True)
class Guest:
    """Somebody who is not seated yet: about to sit down, or knocking."""

    id: str
    name: str
    limit: Intensity


@dataclass(frozen=True, slots=True)
class Seat:
    """A player's place, which outlasts their leaving (D8)."""

    id: str
    name: str  # empty once the player has deleted their account
    limit: Intensity
    sat: int  # the order of sitting down; coming back counts as sitting down again
    seated: bool = True
    removed: bool = False
    dealt: bool = False
    hand: tuple[Card, ...] = ()
    counters: int = 0
    shields: int = 0

    def held(self, card_id: str) -> Card | None:
        return next((card for card in self.hand if card.id == card_id), None)

    def without(self, *cards: Card) -> "Seat":
        return replace(self, hand=tuple(held for held in self.hand if held not in cards))


@dataclass(frozen=True, slots=True)
class Summary:
    most_served: tuple[str, ...]
    most_done: tuple[str, ...]
    most_refused: tuple[str, ...]
    unfinished: tuple[str, ...]
    unanswered: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Invite:
    code: str
    secret: str  # the link's 128 random bits


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    name: str
    deck: str
    term: Term
    host: str
    invite: Invite
    seats: tuple[Seat, ...]
    changed_at: datetime
    version: int = 0
    status: Status = Status.LOBBY
    deck_version: int | None = None  # fixed by the deal
    knocks: tuple[Guest, ...] = ()
    cards: tuple[ServedCard, ...] = ()
    discards: tuple[Card, ...] = ()  # left a hand unseen: vetoed there, or withdrawn
    started_at: datetime | None = None
    ends_at: datetime | None = None
    summary: Summary | None = None
    rematch: str | None = None

    @property
    def seated(self) -> tuple[Seat, ...]:
        """The longest-seated first."""
        return tuple(sorted((seat for seat in self.seats if seat.seated), key=lambda s: s.sat))

    @property
    def everyone(self) -> tuple[str, ...]:
        return tuple(seat.id for seat in self.seated)

    @property
    def end(self) -> datetime:
        assert self.ends_at is not None, "a lobby has no end"
        return self.ends_at

    def place_of(self, player: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == player), None)

    def seat(self, player: str) -> Seat:
        """To anybody who is not seated at it, a table does not exist."""
        seat = self.place_of(player)
        if seat is None or not seat.seated:
            raise IllegalMove(Reason.NOT_FOUND)
        return seat

    def served(self, card_id: str) -> ServedCard | None:
        return next((served for served in self.cards if served.card.id == card_id), None)

    def all_cards(self) -> Iterator[Card]:
        for seat in self.seats:
            yield from seat.hand
        yield from (served.card for served in self.cards)
        yield from self.discards

    def answer_by(self, served: ServedCard) -> datetime:
        return min(served.sent_at + ANSWER_WINDOW, self.end)

    def silence_accepts(self, served: ServedCard) -> bool:
        return served.sent_at + ANSWER_WINDOW <= self.end

    def with_seat(self, seat: Seat) -> "Table":
        if self.place_of(seat.id) is None:
            return replace(self, seats=(*self.seats, seat))
        return replace(self, seats=tuple(seat if s.id == seat.id else s for s in self.seats))

    def with_card(self, served: ServedCard) -> "Table":
        cards = tuple(served if old.card == served.card else old for old in self.cards)
        return replace(self, cards=cards)

    def require_host(self, player: str) -> None:
        if self.seat(player).id != self.host:
            raise IllegalMove(Reason.NOT_HOST)

    def require_running(self) -> None:
        if self.status is Status.LOBBY:
            raise IllegalMove(Reason.TABLE_NOT_STARTED)
        if self.status is Status.ENDED:
            raise IllegalMove(Reason.TABLE_ENDED)

    def require_lobby(self) -> None:
        if self.status is not Status.LOBBY:
            raise IllegalMove(Reason.ALREADY_STARTED)
