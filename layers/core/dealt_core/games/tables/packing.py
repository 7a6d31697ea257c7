"""A table as stored, in format 1. Rows are lists, and seats, states and served cards are named
by position, because every write is billed for the whole item."""

from datetime import datetime
from typing import Any

from dealt_core.platform import clock
from dealt_rules.dealt.state import (
    Card,
    CardState,
    Dare,
    Guest,
    Intensity,
    Invite,
    Seat,
    ServedCard,
    Status,
    Summary,
    Table,
    Term,
)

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


def pack(table: Table) -> dict[str, Any]:
    position = {seat.id: number for number, seat in enumerate(table.seats)}
    started_at = _epoch(table.started_at) or 0
    return {
        "name": table.name,
        "deck": [table.deck, table.deck_version],
        "term": table.term,
        "status": table.status,
        "host": table.host,
        "invite": [table.invite.code, table.invite.secret],
        "times": [_epoch(at) for at in (table.changed_at, table.started_at, table.ends_at)],
        "seats": [_pack_seat(seat) for seat in table.seats],
        "knocks": [[knock.id, knock.name, knock.limit] for knock in table.knocks],
        "cards": [
            [
                *_pack_card(served.card),
                _STATES.index(served.state),
                *(position[player] for player in (served.served_by, served.sender, served.target)),
                clock.epoch(served.sent_at) - started_at,
                int(served.reminded),
            ]
            for served in table.cards
        ],
        "discards": [_pack_card(card) for card in table.discards],
        "summary": table.summary and _pack_summary(table.summary, table),
        "rematch": table.rematch,
    }


def unpack(table_id: str, version: int, state: dict[str, Any]) -> Table:
    seats = tuple(_unpack_seat(row) for row in state["seats"])
    changed_at, started_at, ends_at = state["times"]
    cards = tuple(
        ServedCard(
            _unpack_card(card),
            _STATES[card_state],
            served_by=seats[served_by].id,
            sender=seats[sender].id,
            target=seats[target].id,
            sent_at=clock.from_epoch(started_at + sent_after),
            reminded=bool(reminded),
        )
        for *card, card_state, served_by, sender, target, sent_after, reminded in state["cards"]
    )
    return Table(
        id=table_id,
        version=version,
        name=state["name"],
        deck=state["deck"][0],
        deck_version=state["deck"][1],
        term=Term(state["term"]),
        status=Status(state["status"]),
        host=state["host"],
        invite=Invite(*state["invite"]),
        changed_at=clock.from_epoch(changed_at),
        started_at=_moment(started_at),
        ends_at=_moment(ends_at),
        seats=seats,
        knocks=tuple(Guest(id_, name, Intensity(limit)) for id_, name, limit in state["knocks"]),
        cards=cards,
        discards=tuple(_unpack_card(row) for row in state["discards"]),
        summary=state["summary"] and _unpack_summary(state["summary"], seats, cards),
        rematch=state["rematch"],
    )


def _pack_summary(summary: Summary, table: Table) -> list[list[int]]:
    seats, cards = [seat.id for seat in table.seats], [served.card.id for served in table.cards]
    leaders = (summary.most_served, summary.most_done, summary.most_refused)
    return [
        *([seats.index(player) for player in players] for players in leaders),
        *([cards.index(card) for card in ids] for ids in (summary.unfinished, summary.unanswered)),
    ]


def _unpack_summary(
    rows: list[list[int]], seats: tuple[Seat, ...], cards: tuple[ServedCard, ...]
) -> Summary:
    return Summary(
        *(tuple(seats[at].id for at in row) for row in rows[:3]),
        *(tuple(cards[at].card.id for at in row) for row in rows[3:]),
    )


def _pack_seat(seat: Seat) -> list[Any]:
    flags = [int(flag) for flag in (seat.seated, seat.removed, seat.dealt)]
    hand = [_pack_card(card) for card in seat.hand]
    return [seat.id, seat.name, seat.limit, seat.sat, flags, hand, seat.counters, seat.shields]


def _unpack_seat(row: list[Any]) -> Seat:
    player, name, limit, sat, (seated, removed, dealt), hand, counters, shields = row
    return Seat(
        id=player,
        name=name,
        limit=Intensity(limit),
        sat=sat,
        seated=bool(seated),
        removed=bool(removed),
        dealt=bool(dealt),
        hand=tuple(_unpack_card(card) for card in hand),
        counters=counters,
        shields=shields,
    )


def _pack_card(card: Card) -> list[Any]:
    return [card.id, card.dare.id, _LEVELS.index(card.dare.intensity)]


def _unpack_card(row: list[Any]) -> Card:
    return Card(row[0], Dare(row[1], _LEVELS[row[2]]))


def _epoch(moment: datetime | None) -> int | None:
    return None if moment is None else clock.epoch(moment)


def _moment(epoch: int | None) -> datetime | None:
    return None if epoch is None else clock.from_epoch(epoch)
