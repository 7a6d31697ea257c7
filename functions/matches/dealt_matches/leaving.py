"""Ending a match without the socket, which may be down."""

from collections.abc import Callable

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.matches.items import MatchItem
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command
from dealt_matches.common import MATCH, about, changing, look, own_match
from dealt_rules.crapette import consent, moves
from dealt_rules.crapette.state import Match
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()


@router.post(f"{MATCH}/resign", **about("resign_match", "Give up", "not_found", "only_watching"))
def resign(match: str) -> MatchView:
    return _leave(match, moves.resign)


@router.post(
    f"{MATCH}/decline",
    **about(
        "decline_match",
        "Call a match off before its first flip, with no winner",
        "not_found",
        "already_started",
        "only_watching",
    ),
)
def decline(match: str) -> MatchView:
    return _leave(match, consent.decline)


def _leave(match_id: str, rule: Callable[[Match, int], Match]) -> MatchView:
    def decide(caller: Caller) -> Decision:
        return changing(own_match(caller, match_id), lambda m: rule(m, m.seat_of(caller.id)))

    return command(decide, look, reads=[MatchItem.key(match_id)], budgeted=False)
