"""All that a player may see of a table (D11). What is not listed here stays secret."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from dealt_rules.dealt.actions import CardAction, PlayerAction, TableAction
from dealt_rules.dealt.cards import Audience, CardState, Intensity
from dealt_rules.dealt.dealing import MixedLimits
from dealt_rules.dealt.highlights import EmojiCount, TableSummary
from dealt_rules.dealt.state import Status, Term


class OnSilence(StrEnum):
    ACCEPTS = "accepts"
    EXPIRES = "expires"


@dataclass(frozen=True, slots=True)
class TableInvite:
    code: str
    link: str


@dataclass(frozen=True, slots=True)
class Knock:
    id: str
    name: str
    actions: tuple[PlayerAction, ...]
    why_not: dict[str, str]


@dataclass(frozen=True, slots=True)
class NamedPlayer:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class TablePlayer:
    id: str
    name: str
    limit: Intensity
    seated: bool
    hand_size: int
    counters: int
    shields: int
    served: int
    done: int
    refused: int
    bot: bool
    deleted: bool
    removed: bool
    unreachable: bool
    actions: tuple[PlayerAction, ...]
    why_not: dict[str, str]


@dataclass(frozen=True, slots=True)
class HandCard:
    id: str
    text: str | None
    intensity: Intensity
    actions: tuple[CardAction, ...]
    targets: tuple[str, ...]
    why_not: dict[str, str]


@dataclass(frozen=True, slots=True)
class TableCard:
    id: str
    text: str | None
    intensity: Intensity
    state: CardState
    served_by: str
    sender: str
    target: str
    answer_by: datetime | None
    on_silence: OnSilence | None
    served_at: datetime
    answered_at: datetime | None
    closed_at: datetime | None
    nudge_at: datetime | None
    undo_until: datetime | None
    counters: int
    author: str | None
    notes: int
    emoji: tuple[EmojiCount, ...]
    actions: tuple[CardAction, ...]
    why_not: dict[str, str]


@dataclass(frozen=True, slots=True)
class OwnDare:
    id: str
    text: str
    intensity: Intensity
    audience: Audience


@dataclass(frozen=True, slots=True)
class TableView:
    id: str
    name: str
    status: Status
    version: int
    deck: str
    term: Term
    host: str
    me: str
    now: datetime
    ends_at: datetime | None
    invite: TableInvite | None
    knocks: tuple[Knock, ...]
    players: tuple[TablePlayer, ...]
    hand: tuple[HandCard, ...]
    cards: tuple[TableCard, ...]
    summary: TableSummary | None
    rematch: str | None
    sequel: str | None
    earlier_sequels: tuple[str, ...]
    invited: tuple[NamedPlayer, ...]
    deck_name: str | None
    started_at: datetime | None
    remote: bool
    shared_invite: bool
    practice: bool
    bot_moves_at: datetime | None
    closed: bool
    own_dares: bool
    my_dares: tuple[OwnDare, ...]
    dares_written: int
    mixed_limits: MixedLimits | None
    actions: tuple[TableAction, ...]
    why_not: dict[str, str]
