"""What was best at a table (D54), out of the cards and the emoji that one reader may see."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from dealt_rules.dealt.cards import CardState, ServedCard
from dealt_rules.dealt.state import Summary


@dataclass(frozen=True, slots=True)
class EmojiCount:
    emoji: str
    count: int
    mine: bool


@dataclass(frozen=True, slots=True)
class Reactions:
    """What has been said of one card."""

    notes: int = 0
    emoji: tuple[EmojiCount, ...] = ()
    fans: int = 0  # the players who left any emoji


class MomentKind(StrEnum):
    """From the proudest."""

    DID = "did"
    COUNTERED = "countered"
    SERVED = "served"


@dataclass(frozen=True, slots=True)
class BestMoment:
    player: str
    card: str
    kind: MomentKind


@dataclass(frozen=True, slots=True)
class Chain:
    card: str
    counters: int


@dataclass(frozen=True, slots=True)
class TableSummary(Summary):
    dare_of_the_table: str | None
    best_moments: tuple[BestMoment, ...]
    longest_chain: Chain | None


def with_highlights(
    summary: Summary, readable: Mapping[ServedCard, Reactions], players: tuple[str, ...]
) -> TableSummary:
    """Of cards that tie, the first served is taken."""
    # A veto says that a card went too far, and nobody should be reminded of it.
    cards = [served for served in readable if served.state is not CardState.VETOED]

    def acclaim(served: ServedCard) -> tuple[int, int]:
        """People before emoji, so that one busy thumb decides nothing."""
        reactions = readable[served]
        return reactions.fans, sum(each.count for each in reactions.emoji)

    def best_of(player: str) -> BestMoment | None:
        theirs = [(kind, c) for kind in MomentKind for c in cards if _took_part(player, c, kind)]
        if not theirs:
            return None
        candidates = (served for kind, served in theirs if kind is theirs[0][0])
        best = max(candidates, key=lambda c: (acclaim(c), c.card.dare.intensity.rank))
        return BestMoment(player, best.card.id, theirs[0][0])

    favourite = max((c for c in cards if readable[c].fans), key=acclaim, default=None)
    chain = max((c for c in cards if c.counters), key=lambda c: c.counters, default=None)
    return TableSummary(
        summary.most_served,
        summary.most_done,
        summary.most_refused,
        summary.unfinished,
        summary.unanswered,
        dare_of_the_table=favourite.card.id if favourite else None,
        best_moments=tuple(filter(None, map(best_of, players))),
        longest_chain=Chain(chain.card.id, chain.counters) if chain else None,
    )


def _took_part(player: str, served: ServedCard, kind: MomentKind) -> bool:
    match kind:
        case MomentKind.DID:
            return served.state is CardState.DONE and served.target == player
        case MomentKind.COUNTERED:
            return player in (served.first_target, served.served_by)[: served.counters]
        case MomentKind.SERVED:
            return served.served_by == player
