"""Opening a table, sitting down at it and getting up (D1 to D8, D42, D45)."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from random import Random

from dealt_rules.dealt import limits
from dealt_rules.dealt.dealing import deal
from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.memory import Memory
from dealt_rules.dealt.own_dares import strike_all_by
from dealt_rules.dealt.state import (
    BOT,
    MOST_SEATED,
    Audience,
    CardState,
    Deck,
    Guest,
    Invite,
    Seat,
    Status,
    Table,
    Term,
)
from dealt_rules.dealt.timing import end
from dealt_rules.illegal import IllegalMove, Reason

# Whoever leaves keeps a scoreboard line and a hand, so both lists need a bound.
MOST_SEATS_EVER = 40
HOSTS_SEATS = 10  # the last of those, which a leaked link cannot use up
MOST_KNOCKS = 20
MOST_DECLINES = 3  # of one player's knocks
MOST_TURNED_AWAY = 60  # the declines, and the bars, that a table remembers
RETURNS_TOLD = 2  # the host hears no more of one who keeps coming and going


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
        for_everyone=deck.owner is not None and deck.audience is Audience.EVERYONE,
        started_at=now,
        ends_at=now + table.term.lasts,
    )
    return Outcome(running, (Event(NoticeKind.STARTED, now, running.everyone, actor=by),))


def require_startable(table: Table, *, by: str) -> None:
    table.require_host(by)
    table.require_lobby()
    if len(table.seated) < 2:
        raise IllegalMove(Reason.TOO_FEW_PLAYERS)


def join(
    table: Table,
    guest: Guest,
    *,
    by_link: bool,
    avoids: Collection[str],
    deck: Deck | None,
    now: datetime,
    rng: Random,
    memories: Collection[Memory] = (),
) -> Outcome:
    """Sit down, or knock (D6). `avoids` is everyone who is in a block with the guest."""
    known = table.find_seat(guest.id)
    if is_removed(table, guest.id):
        raise IllegalMove(Reason.REMOVED)
    if table.status is Status.ENDED:
        raise IllegalMove(Reason.TABLE_ENDED)
    if known and known.seated:
        return Outcome(table)
    _require_room(table, guest, avoids)
    if not must_knock(table, guest.id, by_link=by_link):
        return _sit(table, guest, avoids, deck, now, rng, memories)
    guest = replace(guest, code=table.invite.code)
    if any(knock.id == guest.id for knock in table.knocks):
        # Knocking again is the only way to change one's limit before the deal (D22).
        knocks = tuple(guest if knock.id == guest.id else knock for knock in table.knocks)
        return Outcome(replace(table, knocks=knocks))
    if not knocks_left(table, guest.id):
        raise IllegalMove(Reason.TOO_MANY_KNOCKS)
    if len(table.knocks) >= MOST_KNOCKS:
        raise IllegalMove(Reason.TABLE_FULL)
    knocked = Event(NoticeKind.KNOCK, now, (table.host,), actor=guest.id)
    return Outcome(replace(table, knocks=(*table.knocks, guest)), (knocked,))


def knocks_left(table: Table, player: str) -> int:
    """A knock that is under way is not yet used up."""
    return max(MOST_DECLINES - table.declined.count(player), 0)


def is_removed(table: Table, player: str) -> bool:
    known = table.find_seat(player)
    return player in table.barred or (known is not None and known.removed)


def must_knock(table: Table, player: str, *, by_link: bool) -> bool:
    if table.status is Status.LOBBY or table.invitation(player) or player in table.said_no:
        return False
    known = table.find_seat(player)
    crowded = sum(seat.dealt for seat in table.seats) >= MOST_SEATS_EVER - HOSTS_SEATS
    return not by_link or (crowded and not (known and known.dealt))


def has_room(table: Table, player: str) -> bool:
    seat_for_them = table.find_seat(player) or len(table.seats) < MOST_SEATS_EVER or _spare(table)
    return len(table.seated) < MOST_SEATED and bool(seat_for_them)


def admit(
    table: Table,
    *,
    by: str,
    player: str,
    avoids: Collection[str],
    deck: Deck | None,
    now: datetime,
    rng: Random,
    memories: Collection[Memory] = (),
) -> Outcome:
    guest = require_admissible(table, by=by, player=player, avoids=avoids)
    admitted = Event(NoticeKind.ADMITTED, now, (player,), actor=by)
    return Outcome(table, (admitted,)).then(_sit(table, guest, avoids, deck, now, rng, memories))


def require_admissible(table: Table, *, by: str, player: str, avoids: Collection[str]) -> Guest:
    guest = _knocker(table, by=by, player=player)
    _require_room(table, guest, avoids)
    return guest


def decline(table: Table, *, by: str, player: str, now: datetime) -> Outcome:
    _knocker(table, by=by, player=player)
    # No actor: somebody who was never let in learns nothing of the table, not even its host.
    return Outcome(_unanswered(table, player), (Event(NoticeKind.DECLINED, now, (player,)),))


def step_back(table: Table, *, player: str) -> Outcome:
    """Take back a knock, or say no to an invitation. Nobody is told."""
    if any(knock.id == player for knock in table.knocks):
        return Outcome(_unanswered(table, player))
    if table.invitation(player):
        table = replace(table, said_no=(*table.said_no, player))
    return Outcome(table.without_guest(player))


def leave(table: Table, *, player: str, now: datetime) -> Outcome:
    seat = table.seat(player)
    table = _unseat(table, seat, now)
    if table.practice:
        table = table.with_seat(replace(table.seat(BOT), seated=False))
    if not table.seated:
        return Outcome(table) if table.status is Status.ENDED else end(table, at=now)
    host = table.seated[0].id if player == table.host else table.host
    events = [Event(NoticeKind.LEFT, now, (host,), actor=player)] if _worth_a_word(seat) else []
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


def rename(table: Table, *, player: str, name: str) -> Outcome:
    if known := table.find_seat(player):
        table = table.with_seat(replace(known, name=name))
    return Outcome(table.with_guest(player, name=name))


def mark_unreachable(table: Table, *, player: str, unreachable: bool) -> Table:
    """Only those who can still serve them need to know (D53)."""
    if table.status is Status.ENDED:
        return table
    if player in table.everyone:
        table = table.with_seat(replace(table.seat(player), unreachable=unreachable))
    return table.with_guest(player, unreachable=unreachable)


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


def _require_room(table: Table, guest: Guest, avoids: Collection[str]) -> None:
    # A block must look like a wrong code (D25), so it is told before a full table.
    if any(player in avoids for player in table.everyone):
        raise IllegalMove(Reason.NOT_FOUND)
    if not has_room(table, guest.id):
        raise IllegalMove(Reason.TABLE_FULL)


def _spare(table: Table) -> Seat | None:
    """The seat of somebody who left before they were dealt in holds nothing that matters."""
    return next((s for s in table.seats if not (s.seated or s.dealt or s.removed)), None)


def _sit(
    table: Table,
    guest: Guest,
    avoids: Collection[str],
    deck: Deck | None,
    now: datetime,
    rng: Random,
    memories: Collection[Memory],
) -> Outcome:
    sat = max(seat.sat for seat in table.seats) + 1
    if known := table.find_seat(guest.id):
        known = replace(known, returns=known.returns + 1)
    elif len(table.seats) >= MOST_SEATS_EVER:
        spare = _spare(table)
        table = replace(table, seats=tuple(seat for seat in table.seats if seat is not spare))
    known = known or Seat(guest.id, guest.name, guest.limit, sat)
    seat = replace(
        known,
        name=guest.name,
        limit=guest.limit,
        adult=guest.adult,
        sat=sat,
        seated=True,
        silenced=False,
        unreachable=guest.unreachable,
    )
    said_no = tuple(player for player in table.said_no if player != guest.id)
    table = replace(table.without_guest(guest.id).with_seat(seat), said_no=said_no).seen(
        guest.id, now
    )
    if table.status is Status.RUNNING:
        assert deck is not None, "a running table has a deck"
        table = limits.keep_apart(table, player=guest.id, avoids=avoids)
        table = deal(table, deck, rng, memories).with_moment(NoticeKind.JOINED, now, guest.id)
    joined = Event(NoticeKind.JOINED, now, (table.host,), actor=guest.id)
    return Outcome(table, (joined,) if _worth_a_word(seat) else ())


def _worth_a_word(seat: Seat) -> bool:
    return seat.returns <= RETURNS_TOLD


def _unanswered(table: Table, player: str) -> Table:
    declined = (*table.declined, player)[-MOST_TURNED_AWAY:]
    return replace(table.without_guest(player), declined=declined)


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


def _knocker(table: Table, *, by: str, player: str) -> Guest:
    table.require_host(by)
    if table.status is Status.ENDED:
        raise IllegalMove(Reason.TABLE_ENDED)
    for guest in table.knocks:
        if guest.id == player:
            return guest
    raise IllegalMove(Reason.NOT_FOUND)
