"""What time does to a table (D4, D5, D15, D26, D27).

Every read and write settles first, so a timer only makes somebody look.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.scoreboard import summarise
from dealt_rules.dealt.state import CardState, ServedCard, Status, Table

AFTERWARDS = timedelta(days=7)  # to reopen, or to ask for the rematch
LOBBY_KEPT = timedelta(days=30)
ENDED_KEPT = timedelta(days=90)


def settle(table: Table, now: datetime) -> Outcome:
    """Apply whatever is overdue, in the order in which it fell due."""
    outcome = Outcome(table)
    while (due := next_deadline(outcome.table)) is not None and due <= now:
        outcome = outcome.then(_fall_due(outcome.table, due))
    return outcome


def next_deadline(table: Table) -> datetime | None:
    if table.status is not Status.RUNNING:
        return None
    return min([table.end, *(_deadline(table, served) for served in _waiting(table))])


def worth_telling(outcome: Outcome) -> tuple[Event, ...]:
    """The events, less any reminder that came so late that its card no longer waits for it."""
    waits = {(served.card.id, (served.target,)) for served in _waiting(outcome.table)}
    return tuple(
        event
        for event in outcome.events
        if event.to and (event.kind is not NoticeKind.REMINDER or (event.card, event.to) in waits)
    )


def end(table: Table, *, at: datetime) -> Outcome:
    ended = replace(table, status=Status.ENDED, ends_at=at, summary=summarise(table), knocks=())
    for served in _waiting(table):
        ended = ended.with_card(replace(served, state=CardState.EXPIRED))
    events = [Event(NoticeKind.ENDED, at, ended.everyone, ended=ended)]
    if table.knocks:
        events.append(Event(NoticeKind.DECLINED, at, tuple(knock.id for knock in table.knocks)))
    return Outcome(ended, tuple(events))


def kept_until(table: Table) -> datetime:
    if table.status is Status.LOBBY:
        return table.changed_at + LOBBY_KEPT
    return table.end + ENDED_KEPT


def code_kept_until(table: Table) -> datetime | None:
    """The last moment at which the table could still reopen, or None if it no longer can (D5)."""
    if table.rematch or not table.seated:
        return None
    return kept_until(table) if table.status is Status.LOBBY else table.end + AFTERWARDS


def _waiting(table: Table) -> list[ServedCard]:
    return [served for served in table.cards if served.state is CardState.WAITING]


def _deadline(table: Table, served: ServedCard) -> datetime:
    answer_by = table.answer_by(served)
    if served.reminded:
        return answer_by
    wait = int((answer_by - served.sent_at).total_seconds())
    return served.sent_at + timedelta(seconds=-(-wait * 4 // 5))


def _fall_due(table: Table, at: datetime) -> Outcome:
    # Cards go first: one whose 24 hours end with the table is accepted (D27).
    for served in _waiting(table):
        if _deadline(table, served) != at:
            continue
        card, sender, target = served.card.id, served.sender, served.target
        if not served.reminded:
            reminder = Event(NoticeKind.REMINDER, at, (target,), actor=sender, card=card)
            return Outcome(table.with_card(replace(served, reminded=True)), (reminder,))
        if table.silence_accepts(served):
            event = Event(NoticeKind.AUTO_ACCEPTED, at, (sender, target), actor=target, card=card)
            return Outcome(table.with_card(replace(served, state=CardState.PENDING)), (event,))
    return end(table, at=at)
