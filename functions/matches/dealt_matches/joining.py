"""Following a friend's invite."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance
from dealt_core.games import invites, versioned
from dealt_core.games.invites import Game, Guesses
from dealt_core.games.matches import open_matches, repository
from dealt_core.games.matches.changes import Changeable, Step
from dealt_core.games.matches.items import MatchItem, OpenMatches
from dealt_core.games.matches.news import MatchNoticeKind, about_match
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.fields import InviteRequest
from dealt_core.http.request import current
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import ReadItems
from dealt_matches.common import about, as_seat, changing, look, tell
from dealt_rules.crapette import consent, seating
from dealt_rules.crapette.state import Match, Millis
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()


T = TypeVar("T")


@router.post(
    "/v1/matches/join",
    **about(
        "join_match", "Take the other seat", "not_found", "match_full", "rate_limited", "too_many"
    ),
)
def join(body: InviteRequest) -> MatchView:
    return _following(body, _sit, look)


@router.post(
    "/v1/matches/decline",
    status_code=204,
    **about(
        "decline_invite",
        "Say no to an invite",
        "not_found",
        "match_full",
        "rate_limited",
        "already_started",
    ),
)
def decline(body: InviteRequest) -> None:
    def act(caller: Caller, stored: StoredMatch) -> Decision:
        rule = partial(consent.decline_invite, player=caller.id, avoids=caller.profile.avoids)
        return changing(stored, rule)

    _following(body, act, no_content)


def _following(
    body: InviteRequest,
    act: Callable[[Caller, StoredMatch], Decision],
    answer: Callable[[Caller, str], T],
) -> T:
    request = current()
    counted = OpenMatches.key(request.player)
    text = body.code or body.link or ""
    pasted = invites.read(text)
    if pasted.game or (body.code is None and not pasted.code):
        match_id, secret = invites.read_link(text, Game.MATCH)
        return command(
            lambda caller: act(caller, _opened(match_id, secret, caller.found)),
            answer,
            reads=[MatchItem.key(match_id), counted],
        )
    guesses, code_key = Guesses(player=request.player, ip=request.ip), invites.typed_key(text)

    def decide(caller: Caller) -> Decision:
        guesses.require_left(caller.found)
        code = caller.found.get(code_key)
        if code is None or code.game != Game.MATCH:
            raise guesses.wrong()
        stored = repository.load(code.target, caller.found)
        if stored is None:
            raise guesses.wrong()
        with guesses.hiding_blocks():
            decision = act(caller, stored)
        decision.writes += tuple(guesses.checks())
        return decision

    return command(decide, answer, reads=[code_key, counted, *guesses.keys])


def _sit(caller: Caller, stored: StoredMatch) -> Decision:
    def rule(match: Match, now: Millis) -> Step:
        seat, avoids = as_seat(caller), caller.profile.avoids
        return Step(seating.join(match, seat, avoids=avoids, now=now, rng=chance.rng()))

    joined = versioned.prepare(Changeable(stored), rule)
    match, told = joined.match, joined.match if joined.news else None
    if caller.id in stored.match.players:
        return Decision(*joined.writes, result=match.id, then=lambda: tell(told))
    entry = open_matches.entering(caller.id, match.id, caller.found)
    host = match.seats[0].player
    notice = about_match(MatchNoticeKind.FRIEND_ARRIVED, match=match.id, to=host, actor=caller.id)
    writes = (*joined.writes, *entry.writes, notice)
    return Decision(*writes, result=match.id, then=lambda: tell(told, entry.gave_way))


def _opened(match_id: str, secret: str, found: ReadItems) -> StoredMatch:
    stored = repository.load(match_id, found)
    if not (
        stored and stored.match.invite and invites.opens(secret, kept=stored.match.invite.secret)
    ):
        raise Problem("not_found")
    return stored
