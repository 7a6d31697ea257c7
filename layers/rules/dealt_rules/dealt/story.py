"""A table's story (D37), read off its cards and its moments. Notes are kept apart from it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from dealt_rules.dealt.cards import CardState, ServedCard
from dealt_rules.dealt.events import NoticeKind, Outcome
from dealt_rules.dealt.limits import readable_card
from dealt_rules.dealt.state import ANSWER_WINDOW, Moment, Status, Table
from dealt_rules.illegal import IllegalMove, Reason

NOTE = "note"

_FIRST, _LAST = 0, 0xFFF  # within one second: before every card, or after
_MOMENTS = (
    NoticeKind.STARTED,
    NoticeKind.JOINED,
    NoticeKind.LEFT,
    NoticeKind.ENDED,
    NoticeKind.EXTENDED,
)


@dataclass(frozen=True, slots=True)
class StoryEntry:
    id: str
    kind: str
    at: datetime
    actor: str | None = None
    target: str | None = None
    card: str | None = None
    text: str | None = None
    emoji: str | None = None


def entries(table: Table) -> list[StoryEntry]:
    """The newest first."""
    told = list(_moments(table))
    for lane, served in enumerate(table.cards, 1):
        told += [
            StoryEntry(_id(at, lane, step), kind, at, actor, target, served.card.id)
            for step, (kind, at, actor, target) in enumerate(_steps(served))
        ]
    return sorted(told, key=lambda entry: entry.id, reverse=True)


def talk(table: Table, *, by: str, card_id: str, now: datetime) -> tuple[Outcome, str]:
    """The table with one more note on a card, and an id that puts the note in its place (D36)."""
    readable_card(table, by=by, card_id=card_id)
    served = table.served(card_id)
    if served is None:
        raise IllegalMove(Reason.NOT_FOUND)
    require_open_to_notes(table)
    outcome, step = retold(table), len(list(_steps(served))) - 1
    return outcome, _id(now, table.cards.index(served) + 1, step, outcome.table.talk)


def require_open_to_notes(table: Table) -> None:
    if table.started_at is None:
        raise IllegalMove(Reason.TABLE_NOT_STARTED)
    if table.closed:
        raise IllegalMove(Reason.UNAVAILABLE)


def retold(table: Table) -> Outcome:
    """A note has come or gone, and whoever has the table open must look again."""
    return Outcome(replace(table, talk=table.talk + 1))


def time_of(entry_id: str) -> datetime:
    return datetime.fromtimestamp(int(entry_id[:9], 16), UTC)


def _id(at: datetime, lane: int, step: int, number: int = 0) -> str:
    return f"{int(at.timestamp()):09x}{lane:03x}{step:x}{number:07x}"


def _moments(table: Table) -> Iterator[StoryEntry]:
    if table.started_at is None:
        return
    moments = [Moment(NoticeKind.STARTED, table.started_at, 0), *table.moments]
    if table.status is Status.ENDED and all(m.kind != NoticeKind.ENDED for m in moments):
        moments.append(Moment(NoticeKind.ENDED, table.end, 0))
    for moment in moments:
        if moment.kind in _MOMENTS:
            lane = _FIRST if moment.kind in (NoticeKind.STARTED, NoticeKind.JOINED) else _LAST
            entry_id = _id(moment.at, lane, 0, moment.number)
            yield StoryEntry(entry_id, str(moment.kind), moment.at, moment.player)


def _steps(served: ServedCard) -> Iterator[tuple[str, datetime, str | None, str]]:
    """A card that was stored before times were kept has them all at its last sending."""
    sender, target = served.served_by, served.first_target
    turned = served.sender != sender and not served.sent_before
    for turn, at in enumerate([*served.sent_before, *[served.sent_at] * (1 + turned)]):
        yield "countered" if turn else "served", at, sender, target
        sender, target = target, sender

    state, who = served.state, (served.target, served.sender)
    answered_at = served.answered_at or served.sent_at
    if served.closed_at or state in (CardState.PENDING, CardState.DONE):
        silent = answered_at == served.sent_at + ANSWER_WINDOW
        yield "auto_accepted" if silent else "accepted", answered_at, *who
    if not served.open:
        kind = "fulfilled" if state is CardState.DONE else state.value
        yield kind, served.closed_at or answered_at, *who
