"""A table as stored, in format 1. Rows are lists, and served cards name seats by position,
because every write is billed for the whole item."""

from datetime import datetime
from typing import Any

from dealt_core import clock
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

# Stored as positions, so this order is part of the format.
_LEVELS = (Intensity.SUAVE, Intensity.PICANTE, Intensity.INTENSO, Intensity.INFERNAL)


def pack(table: Table) -> dict[str, Any]:
    position = {seat.id: number for number, seat in enumerate(table.seats)}
    summary = table.summary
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
                _pack_card(served.card),
                served.state,
                [position[player] for player in (served.served_by, served.sender, served.target)],
                clock.epoch(served.sent_at),
                int(served.reminded),
            ]
            for served in table.cards
        ],
        "discards": [_pack_card(card) for card in table.discards],
        "summary": summary
        and [
            summary.most_served,
            summary.most_done,
            summary.most_refused,
            summary.unfinished,
            summary.unanswered,
        ],
        "rematch": table.rematch,
    }


def unpack(table_id: str, version: int, state: dict[str, Any]) -> Table:
    seats = tuple(_unpack_seat(row) for row in state["seats"])
    changed_at, started_at, ends_at = state["times"]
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
        cards=tuple(
            ServedCard(
                _unpack_card(card),
                CardState(card_state),
                served_by=seats[served_by].id,
                sender=seats[sender].id,
                target=seats[target].id,
                sent_at=clock.from_epoch(sent_at),
                reminded=bool(reminded),
            )
            for card, card_state, (served_by, sender, target), sent_at, reminded in state["cards"]
        ),
        discards=tuple(_unpack_card(row) for row in state["discards"]),
        summary=state["summary"] and Summary(*(tuple(ids) for ids in state["summary"])),
        rematch=state["rematch"],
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
