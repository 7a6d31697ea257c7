"""What an invite shows to whoever holds its link."""

from dataclasses import dataclass
from typing import Literal

from dealt_core import chance, clock
from dealt_core.players import moderation
from dealt_rules.crapette.state import Match, Phase
from dealt_rules.crapette.timing import settle


@dataclass(frozen=True)
class MatchPreview:
    name: str
    full: bool
    state: Literal["open", "full", "over"]
    seated: bool
    match: str | None


def of(match: Match, viewer: str | None = None) -> MatchPreview:
    match = settle(match, clock.millis(), chance.rng())
    full, seated = len(match.seats) == 2, viewer in match.players
    return MatchPreview(
        name=moderation.mask(match.seats[0].name),
        full=full,
        state="over" if match.phase is Phase.FINISHED else "full" if full else "open",
        seated=seated,
        match=match.id if seated else None,
    )
