"""Making a match: for a friend, against a bot, with whoever else waits, or as a rematch."""

from collections.abc import Callable
from typing import Annotated

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictInt

from dealt_core.games import invites
from dealt_core.games.invites import Code, Game
from dealt_core.games.matches import broadcast, repository
from dealt_core.games.matches.items import MatchItem, Search
from dealt_core.http.auth import Caller
from dealt_core.http.commands import (
    Decision,
    command,
)
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.platform import chance, clock, store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Key, Write
from dealt_core.players.profiles import Profile
from dealt_matches.common import MATCH, about, as_seat, look, own_match
from dealt_rules.crapette import seating
from dealt_rules.crapette.bots import SKILLS
from dealt_rules.crapette.state import SECOND, Invite, Match, Opponent
from dealt_rules.crapette.timing import settle
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()


class CreateMatchRequest(Body):
    opponent: Opponent = Opponent.FRIEND
    level: Annotated[StrictInt, Field(ge=min(SKILLS), le=max(SKILLS))] | None = Field(
        None, description="A bot's level. Without it, 1."
    )


@router.post("/v1/matches", status_code=201, **about("create_match", "Open a match"))
def create(body: CreateMatchRequest) -> MatchView:
    codes = invites.candidates() if body.opponent is Opponent.FRIEND else []
    searches = [Search.key(current().player)] if body.opponent is Opponent.ANYONE else []
    match_id = chance.new_dated_id()

    def decide(caller: Caller) -> Decision:
        if body.opponent is Opponent.FRIEND:
            return _invite_friend(caller, match_id, codes)
        if body.opponent is Opponent.ANYONE:
            return _search(caller, match_id)
        level = body.level or min(SKILLS)
        return _new(
            seating.face_bot(match_id, as_seat(caller), level, clock.millis(), chance.rng())
        )

    def answer(caller: Caller, result: str) -> MatchView:
        return look(caller, result, id_known=result != match_id)

    return command(decide, answer, reads=[*codes, *searches])


@router.post(
    f"{MATCH}/rematch",
    **about("rematch_match", "Play again", "not_found", "match_not_finished", "unavailable"),
)
def rematch(match: str) -> MatchView:
    def answer(caller: Caller, result: str) -> MatchView:
        if caller.repeat and (old := repository.load(match)):
            # The first request may have been cut off before its posts. One read is no snapshot,
            # and can show a receipt without its rematch, hence a second.
            broadcast.tell(old.match, clock.millis())
        return look(caller, result)

    return command(lambda caller: _rematch(caller, match), answer, reads=[MatchItem.key(match)])


def _rematch(caller: Caller, match_id: str) -> Decision:
    stored, now, rng = own_match(caller, match_id), clock.millis(), chance.rng()
    if stored.match.rematch:
        return Decision(result=stored.match.rematch)
    old, new = seating.rematch(settle(stored.match, now, rng), chance.new_dated_id(), now, rng)
    old, writes = stored.saving(old)
    new = seating.rename(new, caller.id, caller.profile.name)
    other = new.seats[1 - new.seat_of(caller.id)]
    if not other.level:
        profile = store.get(Profile.key(other.player))
        if profile is None or not profile.active or other.player in caller.profile.avoids:
            raise Problem("unavailable")
        new = seating.rename(new, other.player, profile.name)
        writes.append(profile.unchanged())
    return _new(new, *writes, then=lambda: broadcast.tell(old, now))


def _invite_friend(caller: Caller, match_id: str, codes: list[Key[Code]]) -> Decision:
    secret = invites.new_link_secret()
    link = invites.link(caller.request.base_url, Game.MATCH, match_id, secret)
    invite = Invite(invites.free_code(caller.found, codes), secret, link)
    match = seating.invite_friend(match_id, as_seat(caller), invite, clock.millis())
    return _new(
        match, invites.claim(invite.code, Game.MATCH, match_id, ttl=match.due // SECOND + 1)
    )


def _search(caller: Caller, match_id: str) -> Decision:
    """Asking again while a search is open prolongs that one, or a player could be paired twice."""
    key, now = Search.key(caller.id), clock.millis()
    latest = caller.found.get(key)
    if latest:
        stored = repository.load(latest.match, caller.found.fetch(MatchItem.key(latest.match)))
        if stored and stored.match.searching and now < stored.match.due:
            match, writes = stored.saving(seating.keep_searching(stored.match, now))
            return Decision(*writes, result=match.id)
    mark = key.new(match=match_id, ttl=now // SECOND + int(repository.KEPT.total_seconds()))
    as_read = (Search.match == latest.match) if latest else store.vacant()
    return _new(seating.search(match_id, as_seat(caller), now), store.put(mark, as_read))


def _new(match: Match, *also: Write, then: Callable[[], object] | None = None) -> Decision:
    _, writes = repository.creating(match)
    return Decision(*writes, *also, result=match.id, then=then)
