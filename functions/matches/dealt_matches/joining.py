"""Following a friend's invite."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games import invites, versioned
from dealt_core.games.invites import Game, Guesses
from dealt_core.games.matches import broadcast, repository
from dealt_core.games.matches.changes import Changeable, Step
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.http.auth import Caller
from dealt_core.http.commands import (
    Decision,
    command,
)
from dealt_core.http.fields import InviteRequest, LinkRequest
from dealt_core.http.request import current
from dealt_core.platform import chance, clock
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Found, Write
from dealt_matches.common import about, as_seat, look
from dealt_rules.crapette import seating
from dealt_rules.crapette.state import Match, Millis, Phase
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()


@dataclass(frozen=True)
class MatchPreview:
    name: str  # of the player who invites
    full: bool


@router.post(
    "/v1/matches/preview", **about("preview_match", "See who a link invites to play", "not_found")
)
def preview(body: LinkRequest) -> MatchPreview:
    match = _opened(*invites.read_link(body.link, Game.MATCH)).match
    full, host = len(match.seats) == 2, match.seats[0].name
    waits = match.phase is Phase.WAITING and clock.millis() < match.due
    if not host or not (full or waits):
        raise Problem("not_found")
    return MatchPreview(host, full)


@router.post(
    "/v1/matches/join",
    **about("join_match", "Take the other seat", "not_found", "match_full", "rate_limited"),
)
def join(body: InviteRequest) -> MatchView:
    if body.code is not None:
        return _join_by_code(body.code)
    match_id, secret = invites.read_link(body.link or "", Game.MATCH)
    return command(
        lambda caller: _sit(caller, _opened(match_id, secret, caller.found)),
        look,
        reads=[MatchItem.key(match_id)],
    )


def _join_by_code(typed: str) -> MatchView:
    request = current()
    guesses, code_key = Guesses(player=request.player, ip=request.ip), invites.typed_key(typed)

    def decide(caller: Caller) -> Decision:
        guesses.require_left(caller.found)
        code = caller.found.get(code_key)
        if code is None or code.game != Game.MATCH:
            raise guesses.wrong()
        stored = repository.load(code.target, caller.found.fetch(MatchItem.key(code.target)))
        if stored is None:
            raise guesses.wrong()
        with guesses.hiding_blocks():
            return _sit(caller, stored, guesses.still_left())

    return command(decide, look, reads=[code_key, *guesses.keys])


def _sit(caller: Caller, stored: StoredMatch, *also: Write) -> Decision:
    def rule(match: Match, now: Millis) -> Step:
        seat, avoids = as_seat(caller), caller.profile.avoids
        return Step(seating.join(match, seat, avoids=avoids, now=now, rng=chance.rng()), also=also)

    joined = versioned.prepare(Changeable(stored), rule)
    return Decision(
        *joined.writes,
        result=joined.match.id,
        then=lambda: broadcast.tell(joined.match, joined.now) if joined.news else None,
    )


def _opened(match_id: str, secret: str, found: Found | None = None) -> StoredMatch:
    stored = repository.load(match_id, found)
    if not (
        stored and stored.match.invite and invites.opens(secret, kept=stored.match.invite.secret)
    ):
        raise Problem("not_found")
    return stored
