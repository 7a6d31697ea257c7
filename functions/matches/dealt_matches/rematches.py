"""Offering a rematch, and accepting one."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance, clock
from dealt_core.games.matches import broadcast, maintenance, repository
from dealt_core.games.matches.items import MatchItem, OpenMatches
from dealt_core.games.matches.news import MatchNoticeKind, about_match
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.players.profiles import Profile
from dealt_matches.common import MATCH, about, changing, look, opening, own_match
from dealt_rules.crapette import seating
from dealt_rules.crapette.timing import settle
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()


@router.post(
    f"{MATCH}/rematch",
    **about(
        "rematch_match", "Play again", "not_found", "match_not_finished", "unavailable", "too_many"
    ),
)
def rematch(match: str) -> MatchView:
    def decide(caller: Caller) -> Decision:
        stored = own_match(caller, match)
        if offered := stored.match.rematch:
            return changing(own_match(caller, offered), lambda m: seating.come_to(m, caller.id))
        return _offer(caller, stored)

    def answer(caller: Caller, result: str) -> MatchView:
        if caller.repeat and (old := repository.load(match)):
            # The first request may have been cut off before its posts. One read is no snapshot,
            # and can show a receipt without its rematch, hence a second.
            broadcast.tell(old.match, clock.millis())
        return look(caller, result)

    return command(decide, answer, reads=[MatchItem.key(match), OpenMatches.key(current().player)])


def _offer(caller: Caller, stored: StoredMatch) -> Decision:
    now, rng = clock.millis(), chance.rng()
    others = [
        seat.player for seat in stored.match.seats if not seat.level and seat.player != caller.id
    ]
    other = store.get(Profile.key(others[0])) if others else None
    gone = () if other and other.active else others
    old, new = seating.rematch(
        settle(stored.match, now, rng),
        chance.new_dated_id(),
        now,
        rng,
        asker=caller.id,
        avoids=caller.profile.avoids.union(gone),
    )
    old, writes = stored.saving(old)
    new = maintenance.named(new, caller.id, caller.profile.name)
    if other:
        new = maintenance.named(new, other.player, other.name)
        offered = MatchNoticeKind.REMATCH_OFFERED
        notice = about_match(offered, match=new.id, to=other.player, actor=caller.id)
        writes += [other.unchanged(), notice]
    return opening(caller, new, *writes, changed=old)
