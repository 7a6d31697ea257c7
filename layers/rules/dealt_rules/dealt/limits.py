"""Limits, vetoes, reports and blocks (D21 to D25)."""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import datetime
from functools import partial

from dealt_rules.dealt.cards import Card, CardState, Dare, Intensity, ServedCard
from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.serving import answered, served_card
from dealt_rules.dealt.state import Seat, Status, Table
from dealt_rules.illegal import IllegalMove, Reason


def require_adult(limit: Intensity, *, adult: bool) -> None:
    if limit.above(Intensity.SUAVE) and not adult:
        raise IllegalMove(Reason.ADULTS_ONLY)


def set_limit(table: Table, *, by: str, limit: Intensity, adult: bool, now: datetime) -> Outcome:
    seat = table.seat(by)
    require_adult(limit, adult=adult)
    seat = replace(seat, limit=limit, adult=adult)
    table = table.with_seat(seat)
    return _veto_all(table, lambda c: c.target == by and not seat.allows(c.card.dare), now)


def no_longer_adult(table: Table, *, player: str, now: datetime) -> Outcome:
    """Taking back the statement of D22 lowers every limit that rested on it."""
    table = table.with_guest(player, limit=Intensity.SUAVE, adult=False)
    if player not in table.everyone:
        return Outcome(table)
    return set_limit(table, by=player, limit=Intensity.SUAVE, adult=False, now=now)


def state_age(table: Table, *, player: str, adult: bool, now: datetime) -> Outcome:
    if not adult:
        return no_longer_adult(table, player=player, now=now)
    if player in table.everyone:
        table = table.with_seat(replace(table.seat(player), adult=True))
    return Outcome(table.with_guest(player, adult=True))


def relabel(table: Table, is_adult: Callable[[Dare], bool]) -> Table:
    """Each dare as the filter judges it today, whatever it said at the deal (D46)."""

    def judged(card: Card) -> Card:
        return replace(card, dare=labelled(card.dare))

    def labelled(dare: Dare) -> Dare:
        return replace(dare, adult=is_adult(dare))

    dares = (*table.undealt, *(card.dare for card in table.all_cards()))
    if all(dare.adult == is_adult(dare) for dare in dares):
        return table
    return replace(
        table,
        seats=tuple(replace(seat, hand=tuple(map(judged, seat.hand))) for seat in table.seats),
        cards=tuple(replace(served, card=judged(served.card)) for served in table.cards),
        discards=tuple(map(judged, table.discards)),
        undealt=tuple(map(labelled, table.undealt)),
    )


def veto_unreadable(table: Table, now: datetime) -> Outcome:
    """Nobody owes a dare, or an answer to one, that they may not read."""

    def unreadable(served: ServedCard) -> bool:
        return not table.seat(served.target).allows(served.card.dare)

    return _veto_all(table, unreadable, now) if table.status is Status.RUNNING else Outcome(table)


def veto(table: Table, *, by: str, card_id: str, now: datetime) -> Outcome:
    seat = table.seat(by)
    table.require_running()
    if card := seat.held(card_id):
        return Outcome(_discard(table, _never_again(seat, card), card))
    served = served_card(table, by=by, card_id=card_id, if_in_hand=Reason.NOT_FOUND)
    if not served.open:
        raise IllegalMove(Reason.ALREADY_ANSWERED)
    if served.target != by:
        raise IllegalMove(Reason.NOT_YOUR_CARD)
    table = table.with_seat(_never_again(seat, served.card))
    return answered(table, served, CardState.VETOED, NoticeKind.VETOED, now)


def visible_card(table: Table, *, by: str, card_id: str) -> Card:
    """A card that has been served or is in the player's hand, whether or not they can read it."""
    seat = table.seat(by)
    served = table.served(card_id)
    card = served.card if served else seat.held(card_id)
    if card is None:
        raise IllegalMove(Reason.NOT_FOUND)
    return card


def readable_card(table: Table, *, by: str, card_id: str) -> Card:
    """The card that a player reports. A report changes nothing, so nobody can tell (D24)."""
    card = visible_card(table, by=by, card_id=card_id)
    if not table.seat(by).allows(card.dare):
        raise IllegalMove(Reason.ABOVE_YOUR_LIMIT)
    return card


def block(table: Table, *, between: tuple[str, str], now: datetime) -> Outcome:
    """Veto what is open between two players, and turn one away from the other's table."""
    pair = set(between)
    outcome = _veto_all(table, lambda served: {served.sender, served.target} == pair, now)
    if table.started_at and all(map(table.find_seat, pair)):
        for player, other in (between, between[::-1]):
            apart = keep_apart(outcome.table, player=player, avoids=[other])
            outcome = outcome.then(Outcome(apart))
        outcome = outcome.then(_veto_all(outcome.table, partial(_crosses, outcome.table), now))
    if pair.isdisjoint(table.everyone):
        return outcome
    turned_away = tuple(knock.id for knock in table.knocks if knock.id in pair)
    knocks = tuple(knock for knock in table.knocks if knock.id not in pair)
    declined = (Event(NoticeKind.DECLINED, now, turned_away),) if turned_away else ()
    invited = tuple(guest for guest in table.invited if guest.id not in pair)
    return outcome.then(Outcome(replace(outcome.table, knocks=knocks, invited=invited), declined))


def keep_apart(table: Table, *, player: str, avoids: Collection[str]) -> Table:
    """From now on, no dare that one of those wrote reaches the player (D52)."""
    seat = table.find_seat(player)
    assert seat is not None
    authors = {dare.author for dare in table.written if dare.author and dare.author in avoids}
    seat = replace(seat, kept_from=tuple(sorted({*seat.kept_from, *authors})))
    return _discard(table, seat, *(card for card in seat.hand if card.dare.author in authors))


def _crosses(table: Table, served: ServedCard) -> bool:
    both = (seat for seat in table.seats if seat.id in (served.sender, served.target))
    return table.status is Status.RUNNING and any(
        served.card.dare.author in s.kept_from for s in both
    )


def withdraw(table: Table, dares: Collection[int], now: datetime) -> Table:
    """Dares that the operator has withdrawn leave play as if vetoed, with nobody to blame."""
    if not dares or table.status is not Status.RUNNING:
        return table
    at = min(now, table.end)
    for seat in table.seats:
        table = _discard(table, seat, *(card for card in seat.hand if card.dare.id in dares))
    for served in table.cards:
        if served.open and served.card.dare.id in dares:
            table = table.with_card(served.became(CardState.VETOED, at))
    return table


def _never_again(seat: Seat, card: Card) -> Seat:
    return replace(seat, vetoed=(*seat.vetoed, card.dare.id))


def _discard(table: Table, seat: Seat, *cards: Card) -> Table:
    return replace(table.with_seat(seat.without(*cards)), discards=table.discards + cards)


def _veto_all(table: Table, chosen: Callable[[ServedCard], bool], now: datetime) -> Outcome:
    outcome = Outcome(table)
    for served in table.cards:
        if served.open and chosen(served):
            vetoed = answered(outcome.table, served, CardState.VETOED, NoticeKind.VETOED, now)
            outcome = outcome.then(vetoed)
    return outcome
