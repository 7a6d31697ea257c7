"""A player's results, added up."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.matches import records
from dealt_core.games.matches.records import MatchRecord, MatchScore, Rivalry
from dealt_core.http.auth import authenticate
from dealt_core.http.request import current
from dealt_matches.common import about

router = APIGatewayHttpRouter()


@router.get("/v1/me/races", **about("get_races", "Your wins, rating and best times"))
def mine() -> MatchRecord:
    caller = authenticate(*records.keys(current().player))
    return records.record_of(caller.id, caller.found)


@router.get("/v1/me/races/<player>", **about("get_score", "The score between you and a player"))
def against(player: str) -> MatchScore:
    caller = authenticate(Rivalry.key(current().player, player))
    return records.score(caller.id, player, caller.found)
