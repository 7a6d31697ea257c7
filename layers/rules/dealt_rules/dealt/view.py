"""The one door by which a table reaches a player (D11)."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from dealt_rules.codes import written
from dealt_rules.dealt import actions, bot
from dealt_rules.dealt.cards import Audience, Card, CardState, Dare, ServedCard
from dealt_rules.dealt.dealing import mixed_limits
from dealt_rules.dealt.highlights import Reactions, TableSummary, with_highlights
from dealt_rules.dealt.scoreboard import score
from dealt_rules.dealt.serving import next_nudge
from dealt_rules.dealt.state import BOT, Guest, Seat, Status, Table
from dealt_rules.dealt.timing import code_kept_until
from dealt_rules.dealt.view_models import (
    HandCard,
    Knock,
    NamedPlayer,
    OnSilence,
    OwnDare,
    TableCard,
    TableInvite,
    TablePlayer,
    TableView,
)
from dealt_rules.illegal import IllegalMove, Reason


@dataclass(frozen=True, slots=True)
class Reading:
    """What a view needs that a table does not hold, as its reader may have it."""

    text_of: Callable[[Dare], str | None]
    link: str
    nameless: str  # stands in for a deleted name
    deck_name: str | None
    blocked: Collection[str]  # whom the reader has blocked, never who has blocked them
    reactions: Mapping[str, Reactions]  # by card


def view_for(table: Table, player: str, reading: Reading, *, now: datetime) -> TableView:
    me, blocked = table.seat(player), reading.blocked

    def text(card: Card) -> str | None:
        return reading.text_of(card.dare) if me.allows(card.dare) else None

    cards = tuple(_card(table, c, text(c.card), player, reading, now) for c in table.cards)
    hosting = player == table.host
    code_until = code_kept_until(table)
    inviting = (hosting or table.shared_invite) and code_until is not None and now <= code_until
    bot_plays = table.practice and table.status is Status.RUNNING and BOT in table.everyone
    choices = actions.on_table(table, by=player, blocked=blocked, now=now)
    return TableView(
        id=table.id,
        name=table.name,
        status=table.status,
        version=table.version,
        deck=table.deck,
        term=table.term,
        host=table.host,
        me=player,
        now=now,
        ends_at=table.ends_at,
        invite=TableInvite(written(table.invite.code), reading.link) if inviting else None,
        knocks=tuple(_knock(table, knock, blocked, now) for knock in table.knocks if hosting),
        players=tuple(
            _player(table, seat, reading.nameless, player, now)
            for seat in table.seats
            if seat.seated or _in_the_game(table, seat)
        ),
        hand=tuple(_held(table, card, text(card), player, blocked, now) for card in me.hand),
        cards=cards,
        summary=_summary(table, cards, reading),
        rematch=table.rematch,
        sequel=table.sequel,
        earlier_sequels=table.earlier_sequels,
        invited=tuple(NamedPlayer(guest.id, guest.name) for guest in table.invited if hosting),
        deck_name=reading.deck_name,
        started_at=table.started_at,
        remote=table.remote,
        shared_invite=table.shared_invite,
        practice=table.practice,
        bot_moves_at=min((due.at for due in bot.moves(table)), default=None) if bot_plays else None,
        closed=table.closed,
        own_dares=table.own_dares,
        my_dares=written_by(table, player, reading.text_of),
        dares_written=len(table.undealt) if table.status is Status.LOBBY else 0,
        mixed_limits=mixed_limits(table) if table.status is Status.LOBBY else None,
        actions=choices.allowed,
        why_not=choices.why_not,
    )


def parting_view(table: Table, player: str, *, now: datetime) -> TableView:
    """For somebody who has left, and repeats a request that succeeded: their own line alone."""
    seat = table.find_seat(player)
    if seat is None:
        raise IllegalMove(Reason.NOT_FOUND)
    seats = (replace(seat, seated=True, hand=()),)
    alone = Table(table.id, "", table.deck, table.term, table.host, table.invite, seats, now)
    alone = replace(alone, version=table.version, status=table.status, ends_at=table.ends_at)
    view = view_for(alone, player, Reading(lambda _: None, "", "", None, (), {}), now=now)
    line = replace(_player(table, seat, "", player, now), actions=(), why_not={})
    return replace(view, invite=None, players=(line,), actions=(), why_not={})


def written_by(
    table: Table, author: str, text_of: Callable[[Dare], str | None]
) -> tuple[OwnDare, ...]:
    audiences = {False: Audience.EVERYONE, True: Audience.ADULTS}
    return tuple(
        OwnDare(str(dare.id), text, dare.intensity, audiences[dare.adult])
        for dare in table.written_by(author)
        if (text := text_of(dare))
    )


def _summary(table: Table, cards: tuple[TableCard, ...], reading: Reading) -> TableSummary | None:
    if table.summary is None:
        return None
    readable = {
        served: reading.reactions.get(card.id, Reactions())
        for served, card in zip(table.cards, cards, strict=True)
        if card.text
    }
    players = tuple(seat.id for seat in table.seats if seat.name and not seat.removed)
    return with_highlights(table.summary, readable, players)


def _in_the_game(table: Table, seat: Seat) -> bool:
    """Whoever left the lobby is listed until the deal, so that the host can remove them (D7)."""
    return seat.dealt or table.started_at is None


def _knock(table: Table, guest: Guest, blocked: Collection[str], now: datetime) -> Knock:
    choices = actions.on_knock(table, guest, by=table.host, blocked=blocked, now=now)
    return Knock(guest.id, guest.name, choices.allowed, choices.why_not)


def _held(
    table: Table, card: Card, text: str | None, reader: str, blocked: Collection[str], now: datetime
) -> HandCard:
    targets = actions.targets(table, card, by=reader, blocked=blocked)
    allowed = actions.on_held(table, card, by=reader, now=now).allowed
    return HandCard(card.id, text, card.dare.intensity, allowed, targets.allowed, targets.why_not)


def _player(table: Table, seat: Seat, nameless: str, reader: str, now: datetime) -> TablePlayer:
    points, choices = score(table, seat.id), actions.on_player(table, seat, by=reader, now=now)
    return TablePlayer(
        id=seat.id,
        name=seat.name or nameless,
        limit=seat.limit,
        seated=seat.seated,
        hand_size=len(seat.hand),
        counters=seat.counters,
        shields=seat.shields,
        served=points.served,
        done=points.done,
        refused=points.refused,
        bot=seat.id == BOT,
        deleted=not seat.name,
        removed=seat.removed,
        unreachable=seat.unreachable and table.status is not Status.ENDED,
        actions=choices.allowed,
        why_not=choices.why_not,
    )


def _card(
    table: Table, served: ServedCard, text: str | None, reader: str, reading: Reading, now: datetime
) -> TableCard:
    said = (text and reading.reactions.get(served.card.id)) or Reactions()
    choices = actions.on_served(table, served, by=reader, now=now)
    owed_to_me = served.state is CardState.PENDING and served.sender == reader
    waits = served.state is CardState.WAITING
    on_silence = OnSilence.ACCEPTS if table.silence_accepts(served) else OnSilence.EXPIRES
    return TableCard(
        id=served.card.id,
        text=text,
        intensity=served.card.dare.intensity,
        state=served.state,
        served_by=served.served_by,
        sender=served.sender,
        target=served.target,
        answer_by=table.answer_by(served) if waits else None,
        on_silence=on_silence if waits else None,
        served_at=served.served_at,
        answered_at=served.answered_at,
        closed_at=served.closed_at,
        nudge_at=next_nudge(served) if owed_to_me and table.status is Status.RUNNING else None,
        undo_until=actions.undo_until(table, served, by=reader, blocked=reading.blocked, now=now),
        counters=served.counters,
        author=served.card.dare.author if text else None,
        notes=said.notes,
        emoji=said.emoji,
        actions=choices.allowed,
        why_not=choices.why_not,
    )
