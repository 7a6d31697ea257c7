"""Making a match: for a friend, by name, against a bot, or with whoever else waits."""

from typing import Annotated

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictInt, StrictStr, model_validator

from dealt_core import chance, clock
from dealt_core.games import invites
from dealt_core.games.invites import Code, Game
from dealt_core.games.matches.items import OpenMatches
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.platform.problems import invalid
from dealt_core.platform.store import Key
from dealt_matches import challenges, searching
from dealt_matches.common import about, as_seat, look, opening
from dealt_rules.crapette import seating
from dealt_rules.crapette.bots import SKILLS
from dealt_rules.crapette.state import INVITE_LASTS, SECOND, Invite, Opponent
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()


class CreateMatchRequest(Body):
    opponent: Opponent = Opponent.FRIEND
    level: Annotated[StrictInt, Field(ge=min(SKILLS), le=max(SKILLS))] | None = Field(
        None, description="A bot's level. Without it, 1."
    )
    player: StrictStr | None = Field(
        None,
        description="Challenge this player. You must have shared a table, or a match as friends.",
    )

    @model_validator(mode="after")
    def _a_challenge_is_between_friends(self) -> "CreateMatchRequest":
        if self.player is not None and self.opponent is not Opponent.FRIEND:
            raise invalid("opponent", "choice", expected=Opponent.FRIEND.value)
        return self


@router.post(
    "/v1/matches",
    status_code=201,
    **about(
        "create_match",
        "Open a match, or challenge a friend",
        "too_many",
        "not_found",
        "rate_limited",
    ),
)
def create(body: CreateMatchRequest) -> MatchView:
    codes = invites.candidates() if body.opponent is Opponent.FRIEND else []
    player = current().player
    searches = searching.keys(player) if body.opponent is Opponent.ANYONE else []
    challenged = [] if body.player is None else challenges.keys(player, body.player)
    match_id = chance.new_dated_id()

    def decide(caller: Caller) -> Decision:
        if body.opponent is Opponent.FRIEND:
            return _invite_friend(caller, match_id, codes, body.player)
        if body.opponent is Opponent.ANYONE:
            return searching.search(caller, match_id)
        level = body.level or min(SKILLS)
        return opening(
            caller, seating.face_bot(match_id, as_seat(caller), level, clock.millis(), chance.rng())
        )

    def answer(caller: Caller, result: str) -> MatchView:
        return look(caller, result, id_known=result != match_id)

    return command(decide, answer, reads=[*codes, *searches, *challenged, OpenMatches.key(player)])


def _invite_friend(
    caller: Caller, match_id: str, codes: list[Key[Code]], player: str | None
) -> Decision:
    secret = invites.new_link_secret()
    link = invites.link(caller.request.base_url, Game.MATCH, match_id, secret)
    invite = Invite(invites.free_code(caller.found, codes), secret, link)
    now = clock.millis()
    claim = invites.claim(invite.code, Game.MATCH, match_id, ttl=(now + INVITE_LASTS) // SECOND + 1)
    if player is not None:
        return challenges.challenge(caller, player, match_id, invite, claim)
    return opening(caller, seating.invite_friend(match_id, as_seat(caller), invite, now), claim)
