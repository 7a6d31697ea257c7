"""A table of Dealt as the oracle sees it: plain data, and what time does to it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from math import ceil
from typing import NamedTuple

from dealt_core.games.decks import builtin
from dealt_rules.dealt.state import Table
from tools.simulation.loop import DAY, HOUR

LEVELS = ("suave", "picante", "intenso", "infernal")
LASTS = {"night": 12 * HOUR, "weekend": 60 * HOUR, "fortnight": 14 * DAY, "month": 30 * DAY}
HAND_SIZES = {"night": 5, "weekend": 8, "fortnight": 12, "month": 15}
LAST_CALL = {"night": 2 * HOUR, "weekend": 6 * HOUR, "fortnight": DAY, "month": 2 * DAY}
OPEN = ("waiting", "pending")

_NO_CARD = "~"  # sorts after every card


def for_adults_whatever_is_said(version: int) -> bool:
    """In the players' own decks, every other version has too many drinks (D48)."""
    return version % 2 == 0


def about_a_drink(version: int, dare: int) -> bool:
    return dare % 3 == 0 if for_adults_whatever_is_said(version) else dare in (1, 6)


class Seat(NamedTuple):
    limit: int
    hand: frozenset[str] | None = None  # None until it is dealt
    counters: int = 0
    shields: int = 0
    removed: bool = False
    returns: int = 0


class Served(NamedTuple):
    state: str
    served_by: str
    sender: str
    target: str
    sent_at: int
    since: int  # when it took its present state
    reminded: bool = False
    reminded_pending: bool = False
    nudged_at: int = 0
    done_by_sender: bool = False
    undone: bool = False


class Dare(NamedTuple):
    id: int
    level: int
    adult: bool
    author: str = ""  # of one that was written in the lobby


class Told(NamedTuple):
    player: str
    kind: str
    card: str | None
    at: int


@dataclass
class Game:
    name: str
    deck: str
    term: str
    invite: tuple[str, str]
    host: str
    seated: list[str]  # the longest-seated first
    seats: dict[str, Seat]
    status: str = "lobby"
    started_at: int = 0
    ends_at: int = 0
    knocks: dict[str, int] = field(default_factory=dict)
    cards: dict[str, Served] = field(default_factory=dict)
    binned: frozenset[str] = frozenset()
    summary: tuple[frozenset[str], ...] = ()
    rematch: str | None = None
    sequel: str | None = None
    remote: bool = False
    practice: bool = False
    shared_invite: bool = False
    invited: frozenset[str] = frozenset()
    said_no: frozenset[str] = frozenset()
    declined: tuple[str, ...] = ()
    barred: frozenset[str] = frozenset()
    last_called: bool = False
    reopened: bool = False
    untold: frozenset[str] = frozenset()
    adults: frozenset[str] = frozenset()  # as their seats have it
    closed: bool = False
    notes: int = 0  # that have come or gone
    own_dares: bool = True
    undealt: frozenset[Dare] = frozenset()
    struck: frozenset[int] = frozenset()
    kept_apart: frozenset[tuple[str, str]] = frozenset()  # a player, and an author in a block
    namers: frozenset[str] = field(default=frozenset(), compare=False)  # who last renamed it
    seen: dict[str, int] = field(default_factory=dict, compare=False)  # in the lobby
    dares: dict[str, Dare] = field(default_factory=dict, compare=False, repr=False)
    # Since it was copied: the notices owed, and the scoreboard at each end.
    told: list[Told] = field(default_factory=list, compare=False, repr=False)
    ends: list[list[tuple[int, ...]]] = field(default_factory=list, compare=False, repr=False)

    @classmethod
    def of(cls, table: Table) -> "Game":
        """The product's type serves only to read what is stored."""
        summary = table.summary
        lists = summary and (summary.most_served, summary.most_done, summary.most_refused)
        left = summary and (summary.unfinished, summary.unanswered)
        own = table.deck not in builtin.CURRENT
        return cls(
            name=table.name,
            deck=table.deck,
            term=table.term,
            invite=(table.invite.code, table.invite.secret),
            host=table.host,
            seated=list(table.everyone),
            seats={
                seat.id: Seat(
                    LEVELS.index(seat.limit),
                    frozenset(card.id for card in seat.hand) if seat.dealt else None,
                    seat.counters,
                    seat.shields,
                    seat.removed,
                    seat.returns,
                )
                for seat in table.seats
            },
            status=table.status,
            started_at=_epoch(table.started_at),
            ends_at=_epoch(table.ends_at),
            knocks={knock.id: LEVELS.index(knock.limit) for knock in table.knocks},
            cards={
                c.card.id: Served(
                    *(c.state.value, c.served_by, c.sender, c.target),
                    sent_at=_epoch(c.sent_at),
                    since=_epoch(c.changed_at),
                    reminded=c.reminded,
                    reminded_pending=c.reminded_pending,
                    nudged_at=_epoch(c.nudged_at),
                    done_by_sender=c.done_by_sender,
                    undone=c.undone,
                )
                for c in table.cards
            },
            binned=frozenset(card.id for card in table.discards),
            summary=tuple(map(frozenset, (*(lists or ()), *(left or ())))),
            rematch=table.rematch,
            sequel=table.sequel,
            remote=table.remote,
            practice=table.practice,
            shared_invite=table.shared_invite,
            invited=frozenset(guest.id for guest in table.invited),
            said_no=frozenset(table.said_no),
            declined=table.declined,
            barred=frozenset(table.barred),
            last_called=table.last_called,
            reopened=table.reopened,
            untold=frozenset(table.untold),
            adults=frozenset(seat.id for seat in table.seats if seat.adult),
            closed=table.closed,
            notes=table.talk,
            own_dares=table.own_dares,
            undealt=frozenset(
                Dare(d.id, LEVELS.index(d.intensity), d.adult, d.author or "")
                for d in table.undealt
            ),
            struck=frozenset(table.struck),
            kept_apart=frozenset((s.id, author) for s in table.seats for author in s.kept_from),
            namers=frozenset(seat.id for seat in table.seats if seat.named_table),
            seen={seat.id: _epoch(seat.seen_at) for seat in table.seats},
            dares={
                card.id: Dare(
                    card.dare.id,
                    LEVELS.index(card.dare.intensity),
                    adult=card.dare.adult
                    if card.dare.author
                    else own and about_a_drink(table.deck_version or 0, card.dare.id),
                    author=card.dare.author or "",
                )
                for card in table.all_cards()
            },
        )

    def allows(self, player: str, dare: Dare) -> bool:
        """Only an adult can have a limit past the first (D21, D22, D46, D52)."""
        if (player, dare.author) in self.kept_apart:
            return False
        limit = self.seats[player].limit
        return dare.level <= limit and (not dare.adult or limit > 0 or player in self.adults)

    def at(self, now: int, withdrawn: Collection[int | None] = ()) -> "Game":
        """A copy, with all that falls due by `now` done (D15, D26, D27, D39, D40)."""
        game = replace(
            self,
            seated=list(self.seated),
            seats=dict(self.seats),
            knocks=dict(self.knocks),
            cards=dict(self.cards),
            told=[],
            ends=[],
        )
        if game.status == "running":
            game.withdraw(self.cards_of(withdrawn), min(now, game.ends_at))
        while game.status == "running":
            due, card = min(game._deadlines(), default=(now + 1, ""))
            if due <= min(now, game.ends_at):
                game._fall_due(card, due)
            elif game.ends_at <= now:
                game.end(game.ends_at)
            else:
                break
        return game

    def end(self, at: int) -> None:
        scores = {player: self.score(player) for player in self.seats}
        bests = [max(score[column] for score in scores.values()) for column in range(3)]
        self.summary = (
            *(
                frozenset(p for p, score in scores.items() if score[column] == best > 0)
                for column, best in enumerate(bests)
            ),
            frozenset(self.cards_that_are("pending")),
            frozenset(self.cards_that_are("waiting")),
        )
        for card in self.cards_that_are("waiting"):
            self.mark(card, "expired", at)
        self.tell([p for p in self.seated if not (self.reopened and p in self.untold)], "ended", at)
        self.tell(list(self.knocks), "declined", at)
        self.ends.append(sorted(s for p, s in scores.items() if self.seats[p].hand is not None))
        self.status, self.ends_at, self.knocks = "ended", at, {}
        self.invited = frozenset()

    def score(self, player: str) -> tuple[int, ...]:
        mine = Counter(served.state for served in self.cards.values() if served.target == player)
        served = sum(served.served_by == player for served in self.cards.values())
        return served, mine["done"], mine["refused"]

    def cards_of(self, withdrawn: Collection[int | None]) -> frozenset[str]:
        """None stands for every dare of the deck."""
        whole = None in withdrawn
        return frozenset(
            c for c, d in self.dares.items() if d.id in withdrawn or (whole and not d.author)
        )

    def written_by(self, author: str) -> set[Dare]:
        dares = (*self.undealt, *self.dares.values())
        return {dare for dare in dares if dare.author == author and dare.id not in self.struck}

    def cards_that_are(self, *states: str) -> list[str]:
        return [card for card, served in self.cards.items() if served.state in states]

    def mark(self, card: str, state: str, at: int) -> None:
        self.cards[card] = self.cards[card]._replace(state=state, since=at)

    def tell(self, players: list[str], kind: str, at: int, card: str | None = None) -> None:
        self.told += [Told(player, kind, card, at) for player in players]

    def notices(self) -> list[Told]:
        """Nobody is reminded of what is no longer so."""
        waits = {(self.cards[card].target, card) for card in self.cards_that_are("waiting")}

        def true(told: Told) -> bool:
            if told.kind == "pending":
                return not self.ends and told.card in self.cards_that_are("pending")
            if told.kind == "last_call":
                return not self.ends
            return told.kind != "reminder" or (told.player, told.card) in waits

        return list(filter(true, self.told))

    def withdraw(self, cards: frozenset[str], at: int) -> None:
        for player, seat in self.seats.items():
            if seat.hand:
                self.seats[player] = seat._replace(hand=seat.hand - cards)
                self.binned |= seat.hand & cards
        for card in cards.intersection(self.cards_that_are(*OPEN)):
            self.mark(card, "vetoed", max(at, self.cards[card].since))

    def _deadlines(self) -> list[tuple[int, str]]:
        deadlines = [] if self.last_called else [(self.ends_at - LAST_CALL[self.term], _NO_CARD)]
        for card in self.cards_that_are("waiting"):
            served = self.cards[card]
            wait = min(DAY, self.ends_at - served.sent_at)
            deadlines.append(
                (served.sent_at + (DAY if served.reminded else ceil(wait * 4 / 5)), card)
            )
        for card in self.cards_that_are("pending"):
            served = self.cards[card]
            wait = min(3 * DAY, (self.ends_at - served.since) * 2 // 3)
            if wait >= HOUR and not served.reminded_pending:
                deadlines.append((served.since + wait, card))
        return deadlines

    def _fall_due(self, card: str, at: int) -> None:
        if card == _NO_CARD:
            owing = [self.cards[card].target for card in self.cards_that_are(*OPEN)]
            busy = [p for p in self.seated if self.seats[p].hand or p in owing]
            self.tell([player for player in busy if player not in self.untold], "last_call", at)
            self.last_called = True
            return
        served = self.cards[card]
        if served.state == "pending":
            self.cards[card] = served._replace(reminded_pending=True)
            self.tell([served.target], "pending", at, card)
        elif served.reminded:
            self.mark(card, "pending", at)
            self.tell([served.sender, served.target], "auto_accepted", at, card)
        else:
            self.cards[card] = served._replace(reminded=True)
            self.tell([served.target], "reminder", at, card)


def _epoch(moment: datetime | None) -> int:
    return int(moment.timestamp()) if moment else 0
