"""What time does to a table (D4, D5, D15, D26, D27, D39, D40).

Every read and write settles first, so a timer only makes somebody look.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from dealt_rules.dealt import bot
from dealt_rules.dealt.cards import CardState, ServedCard
from dealt_rules.dealt.events import Due, Event, NoticeKind, Outcome
from dealt_rules.dealt.scoreboard import summarise
from dealt_rules.dealt.state import Status, Table

AFTERWARDS = timedelta(days=7)  # to reopen, or to ask for the rematch
LOBBY_KEPT = timedelta(days=30)
ENDED_KEPT = timedelta(days=90)
PENDING_REMINDED_AFTER = (timedelta(hours=1), timedelta(days=3))  # at the soonest and the latest


def settle(table: Table, now: datetime) -> Outcome:
    """Apply whatever is overdue, in the order in which it fell due."""
    outcome = Outcome(table)
    while (due := _next(outcome.table)) is not None and due.at <= now:
        outcome = outcome.then(due.happen())
    return outcome


def next_deadline(table: Table) -> datetime | None:
    due = _next(table)
    return due.at if due else None


def with_alarm(table: Table, now: datetime) -> Table:
    """An alarm that is still to ring, and soon enough, is kept: setting one costs a timer."""
    due = next_deadline(table)
    serves = due and table.alarm and now < table.alarm <= due
    return table if serves else replace(table, alarm=due)


def worth_telling(outcome: Outcome) -> tuple[Event, ...]:
    """The events, less any reminder that came so late that it is no longer true."""
    table = outcome.table
    ended = any(event.kind is NoticeKind.ENDED for event in outcome.events)

    def still_true(event: Event) -> bool:
        if event.kind is NoticeKind.LAST_CALL:
            return not ended
        if event.kind not in (NoticeKind.REMINDER, NoticeKind.PENDING):
            return True
        served = table.served(event.card or "")
        assert served is not None
        if event.kind is NoticeKind.PENDING:
            return served.state is CardState.PENDING and not ended
        return served.state is CardState.WAITING and event.to == (served.target,)

    return () if table.practice else tuple(e for e in outcome.events if e.to and still_true(e))


def end(table: Table, *, at: datetime) -> Outcome:
    ended = replace(
        table.with_moment(NoticeKind.ENDED, at),
        status=Status.ENDED,
        ends_at=at,
        summary=summarise(table),
        knocks=(),
        invited=(),
    )
    for served in table.cards:
        if served.state is CardState.WAITING:
            ended = ended.with_card(served.became(CardState.EXPIRED, at))
    # Or a host could reopen it every day, to reach somebody who has blocked them (D25).
    to = tuple(p for p in ended.everyone if not (table.reopened and p in table.untold))
    events = [Event(NoticeKind.ENDED, at, to, ended=ended)]
    if table.knocks:
        events.append(Event(NoticeKind.DECLINED, at, tuple(knock.id for knock in table.knocks)))
    return Outcome(ended, tuple(events))


def kept_until(table: Table) -> datetime:
    if table.status is Status.LOBBY:
        return table.changed_at + LOBBY_KEPT
    return table.end + ENDED_KEPT


def code_kept_until(table: Table) -> datetime | None:
    """The last moment at which the table could still reopen, or None if it no longer can (D5)."""
    if table.rematch or table.practice or table.closed or not table.seated:
        return None
    return kept_until(table) if table.status is Status.LOBBY else table.end + AFTERWARDS


def _next(table: Table) -> Due | None:
    if table.status is not Status.RUNNING:
        return None
    # Of equals the first is taken, so a card whose 24 hours end with the table is accepted (D27).
    end_due = Due(table.end, partial(end, table, at=table.end))
    return min([*_on_the_way(table), end_due], key=lambda due: due.at)


def _on_the_way(table: Table) -> Iterator[Due]:
    for served in table.cards:
        if served.state is CardState.WAITING:
            yield from _while_waiting(table, served)
        elif served.state is CardState.PENDING and not served.reminded_pending:
            yield from _while_pending(table, served)
    if table.practice:
        yield from bot.moves(table)
    elif not table.last_called:
        at = table.end - table.term.last_call
        yield Due(at, partial(_last_call, table, at))


def _while_waiting(table: Table, served: ServedCard) -> Iterator[Due]:
    answer_by = table.answer_by(served)
    if not served.reminded:
        wait = int((answer_by - served.sent_at).total_seconds())
        at = served.sent_at + timedelta(seconds=-(-wait * 4 // 5))
        yield Due(
            at, lambda: _remind(table, replace(served, reminded=True), at, NoticeKind.REMINDER)
        )
    elif table.silence_accepts(served):
        yield Due(answer_by, partial(_accept_silence, table, served, answer_by))


def _while_pending(table: Table, served: ServedCard) -> Iterator[Due]:
    soonest, latest = PENDING_REMINDED_AFTER
    left = int((table.end - served.changed_at).total_seconds())
    wait = min(timedelta(seconds=left * 2 // 3), latest)
    if wait >= soonest:
        at = served.changed_at + wait
        yield Due(
            at,
            lambda: _remind(table, replace(served, reminded_pending=True), at, NoticeKind.PENDING),
        )


def _remind(table: Table, served: ServedCard, at: datetime, kind: NoticeKind) -> Outcome:
    to, card = (served.target,), served.card.id
    event = Event(kind, at, to, actor=served.sender, card=card)
    return Outcome(table.with_card(served), (event,))


def _accept_silence(table: Table, served: ServedCard, at: datetime) -> Outcome:
    to = (served.sender, served.target)
    event = Event(NoticeKind.AUTO_ACCEPTED, at, to, actor=served.target, card=served.card.id)
    return Outcome(table.with_card(served.became(CardState.PENDING, at)), (event,))


def _last_call(table: Table, at: datetime) -> Outcome:
    owing = {served.target for served in table.cards if served.open}
    to = tuple(
        seat.id
        for seat in table.seated
        if (seat.hand or seat.id in owing) and seat.id not in table.untold
    )
    event = Event(NoticeKind.LAST_CALL, at, to)
    return Outcome(replace(table, last_called=True), (event,))
