"""The one door by which a match reaches anybody (C16). What is not listed here stays secret."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from dealt_rules.codes import written
from dealt_rules.crapette import consent, line, pacing, presence
from dealt_rules.crapette.layout import ROWS
from dealt_rules.crapette.state import (
    SECOND,
    Finish,
    Match,
    Millis,
    Offer,
    Opponent,
    Phase,
    RoundEnd,
    Seat,
    Why,
)
from dealt_rules.crapette.timing import next_timer

# A search is woken long before it lapses: each `sync` keeps it alive, and looks for a partner.
SEARCH_BEAT = 3 * SECOND
BOT_OFFERED_AFTER = 20 * SECOND  # C21
OTHERS_WAKE_LATE = 2 * SECOND  # so that ten clients do not all ask at once

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Heap:
    """A row or a pile."""

    top: str | None
    size: int


@dataclass(frozen=True, slots=True)
class MatchPlayer:
    id: str
    name: str
    stock: int
    ready: bool
    in_hand: bool
    connected: bool
    bot: bool
    level: int | None
    rows: list[Heap]
    round_trip_ms: int | None = None
    grace_ms: int | None = None
    awaited: bool = False


@dataclass(frozen=True, slots=True)
class MatchInvite:
    code: str
    link: str


@dataclass(frozen=True, slots=True)
class LastRound:
    how: RoundEnd
    smaller_to: str | None


@dataclass(frozen=True, slots=True)
class MatchWatcher:
    id: str
    name: str
    connected: bool


@dataclass(frozen=True, slots=True)
class EveningWins:
    player: str
    wins: int


@dataclass(frozen=True, slots=True)
class Evening:
    watchers: list[MatchWatcher]
    line: list[str]
    can_join_line: bool
    wins: list[EveningWins]
    up_next: list[str]
    next_at: datetime | None


@dataclass(frozen=True, slots=True)
class MatchView:
    id: str
    version: int
    round: int
    seat: int | None
    now: datetime
    opponent: Opponent
    phase: Phase
    wake_at: datetime | None
    piles: list[Heap]
    players: list[MatchPlayer]
    winner: str | None
    reason: Finish | None
    rematch: str | None
    invite: MatchInvite | None
    started: bool = False
    hold_ms: int = 0
    ends_at: datetime | None = None
    resume_at: datetime | None = None
    last_round: LastRound | None = None
    offer_bot: bool = False
    held_until: datetime | None = None
    offered_by: str | None = None
    can_rematch: bool = False
    why: Why | None = None
    ended_by: str | None = None
    began_at: datetime | None = None
    took_ms: int | None = None
    pace_ms: int | None = None
    paused_at: datetime | None = None
    paused_by: list[str] = field(default_factory=list)
    offer: Offer | None = None
    evening: Evening | None = None
    next: str | None = None


def view_for(match: Match, reader: str, now: Millis, *, nameless: str = "") -> MatchView:
    """A watcher sees what both players can. `nameless` stands for a deleted account."""
    seat = None if match.watcher(reader) else match.seat_of(reader)
    invite = match.invite if match.phase is Phase.WAITING else None
    last, alone_for = match.last_round, now - (match.began or now)
    players = [_player(each, nameless, own=at == seat) for at, each in enumerate(match.seats)]
    against_a_bot = match.opponent is Opponent.BOT
    return MatchView(
        id=match.id if seat is None else match.seats[seat].knows_as or match.id,
        version=match.version,
        round=match.round,
        seat=seat,
        now=_moment(now),
        opponent=match.opponent,
        phase=match.phase,
        wake_at=_moment_if(_wake_at(match, reader, seat, now)),
        piles=[Heap(pile[-1] if pile else None, len(pile)) for pile in match.piles],
        players=[replace(each, grace_ms=None) for each in players] if against_a_bot else players,
        winner=_who(match, match.winner),
        reason=match.reason,
        rematch=match.rematch,
        invite=MatchInvite(written(invite.code), invite.link) if invite else None,
        started=match.started,
        hold_ms=0 if seat is None else pacing.hold_for(match, seat),
        ends_at=_moment_if(_ends_at(match)),
        resume_at=_moment_if(match.pause.resume_at if match.pause else None),
        last_round=LastRound(last[0], _who(match, last[1])) if last else None,
        offer_bot=match.searching and alone_for >= BOT_OFFERED_AFTER,
        held_until=_moment_if(match.held_until if (match.held_until or 0) > now else None),
        offered_by=_who(match, match.asker),
        can_rematch=seat is not None and consent.may_ask_for_rematch(match, seat),
        why=match.why,
        ended_by=_who(match, match.ended_by),
        began_at=_moment_if(match.began),
        took_ms=match.took,
        pace_ms=None if seat is None else presence.pace_owed(match, match.seats[seat]),
        paused_at=_moment_if(match.pause.since if match.pause else None),
        paused_by=[match.players[at] for at in match.pause.absent] if match.pause else [],
        offer=match.offer,
        evening=_evening(match, reader) if match.evening else None,
        next=match.next or (match.rematch if seat is None else None),
    )


def _evening(match: Match, reader: str) -> Evening:
    wins = sorted(line.wins(match).items(), key=lambda pair: -pair[1])
    return Evening(
        watchers=[MatchWatcher(w.player, w.name, bool(w.attachment)) for w in match.watchers],
        line=list(match.line),
        can_join_line=line.may_join(match, reader),
        wins=[EveningWins(player, count) for player, count in wins if count],
        up_next=line.contenders(match)[:2] if match.next_at else [],
        next_at=_moment_if(match.next_at),
    )


def _wake_at(match: Match, reader: str, seat: int | None, now: Millis) -> Millis | None:
    """The next deadline, but for the reader's own silence."""
    if match.next_at:
        return match.next_at + (0 if reader in line.contenders(match)[:1] else OTHERS_WAKE_LATE)
    if seat is None:
        return timer + OTHERS_WAKE_LATE if (timer := next_timer(match)) else None
    if match.searching:
        return min(match.due, now + SEARCH_BEAT)
    others = (presence.silent_at(match, s) for at, s in enumerate(match.seats) if at != seat)
    return min((at for at in (next_timer(match), *others) if at is not None), default=None)


def _ends_at(match: Match) -> Millis | None:
    if match.pause:
        return None if match.pause.resume_at else next_timer(match)
    return None if match.phase in (Phase.PLAYING, Phase.FINISHED) else match.due


def _who(match: Match, seat: int | None) -> str | None:
    return None if seat is None else match.seats[seat].player


def _player(seat: Seat, nameless: str, *, own: bool) -> MatchPlayer:
    layout = seat.layout
    if layout.in_hand and not own:
        rows = [Heap(None, int(row < layout.in_rows)) for row in range(ROWS)]
    else:
        rows = [Heap(top, size) for top, size in zip(layout.tops, layout.sizes, strict=True)]
    return MatchPlayer(
        id=seat.player,
        name=seat.name or nameless,
        stock=len(layout.stock),
        ready=seat.ready,
        in_hand=layout.in_hand,
        connected=seat.present,
        bot=bool(seat.level),
        level=seat.level or None,
        rows=rows,
        round_trip_ms=pacing.round_trip(seat),
        grace_ms=presence.grace(seat),
        awaited=seat.awaited,
    )


def _moment(at: Millis) -> datetime:
    return _EPOCH + timedelta(milliseconds=at)


def _moment_if(at: Millis | None) -> datetime | None:
    return None if at is None else _moment(at)
