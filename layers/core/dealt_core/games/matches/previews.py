"""What an invite shows to whoever holds its link."""

from dataclasses import dataclass

from dealt_core import chance, clock
from dealt_core.games import invites
from dealt_core.games.matches import repository
from dealt_core.platform.store import ReadItems
from dealt_core.players import moderation
from dealt_rules.crapette.state import Match, Phase
from dealt_rules.crapette.timing import settle


@dataclass(frozen=True)
class MatchPreview:
    name: str
    state: invites.InviteState
    seated: bool
    match: str | None


def opened(found: ReadItems, link: invites.Pasted) -> Match | None:
    """The match that a link invites to, if its secret is right."""
    stored = repository.load(link.target, found)
    invite = stored.match.invite if stored else None
    right = invite is not None and invites.opens(link.secret, kept=invite.secret)
    return stored.match if stored and right else None


def of(match: Match, viewer: str, *, nameless: str) -> MatchPreview:
    match = settle(match, clock.millis(), chance.rng())
    seated = viewer in match.players
    state = invites.InviteState.FULL if len(match.seats) == 2 else invites.InviteState.OPEN
    return MatchPreview(
        name=moderation.mask(match.seats[0].name) or nameless,
        state=invites.InviteState.OVER if match.phase is Phase.FINISHED else state,
        seated=seated,
        match=match.id if seated else None,
    )
