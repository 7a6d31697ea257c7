"""A table of Dealt as the oracle sees it: plain data, and what time does to it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime
from math import ceil
from typing import NamedTuple

from dealt_infra.simulation.loop import DAY, HOUR
from dealt_rules.dealt.state import Table

LEVELS = ("suave", "picante", "intenso", "infernal")
LASTS = {"night": 12 * HOUR, "weekend": 60 * HOUR, "fortnight": 14 * DAY, "month": 30 * DAY}
HAND_SIZES = {"night": 5, "weekend": 8, "fortnight": 12, "month": 15}
OPEN = ("waiting", "pending")


class Seat(NamedTuple):
    limit: int
    hand: frozenset[str] | None = None  # None until it is dealt
    counters: int = 0
    shields: int = 0
    removed: bool = False


class Served(NamedTuple):
    state: str
    served_by: str
    sender: str
    target: str
    sent_at: int
    reminded: bool = False


class Dare(NamedTuple):
    id: int
    level: int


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
                )
                for seat in table.seats
            },
            status=table.status,
            started_at=_epoch(table.started_at),
            ends_at=_epoch(table.ends_at),
            knocks={knock.id: LEVELS.index(knock.limit) for knock in table.knocks},
            cards={
                c.card.id: Served(
                    c.state.value, c.served_by, c.sender, c.target, _epoch(c.sent_at), c.reminded
                )
                for c in table.cards
            },
            binned=frozenset(card.id for card in table.discards),
            summary=tuple(map(frozenset, (*(lists or ()), *(left or ())))),
            rematch=table.rematch,
            dares={
                c.id: Dare(c.dare.id, LEVELS.index(c.dare.intensity)) for c in table.all_cards()
            },
        )

    def at(self, now: int) -> "Game":
        """A copy, with all that falls due by `now` done (D15, D26, D27)."""
        game = replace(
            self,
            seated=list(self.seated),
            seats=dict(self.seats),
            knocks=dict(self.knocks),
            cards=dict(self.cards),
            told=[],
            ends=[],
        )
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
            self.mark(card, "expired")
        self.tell(self.seated, "ended", at)
        self.tell(list(self.knocks), "declined", at)
        self.ends.append(sorted(s for p, s in scores.items() if self.seats[p].hand is not None))
        self.status, self.ends_at, self.knocks = "ended", at, {}

    def score(self, player: str) -> tuple[int, ...]:
        mine = Counter(served.state for served in self.cards.values() if served.target == player)
        served = sum(served.served_by == player for served in self.cards.values())
        return served, mine["done"], mine["refused"]

    def cards_that_are(self, *states: str) -> list[str]:
        return [card for card, served in self.cards.items() if served.state in states]

    def mark(self, card: str, state: str) -> None:
        self.cards[card] = self.cards[card]._replace(state=state)

    def tell(self, players: list[str], kind: str, at: int, card: str | None = None) -> None:
        self.told += [Told(player, kind, card, at) for player in players]

    def notices(self) -> list[Told]:
        """Nobody is reminded of a card that has stopped waiting for them."""
        waits = {(self.cards[card].target, card) for card in self.cards_that_are("waiting")}
        return [t for t in self.told if t.kind != "reminder" or (t.player, t.card) in waits]

    def _deadlines(self) -> list[tuple[int, str]]:
        deadlines = []
        for card in self.cards_that_are("waiting"):
            served = self.cards[card]
            wait = min(DAY, self.ends_at - served.sent_at)
            deadlines.append(
                (served.sent_at + (DAY if served.reminded else ceil(wait * 4 / 5)), card)
            )
        return deadlines

    def _fall_due(self, card: str, at: int) -> None:
        served = self.cards[card]
        if served.reminded:
            self.mark(card, "pending")
            self.tell([served.sender, served.target], "auto_accepted", at, card)
        else:
            self.cards[card] = served._replace(reminded=True)
            self.tell([served.target], "reminder", at, card)


def _epoch(moment: datetime | None) -> int:
    return int(moment.timestamp()) if moment else 0
