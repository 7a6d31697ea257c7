"""Making a match: for a friend, against a bot, or with whoever else waits."""

from typing import Annotated

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictInt

from dealt_core import chance, clock
from dealt_core.games import invites
from dealt_core.games.invites import Code, Game
from dealt_core.games.matches.items import OpenMatches
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.platform.store import Key
from dealt_matches import searching
from dealt_matches.common import about, as_seat, look, opening
from dealt_rules.crapette import seating
from dealt_rules.crapette.bots import SKILLS
from dealt_rules.crapette.state import SECOND, Invite, Opponent
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()


class CreateMatchRequest(Body):
    opponent: Opponent = Opponent.FRIEND
    level: Annotated[StrictInt, Field(ge=min(SKILLS), le=max(SKILLS))] | None = Field(
        None, description="A bot's level. Without it, 1."
    )


@router.post("/v1/matches", status_code=201, **about("create_match", "Open a match", "too_many"))
def create(body: CreateMatchRequest) -> MatchView:
    codes = invites.candidates() if body.opponent is Opponent.FRIEND else []
    player = current().player
    searches = searching.keys(player) if body.opponent is Opponent.ANYONE else []
    match_id = chance.new_dated_id()

    def decide(caller: Caller) -> Decision:
        if body.opponent is Opponent.FRIEND:
            return _invite_friend(caller, match_id, codes)
        if body.opponent is Opponent.ANYONE:
            return searching.search(caller, match_id)
        level = body.level or min(SKILLS)
        return opening(
            caller, seating.face_bot(match_id, as_seat(caller), level, clock.millis(), chance.rng())
        )

    def answer(caller: Caller, result: str) -> MatchView:
        return look(caller, result, id_known=result != match_id)

    return command(decide, answer, reads=[*codes, *searches, OpenMatches.key(player)])


def _invite_friend(caller: Caller, match_id: str, codes: list[Key[Code]]) -> Decision:
    secret = invites.new_link_secret()
    link = invites.link(caller.request.base_url, Game.MATCH, match_id, secret)
    invite = Invite(invites.free_code(caller.found, codes), secret, link)
    match = seating.invite_friend(match_id, as_seat(caller), invite, clock.millis())
    return opening(
        caller, match, invites.claim(invite.code, Game.MATCH, match_id, ttl=match.due // SECOND + 1)
    )
