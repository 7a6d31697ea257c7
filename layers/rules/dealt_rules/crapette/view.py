"""The one door by which a match reaches a player (C16). What is not listed here stays secret."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from dealt_rules.codes import written
from dealt_rules.crapette.layout import ROWS
from dealt_rules.crapette.state import SECOND, Finish, Match, Millis, Opponent, Phase, Seat
from dealt_rules.crapette.timing import next_deadline

# A search is woken long before it lapses: each `sync` keeps it alive, and looks for a partner.
SEARCH_BEAT = 3 * SECOND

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


@dataclass(frozen=True, slots=True)
class MatchInvite:
    code: str
    link: str


@dataclass(frozen=True, slots=True)
class MatchView:
    id: str
    version: int
    round: int
    seat: int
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


def view_for(match: Match, seat: int, now: Millis, *, nameless: str = "") -> MatchView:
    """`nameless` stands for a player whose account is deleted."""
    wake_at = min(match.due, now + SEARCH_BEAT) if match.searching else next_deadline(match)
    invite = match.invite if match.phase is Phase.WAITING else None
    return MatchView(
        id=match.seats[seat].knows_as or match.id,
        version=match.version,
        round=match.round,
        seat=seat,
        now=_moment(now),
        opponent=match.opponent,
        phase=match.phase,
        wake_at=None if wake_at is None else _moment(wake_at),
        piles=[Heap(pile[-1] if pile else None, len(pile)) for pile in match.piles],
        players=[_player(each, nameless, own=at == seat) for at, each in enumerate(match.seats)],
        winner=None if match.winner is None else match.seats[match.winner].player,
        reason=match.reason,
        rematch=match.rematch,
        invite=MatchInvite(written(invite.code), invite.link) if invite else None,
    )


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
        connected=bool(seat.level or seat.line),
        bot=bool(seat.level),
        level=seat.level or None,
        rows=rows,
    )


def _moment(at: Millis) -> datetime:
    return _EPOCH + timedelta(milliseconds=at)
