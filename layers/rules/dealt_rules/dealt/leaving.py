"""Getting up from a table: by choice, or by the host, the operator or a deletion."""

from dataclasses import replace
from datetime import datetime

from dealt_rules.dealt.cards import CardState
from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.own_dares import strike_all_by
from dealt_rules.dealt.seating import MOST_TURNED_AWAY, is_removed, worth_a_word
from dealt_rules.dealt.state import BOT, Invite, Seat, Status, Table
from dealt_rules.dealt.timing import end
from dealt_rules.illegal import IllegalMove, Reason


def leave(table: Table, *, player: str, now: datetime) -> Outcome:
    seat = table.seat(player)
    table = _unseat(table, seat, now)
    if table.practice:
        table = table.with_seat(replace(table.seat(BOT), seated=False))
    if not table.seated:
        return Outcome(table) if table.status is Status.ENDED else end(table, at=now)
    host = table.seated[0].id if player == table.host else table.host
    events = [Event(NoticeKind.LEFT, now, (host,), actor=player)] if worth_a_word(seat) else []
    if host != table.host:
        events.append(Event(NoticeKind.HOST_CHANGED, now, (host,), actor=player))
        table = table.hosted_by(host, now)
    return Outcome(table, tuple(events))


def remove(table: Table, *, by: str, player: str, invite: Invite, now: datetime) -> Outcome:
    """Somebody who has just left can be removed too, or leaving would dodge it."""
    table.require_host(by)
    if player in (by, BOT):
        raise IllegalMove(Reason.INVALID, field="player")
    known = table.find_seat(player)
    if is_removed(table, player):
        return Outcome(table)
    if known is None:
        return _bar(table, player, now)
    table = _unseat(table, replace(known, removed=True), now).without_guest(player)
    removed = Event(NoticeKind.REMOVED, now, (player,), actor=by)
    return Outcome(replace(table, invite=invite), (removed,))


def take_away(table: Table, *, player: str, now: datetime) -> Outcome:
    """Take a banned or deleted player away from the table, with the dares that they wrote."""
    table = strike_all_by(table.without_guest(player), author=player, now=now)
    return leave(table, player=player, now=now) if player in table.everyone else Outcome(table)


def silence(table: Table, *, player: str) -> Table:
    """Hide a banned player's notes. They stay stored, as evidence and for an appeal."""
    seat = table.find_seat(player)
    return table.with_seat(replace(seat, silenced=True)) if seat and table.talk else table


def forget(table: Table, *, player: str, now: datetime) -> Outcome:
    """A deleted account leaves, and its scoreboard line stays without a name."""
    left = take_away(table, player=player, now=now)
    if known := left.table.find_seat(player):
        blank = replace(known, name="", adult=False, vetoed=(), lost=(), kept_from=())
        return left.then(Outcome(left.table.with_seat(blank)))
    return left


def close(table: Table, *, name: str, now: datetime) -> Outcome:
    """The operator ends a table for good, under a name that is none of its players' words."""
    table = replace(table, name=name, closed=True)
    return Outcome(table) if table.status is Status.ENDED else end(table, at=now)


def _bar(table: Table, player: str, now: datetime) -> Outcome:
    """The invite stays: whoever was never seated has, at most, a way to knock."""
    knocking = any(knock.id == player for knock in table.knocks)
    if not (knocking or table.invitation(player) or player in (*table.declined, *table.said_no)):
        raise IllegalMove(Reason.NOT_FOUND)
    barred = (*table.barred, player)[-MOST_TURNED_AWAY:]
    table = replace(table.without_guest(player), barred=barred)
    return Outcome(table, (Event(NoticeKind.DECLINED, now, (player,)),) if knocking else ())


def _unseat(table: Table, seat: Seat, now: datetime) -> Table:
    for served in table.cards:
        theirs = served.open and served.target == seat.id
        from_them = served.state is CardState.WAITING and served.sender == seat.id
        if theirs or from_them:
            table = table.with_card(served.became(CardState.EXPIRED, now))
    if seat.seated and table.status is Status.RUNNING:
        table = table.with_moment(NoticeKind.LEFT, now, seat.id)
    undealt = tuple(dare for dare in table.undealt if dare.author != seat.id)
    gone = replace(seat, seated=False, unreachable=False, seen_at=None)
    return replace(table.with_seat(gone), undealt=undealt)
