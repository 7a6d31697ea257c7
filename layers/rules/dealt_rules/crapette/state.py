"""A match, as the server knows it. Times are milliseconds since 1970, on the server's clock."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeAlias

from dealt_rules.crapette.cards import Card, Move, fits
from dealt_rules.crapette.layout import Layout
from dealt_rules.illegal import IllegalMove, Reason

Millis: TypeAlias = int

SECOND = 1000
FLIP_WAIT = 3 * SECOND  # C9
STALL = 15 * SECOND  # C9
CLAIM_WAIT = 5 * SECOND  # C11
LONGEST_PAUSE = 60 * SECOND  # C17
PAUSES_IN_ALL = 120 * SECOND  # C17
RESUME_WAIT = 3 * SECOND  # C17
IDLE = 5 * 60 * SECOND  # C17
INVITE_LASTS = 24 * 3600 * SECOND  # C18
SEARCH_LASTS = 60 * SECOND  # C18
SEARCH_OUTLASTS_SOCKET = 15 * SECOND  # C18: long enough to load a page
USUAL_PACE, QUICKEST_PACE = 4 * SECOND, SECOND  # C19
BOTH_AWAY = 10 * 60 * SECOND  # C19
READY_WAIT = 20 * SECOND  # C21
TURN_WAIT = 30 * SECOND  # C28


class Phase(StrEnum):
    WAITING = "waiting"
    FLIPPING = "flipping"
    PLAYING = "playing"
    CLAIMING = "claiming"
    PAUSED = "paused"
    FINISHED = "finished"


class Opponent(StrEnum):
    FRIEND = "friend"
    BOT = "bot"
    ANYONE = "anyone"


class Offer(StrEnum):
    """How two people came to a match with no invite and no search."""

    CHALLENGE = "challenge"
    REMATCH = "rematch"
    NEXT_IN_LINE = "next_in_line"


class Finish(StrEnum):
    OUT = "out"
    RESIGNED = "resigned"
    FORFEIT = "forfeit"
    ABANDONED = "abandoned"


class Why(StrEnum):
    """Why a match has no winner."""

    WITHDRAWN = "withdrawn"
    DECLINED = "declined"
    NO_SHOW = "no_show"
    EXPIRED = "expired"
    LEFT = "left"
    BOTH_AWAY = "both_away"
    IDLE = "idle"


class RoundEnd(StrEnum):
    """What decided who took the smaller pile (C10, C13)."""

    CLAIMED = "claimed"
    HELD_BACK = "held_back"
    FEWER_CARDS = "fewer_cards"
    LEVEL = "level"


@dataclass(frozen=True, slots=True)
class Attachment:
    """The connection that holds a seat, or that a watcher looks through."""

    connection: str
    since: Millis


@dataclass(frozen=True, slots=True)
class Seat:
    player: str
    name: str  # empty once the account is deleted
    locale: str = ""
    level: int = 0  # a bot's; 0 for a person
    layout: Layout = field(default_factory=Layout)
    ready: bool = False
    attachment: Attachment | None = None
    away_since: Millis | None = None  # set only while their absence pauses the match
    paused_for: Millis = 0
    knows_as: str = ""  # the id of their own search, if they were seated here from it
    pace: Millis = USUAL_PACE  # the longest that their connection goes between frames (C19)
    heard: Millis | None = None  # their last frame, while another is owed
    silent: bool = False  # they have stopped answering or looking, or have left their search
    trips: tuple[Millis, ...] = ()  # the latest round trips, newest first, while frames are owed
    awaited: bool = False  # they have not come to this match, or have declined it (C22)
    no_show: bool = False  # C21
    wins: int = 0  # this evening, before this match

    @property
    def present(self) -> bool:
        return bool(self.level or (self.attachment and not self.silent))


@dataclass(frozen=True, slots=True)
class Watcher:
    player: str
    name: str
    locale: str
    seen: Millis  # when they came, or last looked away
    wins: int = 0  # this evening
    attachment: Attachment | None = None  # only while they are looking


@dataclass(frozen=True, slots=True)
class Pause:
    since: Millis
    interrupted: Phase
    resume_at: Millis | None = None  # set once everyone is back
    absent: tuple[int, ...] = ()  # the seats that have been away during it
    gives_way_at: Millis | None = None  # set while both are away and two wait in line (C28)


@dataclass(frozen=True, slots=True)
class Intent:
    """What the bot is about to do in a phase: say ready, make `move`, or claim."""

    at: Millis
    phase: Phase
    move: Move | None = None


@dataclass(frozen=True, slots=True)
class Invite:
    code: str
    secret: str
    link: str = ""  # kept only while the match waits


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    opponent: Opponent
    seats: tuple[Seat, ...]
    phase: Phase
    due: Millis  # when the phase runs out
    version: int = 0
    round: int = 1
    piles: tuple[tuple[Card, ...], ...] = ((), ())  # the top card comes last
    idle_at: Millis | None = None  # None until the first flip
    pause: Pause | None = None
    intent: Intent | None = None
    winner: int | None = None
    reason: Finish | None = None
    invite: Invite | None = None
    rematch: str | None = None
    why: Why | None = None
    ended_by: int | None = None  # the seat that declined or withdrew
    asker: int | None = None  # the seat that offers this match, until the first flip
    offer: Offer | None = None  # until the first flip
    began: Millis | None = None  # its opening, then its first flip, moved on by each pause
    took: Millis | None = None  # the playing time, once somebody is out
    held_until: Millis | None = None  # a search is not paired before this (C21)
    last_round: tuple[RoundEnd, int | None] | None = None  # and who took the smaller pile
    follows: str = ""  # the first match of its evening, if that is another
    watchers: tuple[Watcher, ...] = ()
    line: tuple[str, ...] = ()  # who has asked to play next, in order
    next_at: Millis | None = None  # when the next two are to be seated
    next: str | None = None  # their match

    @property
    def evening(self) -> str:
        """An evening goes by the id of its first match, which has the link. Strangers have none."""
        return self.follows or (self.id if self.invite else "")

    @property
    def successor(self) -> str | None:
        return self.next or self.rematch

    @property
    def started(self) -> bool:
        return self.idle_at is not None

    @property
    def searching(self) -> bool:
        return self.phase is Phase.WAITING and self.opponent is Opponent.ANYONE

    @property
    def just_paired(self) -> bool:
        """Two strangers have been seated together, and the first flip is still to come."""
        strangers = self.opponent is Opponent.ANYONE and self.asker is None
        return strangers and self.phase is Phase.FLIPPING and not self.started

    @property
    def tops(self) -> tuple[Card, ...]:
        return tuple(pile[-1] for pile in self.piles if pile)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def everyone(self) -> tuple[str, ...]:
        return (*self.players, *(watcher.player for watcher in self.watchers))

    def watcher(self, player: str) -> Watcher | None:
        return next((each for each in self.watchers if each.player == player), None)

    def watched_through(self, connection: str) -> Watcher | None:
        for watcher in self.watchers:
            if watcher.attachment and watcher.attachment.connection == connection:
                return watcher
        return None

    def seat_of(self, player: str) -> int:
        if player not in self.players:
            raise IllegalMove(Reason.ONLY_WATCHING if self.watcher(player) else Reason.NOT_FOUND)
        return self.players.index(player)

    def held_by(self, connection: str) -> int | None:
        for at, seat in enumerate(self.seats):
            if seat.attachment and seat.attachment.connection == connection:
                return at
        return None

    def can_play(self, seat: int) -> bool:
        tops = self.tops
        return any(fits(card, on=top) for card in self.seats[seat].layout.face_up for top in tops)

    def with_seat(self, at: int, seat: Seat) -> "Match":
        return replace(self, seats=(*self.seats[:at], seat, *self.seats[at + 1 :]))

    def with_watcher(self, watcher: Watcher) -> "Match":
        same = (watcher if each.player == watcher.player else each for each in self.watchers)
        return replace(self, watchers=tuple(same))

    def finished(
        self, reason: Finish, *, winner: int | None = None, why: Why | None = None
    ) -> "Match":
        seats = tuple(
            replace(seat, ready=False, away_since=None, heard=None, trips=()) for seat in self.seats
        )
        over = replace(self, phase=Phase.FINISHED, seats=seats, pause=None, intent=None)
        return replace(over, reason=reason, winner=winner, why=why)
