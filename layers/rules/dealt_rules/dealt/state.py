"""A table and its seats."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from dealt_rules.dealt.cards import Card, Dare, Intensity, ServedCard
from dealt_rules.illegal import IllegalMove, Reason

MOST_SEATED = 10
MOST_MOMENTS = 30
BOT = "bot"  # the id of the second seat at a practice table
ANSWER_WINDOW = timedelta(hours=24)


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

    @property
    def last_call(self) -> timedelta:
        """How long before the end it comes (D40)."""
        return _TERMS[self][2]


_TERMS = {
    Term.NIGHT: (timedelta(hours=12), 5, timedelta(hours=2)),
    Term.WEEKEND: (timedelta(hours=60), 8, timedelta(hours=6)),
    Term.FORTNIGHT: (timedelta(days=14), 12, timedelta(days=1)),
    Term.MONTH: (timedelta(days=30), 15, timedelta(days=2)),
}


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class Guest:
    """Somebody who is not seated yet: about to sit down, knocking, or invited."""

    id: str
    name: str
    limit: Intensity
    adult: bool = False
    code: str = ""  # the one that they knocked with, which the host may since have replaced
    unreachable: bool = False


@dataclass(frozen=True, slots=True)
class Seat:
    """It outlasts its player's leaving (D8)."""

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
    adult: bool = False
    returns: int = 0  # how often they have come back
    vetoed: tuple[int, ...] = ()  # the ids of the dares that they chose to veto
    lost: tuple[int, ...] = ()  # the ids of the dares that were stolen from them
    unreachable: bool = False  # no push or mail can reach them, and they let the table know
    kept_from: tuple[str, ...] = ()  # the authors of own dares who are in a block with them
    seen_at: datetime | None = None  # in the lobby: when they sat down or, as host, last looked
    silenced: bool = False  # they were banned, so their notes are hidden until they sit down again
    named_table: bool = False  # they were the last to change its name

    @property
    def of_age(self) -> bool:
        """A seat from format 1 does not say so, but only an adult has a limit past the first."""
        return self.adult or self.limit.above(Intensity.SUAVE)

    def allows(self, dare: Dare) -> bool:
        within = not dare.intensity.above(self.limit) and (self.of_age or not dare.adult)
        return within and dare.author not in self.kept_from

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
class Moment:
    """Something in the table's story that no card tells."""

    kind: str
    at: datetime
    number: int
    player: str | None = None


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
    sequel: str | None = None  # the latest
    earlier_sequels: tuple[str, ...] = ()  # newest first
    remote: bool = False
    practice: bool = False
    shared_invite: bool = False
    own_dares: bool = True  # whether the players may add dares of their own
    undealt: tuple[Dare, ...] = ()  # those of them that nobody has been dealt
    struck: tuple[int, ...] = ()  # the ids of those that were dealt, and then lost their texts
    invited: tuple[Guest, ...] = ()
    said_no: tuple[str, ...] = ()  # to their invitation, and so free to change their mind
    declined: tuple[str, ...] = ()  # a player's id for each of their knocks that came to nothing
    barred: tuple[str, ...] = ()  # removed before they had a seat
    last_called: bool = False
    reopened: bool = False
    untold: tuple[str, ...] = ()  # in a block with the host who last extended it
    closed: bool = False  # by the operator
    moments: tuple[Moment, ...] = ()
    talk: int = 0  # counts the notes that have come or gone
    alarm: datetime | None = None  # when a timer will next make somebody look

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

    def find_seat(self, player: str) -> Seat | None:
        """Even one that they have left."""
        return next((seat for seat in self.seats if seat.id == player), None)

    def seat(self, player: str) -> Seat:
        """To anybody who is not seated at it, a table does not exist."""
        seat = self.find_seat(player)
        if seat is None or not seat.seated:
            raise IllegalMove(Reason.NOT_FOUND)
        return seat

    def invitation(self, player: str) -> Guest | None:
        return next((guest for guest in self.invited if guest.id == player), None)

    def served(self, card_id: str) -> ServedCard | None:
        return next((served for served in self.cards if served.card.id == card_id), None)

    def all_cards(self) -> Iterator[Card]:
        for seat in self.seats:
            yield from seat.hand
        yield from (served.card for served in self.cards)
        yield from self.discards

    @property
    def written(self) -> tuple[Dare, ...]:
        """The players' own dares that still have their texts, dealt or not."""
        dealt = (card.dare for card in self.all_cards() if card.dare.author)
        return *self.undealt, *(dare for dare in dealt if dare.id not in self.struck)

    def written_by(self, author: str) -> list[Dare]:
        return sorted((d for d in self.written if d.author == author), key=lambda dare: dare.id)

    def answer_by(self, served: ServedCard) -> datetime:
        return min(served.sent_at + ANSWER_WINDOW, self.end)

    def silence_accepts(self, served: ServedCard) -> bool:
        return served.sent_at + ANSWER_WINDOW <= self.end

    def with_seat(self, seat: Seat) -> "Table":
        if self.find_seat(seat.id) is None:
            return replace(self, seats=(*self.seats, seat))
        return replace(self, seats=tuple(seat if s.id == seat.id else s for s in self.seats))

    def hosted_by(self, player: str, now: datetime) -> "Table":
        return replace(self.seen(player, now), host=player)

    def seen(self, player: str, now: datetime) -> "Table":
        in_lobby = self.status is Status.LOBBY
        return self.with_seat(replace(self.seat(player), seen_at=now)) if in_lobby else self

    def with_guest(self, player: str, **changes: Any) -> "Table":
        """Change the player's knock or invitation, if they have one."""

        def changed(guests: tuple[Guest, ...]) -> tuple[Guest, ...]:
            return tuple(replace(g, **changes) if g.id == player else g for g in guests)

        return replace(self, knocks=changed(self.knocks), invited=changed(self.invited))

    def without_guest(self, player: str) -> "Table":
        knocks = tuple(guest for guest in self.knocks if guest.id != player)
        invited = tuple(guest for guest in self.invited if guest.id != player)
        return replace(self, knocks=knocks, invited=invited)

    def with_card(self, served: ServedCard) -> "Table":
        cards = tuple(served if old.card.id == served.card.id else old for old in self.cards)
        return replace(self, cards=cards)

    def with_moment(self, kind: str, at: datetime, player: str | None = None) -> "Table":
        """The story begins at the deal, and keeps its latest moments."""
        if self.started_at is None:
            return self
        moment = Moment(kind, at, self.moments[-1].number + 1 if self.moments else 1, player)
        return replace(self, moments=(*self.moments, moment)[-MOST_MOMENTS:])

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
