"""What a player remembers of one deck, so that new hands are new (D33, D34)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from dealt_rules.dealt.cards import Deck
from dealt_rules.dealt.state import Seat, Status, Table

MOST_MET = 2000  # the whole of the largest deck
MOST_VETOED = 500
TABLE_MARK = 6


@dataclass(frozen=True, slots=True)
class Meeting:
    """The dares met at one table, by their identities."""

    table: str  # the end of its id, which is enough to tell it from the others
    at: datetime
    dares: tuple[int, ...]
    over: bool = False


@dataclass(frozen=True, slots=True)
class Memory:
    meetings: tuple[Meeting, ...] = ()  # the latest first
    vetoed: tuple[int, ...] = ()  # the latest last


def remember(memory: Memory, table: Table, *, player: str, deck: Deck) -> Memory:
    """Bring a memory up to date with one table. Doing it twice changes nothing."""
    seat = table.find_seat(player)
    if seat is None or not seat.dealt or table.started_at is None or table.practice:
        return memory
    identities = {dare.id: dare.identity for dare in deck.dares}

    def known(dares: Iterable[int]) -> list[int]:
        return sorted({identities[dare] for dare in dares if dare in identities})

    over = table.status is Status.ENDED
    # Until the end, any card at the table may yet be served.
    met = _seen(table, seat) if over else [card.dare.id for card in table.all_cards()]
    meeting = Meeting(table.id[-TABLE_MARK:], table.started_at, tuple(known(met)), over)
    others = (other for other in memory.meetings if other.table != meeting.table)
    vetoed = tuple(dict.fromkeys((*memory.vetoed, *known(seat.vetoed))))
    return Memory(_bounded([meeting, *others]), vetoed[-MOST_VETOED:])


def last_met(memories: Iterable[Memory]) -> dict[int, datetime]:
    """When any of these players last met each dare."""
    meetings = sorted((m for memory in memories for m in memory.meetings), key=lambda m: m.at)
    return {dare: meeting.at for meeting in meetings for dare in meeting.dares}


def _seen(table: Table, seat: Seat) -> list[int]:
    read = (
        served.card
        for served in table.cards
        if seat.allows(served.card.dare) or seat.id in (served.sender, served.target)
    )
    return [*(card.dare.id for card in (*seat.hand, *read)), *seat.lost, *seat.vetoed]


def _bounded(meetings: list[Meeting]) -> tuple[Meeting, ...]:
    kept: list[Meeting] = []
    met_since: set[int] = set()
    room = MOST_MET
    for meeting in sorted(meetings, key=lambda m: (m.at, m.table), reverse=True):
        if dares := tuple(dare for dare in meeting.dares if dare not in met_since)[:room]:
            kept.append(replace(meeting, dares=dares))
            room -= len(dares)
        if meeting.over:
            met_since.update(dares)
    return tuple(kept)
