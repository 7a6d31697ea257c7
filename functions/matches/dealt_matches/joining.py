"""Following a friend's invite."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games import invites
from dealt_core.games.invites import Game, Guesses
from dealt_core.games.matches import broadcast, repository
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.fields import InviteRequest, LinkRequest
from dealt_core.http.request import current
from dealt_core.platform import chance, clock
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Found, Write
from dealt_matches.common import about, answer, as_seat, look, own_match
from dealt_rules.crapette import seating
from dealt_rules.crapette.state import Phase
from dealt_rules.crapette.timing import settle
from dealt_rules.crapette.view import MatchView
from dealt_rules.illegal import IllegalMove, Reason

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
    caller = authenticate(MatchItem.key(match_id))
    if caller.repeat is not None:
        return look(caller, own_match(caller, caller.repeat))
    return _sit(caller, _opened(match_id, secret, caller.found))


def _join_by_code(typed: str) -> MatchView:
    request = current()
    guesses, code_key = Guesses(player=request.player, ip=request.ip), invites.typed_key(typed)
    caller = authenticate(code_key, *guesses.keys)
    if caller.repeat is not None:
        return look(caller, own_match(caller, caller.repeat))
    guesses.require_left(caller.found)
    code = caller.found.get(code_key)
    stored = repository.load(code.target) if code and code.game == Game.MATCH else None
    if stored is None:
        raise guesses.wrong()
    try:
        return _sit(caller, stored, guesses.still_left())
    except IllegalMove as refusal:
        if refusal.reason is Reason.NOT_FOUND:  # a block, or an invite that is over
            raise guesses.wrong() from None
        raise


def _sit(caller: Caller, stored: StoredMatch, *also: Write) -> MatchView:
    now, rng = clock.millis(), chance.rng()
    match = settle(stored.match, now, rng)
    match = seating.join(match, as_seat(caller), avoids=caller.profile.avoids, now=now, rng=rng)
    match, writes = stored.saving(match)
    caller.commit(*writes, *also, result=match.id)
    if writes:
        broadcast.tell(match, now)
    return answer(caller, match, now)


def _opened(match_id: str, secret: str, found: Found | None = None) -> StoredMatch:
    stored = repository.load(match_id, found)
    if not (
        stored and stored.match.invite and invites.opens(secret, kept=stored.match.invite.secret)
    ):
        raise Problem("not_found")
    return stored
