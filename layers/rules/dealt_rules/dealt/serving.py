"""Serving a card, the four answers, and fulfilling (D12 to D21), and nudging (D38).

Checks run in the order that the API promises: who you are, the table's state, the card's
state, whose card it is, a block, limits, the lock.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from dealt_rules.dealt.cards import Card, CardState, ServedCard
from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.state import Seat, Table
from dealt_rules.illegal import IllegalMove, Reason

BETWEEN_NUDGES = timedelta(days=1)
UNDONE_WITHIN = timedelta(hours=1)


def serve(
    table: Table, *, by: str, card_id: str, to: str, avoids: Collection[str], now: datetime
) -> Outcome:
    card = require_servable(table, by=by, card_id=card_id, to=to, avoids=avoids)
    served = ServedCard(card, CardState.WAITING, served_by=by, sender=by, target=to, sent_at=now)
    table = replace(table.with_seat(table.seat(by).without(card)), cards=(*table.cards, served))
    return Outcome(table, (Event(NoticeKind.SERVED, now, (to,), actor=by, card=card.id),))


def require_servable(
    table: Table, *, by: str, card_id: str, to: str, avoids: Collection[str]
) -> Card:
    seat = table.seat(by)
    table.require_running()
    card = seat.held(card_id)
    if card is None:
        raise IllegalMove(Reason.CARD_NOT_IN_HAND)
    target = table.find_seat(to)
    if to == by or target is None or not target.seated:
        raise IllegalMove(Reason.INVALID, field="to")
    if to in avoids or card.dare.author in target.kept_from:
        raise IllegalMove(Reason.UNAVAILABLE)
    _require_within_limits(card, sender=seat, target=target)
    if any(c.sender == by and c.target == to and c.state is CardState.WAITING for c in table.cards):
        raise IllegalMove(Reason.AWAITING_ANSWER)
    return card


def accept(table: Table, *, by: str, card_id: str, now: datetime) -> Outcome:
    served = _waiting_for(table, by=by, card_id=card_id)
    return answered(table, served, CardState.PENDING, NoticeKind.ACCEPTED, now)


def counter(table: Table, *, by: str, card_id: str, now: datetime) -> Outcome:
    served = _waiting_for(table, by=by, card_id=card_id)
    seat = table.seat(by)
    if not seat.counters:
        raise IllegalMove(Reason.NO_COUNTER)
    _require_within_limits(served.card, sender=seat, target=table.seat(served.sender))
    returned = replace(served, sender=by, target=served.sender, sent_at=now, reminded=False)
    returned = replace(returned, sent_before=(*served.sent_before, served.sent_at))
    table = table.with_seat(replace(seat, counters=seat.counters - 1)).with_card(returned)
    event = Event(NoticeKind.COUNTERED, now, (returned.target,), actor=by, card=card_id)
    return Outcome(table, (event,))


def shield(table: Table, *, by: str, card_id: str, now: datetime) -> Outcome:
    served = _waiting_for(table, by=by, card_id=card_id)
    seat = table.seat(by)
    if not seat.shields:
        raise IllegalMove(Reason.NO_SHIELD)
    table = table.with_seat(replace(seat, shields=seat.shields - 1))
    return answered(table, served, CardState.SHIELDED, NoticeKind.SHIELDED, now)


def refuse(table: Table, *, by: str, card_id: str, now: datetime, rng: Random) -> Outcome:
    served = _waiting_for(table, by=by, card_id=card_id)
    seat, thief = table.seat(by), table.seat(served.sender)
    within_reach = [card for card in seat.hand if card.dare.author not in thief.kept_from]
    stolen = rng.choice(within_reach) if within_reach else None
    if stolen:
        table = table.with_seat(replace(seat.without(stolen), lost=(*seat.lost, stolen.dare.id)))
        table = table.with_seat(replace(thief, hand=(*thief.hand, stolen)))
    stolen_id = stolen.id if stolen else None
    return answered(table, served, CardState.REFUSED, NoticeKind.REFUSED, now, stolen=stolen_id)


def fulfil(table: Table, *, by: str, card_id: str, now: datetime) -> Outcome:
    served = served_card(table, by=by, card_id=card_id, if_in_hand=Reason.NOT_PENDING)
    if served.state not in (CardState.PENDING, CardState.DONE):
        raise IllegalMove(Reason.NOT_PENDING)
    if by not in (served.target, served.sender):
        raise IllegalMove(Reason.NOT_YOUR_CARD)
    if served.state is CardState.DONE:
        return Outcome(table)
    other = served.sender if by == served.target else served.target
    event = Event(NoticeKind.FULFILLED, now, _if_seated(table, other), actor=by, card=card_id)
    done = replace(served.became(CardState.DONE, now), done_by_sender=by == served.sender)
    return Outcome(table.with_card(done), (event,))


def unfulfil(
    table: Table, *, by: str, card_id: str, avoids: Collection[str], now: datetime
) -> Outcome:
    """Whoever marked a card done takes that back (D55)."""
    served = served_card(table, by=by, card_id=card_id, if_in_hand=Reason.CANNOT_UNDO)
    if by not in (served.target, served.sender):
        raise IllegalMove(Reason.NOT_YOUR_CARD)
    mine = (by == served.sender) == served.done_by_sender
    if served.state is not CardState.DONE or not mine or served.undone or now >= undo_by(served):
        raise IllegalMove(Reason.CANNOT_UNDO)
    other, target = served.sender if by == served.target else served.target, served.target
    if other in avoids or target not in table.everyone:
        raise IllegalMove(Reason.UNAVAILABLE)
    if not table.seat(target).allows(served.card.dare):
        raise IllegalMove(Reason.ABOVE_YOUR_LIMIT if by == target else Reason.ABOVE_THEIR_LIMIT)
    pending = replace(served, state=CardState.PENDING, closed_at=None, done_by_sender=False)
    event = Event(NoticeKind.UNFULFILLED, now, _if_seated(table, other), actor=by, card=card_id)
    return Outcome(table.with_card(replace(pending, undone=True)), (event,))


def undo_by(served: ServedCard) -> datetime:
    return served.changed_at + UNDONE_WITHIN


def nudge(table: Table, *, by: str, card_id: str, now: datetime) -> Outcome:
    served = served_card(table, by=by, card_id=card_id, if_in_hand=Reason.NOT_PENDING)
    if served.state is not CardState.PENDING:
        raise IllegalMove(Reason.NOT_PENDING)
    if served.sender != by:
        raise IllegalMove(Reason.NOT_YOUR_CARD)
    if now < next_nudge(served):
        raise IllegalMove(Reason.ALREADY_NUDGED)
    event = Event(NoticeKind.NUDGE, now, (served.target,), by, card_id)
    return Outcome(table.with_card(replace(served, nudged_at=now)), (event,))


def next_nudge(served: ServedCard) -> datetime:
    return served.nudged_at + BETWEEN_NUDGES if served.nudged_at else served.changed_at


def answered(
    table: Table,
    served: ServedCard,
    state: CardState,
    kind: NoticeKind,
    now: datetime,
    *,
    stolen: str | None = None,
) -> Outcome:
    """The card takes its new state, and its sender is told what its target did."""
    to = _if_seated(table, served.sender)
    event = Event(kind, now, to, actor=served.target, card=served.card.id, stolen=stolen)
    return Outcome(table.with_card(served.became(state, now)), (event,))


def served_card(table: Table, *, by: str, card_id: str, if_in_hand: Reason) -> ServedCard:
    seat = table.seat(by)
    table.require_running()
    if served := table.served(card_id):
        return served
    # A card in another hand gets the same answer as one that does not exist.
    raise IllegalMove(if_in_hand if seat.held(card_id) else Reason.NOT_FOUND)


def _waiting_for(table: Table, *, by: str, card_id: str) -> ServedCard:
    served = served_card(table, by=by, card_id=card_id, if_in_hand=Reason.NOT_YOUR_CARD)
    if served.state is not CardState.WAITING:
        raise IllegalMove(Reason.ALREADY_ANSWERED)
    if served.target != by:
        raise IllegalMove(Reason.NOT_YOUR_CARD)
    return served


def _require_within_limits(card: Card, *, sender: Seat, target: Seat) -> None:
    if not sender.allows(card.dare):
        raise IllegalMove(Reason.ABOVE_YOUR_LIMIT)
    if not target.allows(card.dare):
        raise IllegalMove(Reason.ABOVE_THEIR_LIMIT)


def _if_seated(table: Table, player: str) -> tuple[str, ...]:
    """A pending card outlasts its sender's leaving, and whoever has left hears no more."""
    return (player,) if player in table.everyone else ()
