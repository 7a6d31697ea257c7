"""A table as stored, in format 2. Every write is billed for the whole item, and most of the item
is cards, so each card is one short word. All else follows from the dataclasses, through `Rows`.

A card in a hand is `id.dare`. A served card adds `.` and one digit each for its state, who served
it, its sender, its target and its flags. Then come when it was sent and, counting from then,
when it was answered and closed, each after a `.`.
"""

from datetime import datetime, timedelta
from string import ascii_letters, digits
from typing import Any

from dealt_core import clock
from dealt_core.games.tables.rows import Rows, named_in
from dealt_rules.dealt.cards import Card, CardState, Dare, Intensity, ServedCard
from dealt_rules.dealt.state import Seat, Summary, Table

# Stored as positions, so these orders are part of the format.
_LEVELS = (Intensity.SUAVE, Intensity.PICANTE, Intensity.INTENSO, Intensity.INFERNAL)
_STATES = (
    CardState.WAITING,
    CardState.PENDING,
    CardState.DONE,
    CardState.SHIELDED,
    CardState.REFUSED,
    CardState.VETOED,
    CardState.EXPIRED,
)
_SEAT = ("id", "name", "limit", "sat", "seated", "removed", "dealt", "hand", "counters", "shields")
_SERVED = ("card", "state", "served_by", "sender", "target", "sent_at")
_SERVED_LATER = (
    "reminded",
    "reminded_pending",
    "done_by_sender",
    "undone",
    "answered_at",
    "closed_at",
)
_LEADERS, _LEFT_OVER = ("most_served", "most_done", "most_refused"), ("unfinished", "unanswered")
_DIGITS = digits + ascii_letters


def pack(table: Table) -> dict[str, Any]:
    origin = table.started_at or table.changed_at
    rows = _TableRows(origin, [s.id for s in table.seats], [c.card.id for c in table.cards])
    return {"origin": clock.epoch(origin), **rows.write_named(table, but=("id", "version"))}


def unpack(table_id: str, version: int, state: dict[str, Any]) -> Table:
    seats = [row[0] for row in state["seats"]]
    cards = [_split(row)[0][0] for row in state.get("cards", ())]
    rows = _TableRows(clock.from_epoch(state["origin"]), seats, cards)
    return Table(**rows.read_named(Table, state | {"id": table_id, "version": version}))


def upgrade(state: dict[str, Any]) -> dict[str, Any]:
    """A state of format 1, in format 2."""
    changed_at, started_at, ends_at, *_ = state["times"]
    origin = started_at or changed_at

    def seat(row: list[Any]) -> list[Any]:
        return [*row[:4], *row[4][:3], [_card_word(*card[:3]) for card in row[5]], *row[6:8]]

    optional = {
        "status": state["status"],
        "deck_version": state["deck"][1],
        "knocks": [row[:3] for row in state["knocks"]],
        "cards": [
            _served_word(_card_word(*row[:3]), [*row[3:7], row[8]], row[7])
            for row in state["cards"]
        ],
        "discards": [_card_word(*row[:3]) for row in state["discards"]],
        "started_at": started_at and 0,
        "ends_at": ends_at and ends_at - origin,
        "summary": state["summary"] and state["summary"][:5],
        "rematch": state["rematch"],
    }
    return {
        "origin": origin,
        "name": state["name"],
        "deck": state["deck"][0],
        "term": state["term"],
        "host": state["host"],
        "invite": state["invite"][:2],
        "seats": [seat(row) for row in state["seats"]],
        "changed_at": changed_at - origin,
        **{name: value for name, value in optional.items() if value not in (None, [], "lobby")},
    }


class _TableRows(Rows):
    """Within cards and the summary, players and served cards are named by their positions."""

    def __init__(self, origin: datetime, seats: list[str], cards: list[str]) -> None:
        super().__init__(origin)
        self._named = dict.fromkeys(_LEADERS, seats) | dict.fromkeys(_LEFT_OVER, cards)
        self._seats = seats

    def in_order(self, kind: type) -> tuple[str, ...]:
        return _SEAT if kind is Seat else super().in_order(kind)

    def write(self, value: Any) -> Any:
        match value:
            case Card():
                return _joined(*self._write_card(value))
            case ServedCard():
                return self._write_served(value)
            case Summary():
                row = [
                    [ids.index(one) for one in getattr(value, name)]
                    for name, ids in self._named.items()
                ]
                return [*row, *super().write(value)[len(row) :]]
        return super().write(value)

    def read(self, kind: Any, stored: Any) -> Any:
        if kind is Card:
            return self._read_card(*_split(stored))
        if kind is ServedCard:
            return self._read_served(*_split(stored))
        if kind is Summary:
            lists = zip(self._named.values(), stored, strict=False)
            row = [[ids[at] for at in positions] for ids, positions in lists]
            stored = [*row, *stored[len(row) :]]
        return super().read(kind, stored)

    def _write_card(self, card: Card) -> tuple[str, dict[str, Any]]:
        named = self.write_named(card, but=("id", "dare"))
        if of_dare := self.write_named(card.dare, but=("id", "intensity")):
            named["dare"] = of_dare
        return _card_word(card.id, card.dare.id, _LEVELS.index(card.dare.intensity)), named

    def _read_card(self, parts: list[str], named: dict[str, Any]) -> Card:
        dare_id, level = divmod(_number(parts[1]), len(_LEVELS))
        dare = Dare(dare_id, _LEVELS[level], **self.read_named(Dare, named.pop("dare", {})))
        return Card(parts[0], dare, **self.read_named(Card, named))

    def _write_served(self, served: ServedCard) -> Any:
        card, of_card = self._write_card(served.card)
        players = map(self._seats.index, (served.served_by, served.sender, served.target))
        marks = [
            _STATES.index(served.state),
            *players,
            served.reminded
            + 2 * served.reminded_pending
            + 4 * served.done_by_sender
            + 8 * served.undone,
        ]
        later = (
            _digits(self.write(at) - self.write(served.sent_at)) if at else ""
            for at in (served.answered_at, served.closed_at)
        )
        word = ".".join((_served_word(card, marks, self.write(served.sent_at)), *later))
        named = self.write_named(served, but=_SERVED + _SERVED_LATER)
        return _joined(word.rstrip("."), named | ({"card": of_card} if of_card else {}))

    def _read_served(self, parts: list[str], named: dict[str, Any]) -> ServedCard:
        state, served_by, sender, target, flags = map(_number, parts[2][:5])
        sent_at = self.read(datetime, _number(parts[3]))
        answered_at, closed_at = (
            sent_at + timedelta(seconds=_number(part)) if part else None
            for part in [*parts[4:], "", ""][:2]
        )
        return ServedCard(
            self._read_card(parts, dict(named.pop("card", {}))),
            _STATES[state],
            served_by=self._seats[served_by],
            sender=self._seats[sender],
            target=self._seats[target],
            sent_at=sent_at,
            reminded=bool(flags & 1),
            reminded_pending=bool(flags & 2),
            done_by_sender=bool(flags & 4),
            undone=bool(flags & 8),
            answered_at=answered_at,
            closed_at=closed_at,
            **self.read_named(ServedCard, named),
        )


def _card_word(card: str, dare: int, level: int) -> str:
    return f"{card}.{_digits(dare * len(_LEVELS) + level)}"


def _served_word(card: str, marks: list[int], sent_after: int) -> str:
    return f"{card}.{''.join(_DIGITS[mark] for mark in marks)}.{_digits(sent_after)}"


def _joined(word: str, named: dict[str, Any]) -> Any:
    return [word, named] if named else word


def _split(row: Any) -> tuple[list[str], dict[str, Any]]:
    word, *tail = [row] if isinstance(row, str) else row
    return word.split("."), dict(named_in(tail))


def _digits(number: int) -> str:
    assert number >= 0
    rest, last = divmod(number, len(_DIGITS))
    return (_digits(rest) if rest else "") + _DIGITS[last]


def _number(written: str) -> int:
    number = 0
    for digit in written:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number
