"""What an invite shows to whoever holds its link."""

from dataclasses import dataclass, field

from dealt_core import chance, clock
from dealt_core.games import invites
from dealt_core.games.matches import evenings, repository
from dealt_core.platform.store import ReadItems
from dealt_core.players import moderation
from dealt_rules.crapette import watching
from dealt_rules.crapette.state import Match, Phase
from dealt_rules.crapette.timing import settle


@dataclass(frozen=True)
class MatchPreview:
    name: str
    state: invites.InviteState
    seated: bool
    match: str | None
    players: list[str] = field(default_factory=list)
    can_watch: bool = False
    watching: bool = False


def opened(found: ReadItems, link: invites.Pasted) -> Match | None:
    """The match that a link's evening has come to, if its secret is right."""
    stored = repository.load(link.target, found)
    invite = stored.match.invite if stored else None
    right = invite is not None and invites.opens(link.secret, kept=invite.secret)
    return evenings.latest(stored, found).match if stored and right else None


def of(match: Match, viewer: str, *, nameless: str) -> MatchPreview:
    now = clock.millis()
    match = settle(match, now, chance.rng())
    names = [moderation.mask(seat.name) or nameless for seat in match.seats]
    over = match.successor is not None or watching.evening_is_over(match, now)
    seated = viewer in match.players
    state = invites.InviteState.FULL if len(match.seats) == 2 else invites.InviteState.OPEN
    return MatchPreview(
        name=names[0],
        state=invites.InviteState.OVER if match.phase is Phase.FINISHED else state,
        seated=seated,
        match=match.id if viewer in match.everyone else None,
        players=names,
        can_watch=not over and watching.has_room(match, now),
        watching=match.watcher(viewer) is not None,
    )
