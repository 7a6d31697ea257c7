"""What a host does: opening a table, arranging it, dealing and handing it over."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from random import Random

from dealt_rules.dealt.cards import Deck
from dealt_rules.dealt.dealing import deal
from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.memory import Memory
from dealt_rules.dealt.state import BOT, Guest, Invite, Seat, Status, Table, Term
from dealt_rules.illegal import IllegalMove, Reason


def open_table(
    *, table_id: str, name: str, deck: str, term: Term, host: Guest, invite: Invite, now: datetime
) -> Table:
    seat = Seat(host.id, host.name, host.limit, 0, adult=host.adult, unreachable=host.unreachable)
    table = Table(table_id, name, deck, term, host.id, invite, (seat,), changed_at=now)
    return table.seen(host.id, now)


def arrange(
    table: Table,
    *,
    by: str,
    name: str | None = None,
    deck: str | None = None,
    term: Term | None = None,
    remote: bool | None = None,
    own_dares: bool | None = None,
    shared_invite: bool | None = None,
) -> Outcome:
    """What decides the deal can change only in the lobby (D4); the rest at any time."""
    table.require_host(by)
    if any(part is not None for part in (deck, term, remote, own_dares)):
        table.require_lobby()
    if name and name != table.name:
        seats = tuple(replace(seat, named_table=seat.id == by) for seat in table.seats)
        table = replace(table, seats=seats)
    return Outcome(
        replace(
            table,
            name=name or table.name,
            deck=deck or table.deck,
            term=term or table.term,
            remote=table.remote if remote is None else remote,
            own_dares=table.own_dares if own_dares is None else own_dares,
            shared_invite=table.shared_invite if shared_invite is None else shared_invite,
        )
    )


def start(
    table: Table,
    *,
    by: str,
    deck: Deck,
    now: datetime,
    rng: Random,
    memories: Collection[Memory] = (),
) -> Outcome:
    require_startable(table, by=by)
    dealt = deal(table, deck, rng, memories)
    running = replace(
        dealt,
        seats=tuple(replace(seat, seen_at=None) for seat in dealt.seats),
        status=Status.RUNNING,
        deck_version=deck.version,
        started_at=now,
        ends_at=now + table.term.lasts,
    )
    return Outcome(running, (Event(NoticeKind.STARTED, now, running.everyone, actor=by),))


def require_startable(table: Table, *, by: str) -> None:
    table.require_host(by)
    table.require_lobby()
    if len(table.seated) < 2:
        raise IllegalMove(Reason.TOO_FEW_PLAYERS)


def hand_over(table: Table, *, by: str, player: str, now: datetime) -> Outcome:
    table.require_host(by)
    if player not in table.everyone:
        raise IllegalMove(Reason.NOT_FOUND)
    if player == BOT:
        raise IllegalMove(Reason.INVALID, field="player")
    if player == by:
        return Outcome(table)
    told = Event(NoticeKind.HOST_CHANGED, now, (player,), actor=by)
    return Outcome(table.hosted_by(player, now), (told,))


def replace_invite(table: Table, *, by: str, invite: Invite) -> Outcome:
    table.require_host(by)
    return Outcome(replace(table, invite=invite))
