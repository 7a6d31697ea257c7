"""Making a match: for a friend, against a bot, with whoever else waits, or as a rematch."""

from typing import Annotated

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictInt

from dealt_core.games import invites
from dealt_core.games.invites import Code, Game
from dealt_core.games.matches import broadcast, pairing, repository
from dealt_core.games.matches.changes import Changed
from dealt_core.games.matches.items import MatchItem, Search
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.platform import chance, clock, store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Key, Write
from dealt_core.players.profiles import Profile
from dealt_matches.common import MATCH, about, answer, as_seat, look, own_match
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
    caller = authenticate(*codes, *searches)
    if caller.repeat is not None:
        return look(caller, own_match(caller, caller.repeat))
    if body.opponent is Opponent.FRIEND:
        return _invite_friend(caller, codes)
    if body.opponent is Opponent.ANYONE:
        return _search(caller)
    now, level = clock.millis(), body.level or min(SKILLS)
    match = seating.face_bot(chance.new_dated_id(), as_seat(caller), level, now, chance.rng())
    return answer(caller, _commit_new(caller, match), now)


@router.post(
    f"{MATCH}/rematch",
    **about("rematch_match", "Play again", "not_found", "match_not_finished", "unavailable"),
)
def rematch(match: str) -> MatchView:
    caller = authenticate(MatchItem.key(match))
    now, rng = clock.millis(), chance.rng()
    if caller.repeat is not None:
        # Read again: one read is no snapshot, and can show a receipt without its rematch.
        broadcast.tell(own_match(caller, match).match, now)
        return look(caller, own_match(caller, caller.repeat))
    stored = own_match(caller, match, caller.found)
    if stored.match.rematch:
        caller.commit(result=stored.match.rematch)
        return look(caller, own_match(caller, stored.match.rematch))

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
    new = _commit_new(caller, new, *writes)
    broadcast.tell(old, now)
    return answer(caller, new, now)


def _invite_friend(caller: Caller, codes: list[Key[Code]]) -> MatchView:
    match_id, secret, now = chance.new_dated_id(), invites.new_link_secret(), clock.millis()
    link = invites.link(caller.request.base_url, Game.MATCH, match_id, secret)
    invite = Invite(invites.free_code(caller.found, codes), secret, link)
    match = seating.invite_friend(match_id, as_seat(caller), invite, now)
    code = invites.claim(invite.code, Game.MATCH, match_id, ttl=match.due // SECOND + 1)
    return answer(caller, _commit_new(caller, match, code), now)


def _search(caller: Caller) -> MatchView:
    """Asking again while a search is open prolongs that one, or a player could be paired twice."""
    key, now = Search.key(caller.id), clock.millis()
    latest = caller.found.get(key)
    stored = repository.load(latest.match) if latest else None
    if stored and stored.match.searching and now < stored.match.due:
        match, writes = stored.saving(seating.keep_searching(stored.match, now))
        caller.commit(*writes, result=match.id)
        found = pairing.look(Changed(match, now, news=False))
    else:
        match = seating.search(chance.new_dated_id(), as_seat(caller), now)
        mark = key.new(match=match.id, ttl=now // SECOND + int(repository.KEPT.total_seconds()))
        as_read = (Search.match == latest.match) if latest else store.vacant()
        match = _commit_new(caller, match, store.put(mark, as_read))
        found = pairing.look(Changed(match, now, news=False), id_known=False)
    if found.news:
        broadcast.tell(found.match, found.now)
    return answer(caller, found.match, found.now)


def _commit_new(caller: Caller, match: Match, *also: Write) -> Match:
    match, writes = repository.creating(match)
    caller.commit(*writes, *also, result=match.id)
    return match
