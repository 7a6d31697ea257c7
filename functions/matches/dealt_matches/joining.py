"""Following a friend's invite."""

from functools import partial

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance
from dealt_core.games import versioned
from dealt_core.games.matches import open_matches
from dealt_core.games.matches.changes import Changeable, Step
from dealt_core.games.matches.items import Attendance
from dealt_core.games.matches.news import MatchNoticeKind, about_match
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, no_content
from dealt_core.http.fields import InviteRequest
from dealt_core.platform.problems import Problem
from dealt_matches.common import about, as_seat, changing, look, tell
from dealt_matches.invited import following
from dealt_rules.crapette import consent, seating
from dealt_rules.crapette.state import Match, Millis
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()


@router.post(
    "/v1/matches/join",
    **about(
        "join_match",
        "Take the other seat",
        *("not_found", "match_full", "sent_away", "rate_limited", "too_many"),
    ),
)
def join(body: InviteRequest) -> MatchView:
    return following(body, _sit, look)


@router.post(
    "/v1/matches/decline",
    status_code=204,
    **about(
        "decline_invite",
        "Say no to an invite",
        "not_found",
        "match_full",
        "sent_away",
        "rate_limited",
        "already_started",
    ),
)
def decline(body: InviteRequest) -> None:
    def act(caller: Caller, stored: StoredMatch) -> Decision:
        _refuse_if_sent_away(caller, stored)
        rule = partial(consent.decline_invite, player=caller.id, avoids=caller.profile.avoids)
        return changing(stored, rule)

    following(body, act, no_content, budgeted=False)


def _refuse_if_sent_away(caller: Caller, stored: StoredMatch) -> None:
    before = caller.found.get(Attendance.key(caller.id, stored.match.id))
    if before and before.sent_away and caller.id not in stored.match.players:
        raise Problem("sent_away")


def _sit(caller: Caller, stored: StoredMatch) -> Decision:
    def rule(match: Match, now: Millis) -> Step:
        seat, avoids = as_seat(caller), caller.profile.avoids
        return Step(seating.join(match, seat, avoids=avoids, now=now, rng=chance.rng()))

    _refuse_if_sent_away(caller, stored)
    joined = versioned.prepare(Changeable(stored), rule)
    match, told = joined.match, joined.match if joined.news else None
    if caller.id in stored.match.players:
        return Decision(*joined.writes, result=match.id, then=lambda: tell(told))
    entry = open_matches.entering(caller.id, match.id, caller.found)
    host = match.seats[0].player
    notice = about_match(MatchNoticeKind.FRIEND_ARRIVED, match=match.id, to=host, actor=caller.id)
    writes = (*joined.writes, *entry.writes, notice)
    return Decision(*writes, result=match.id, then=lambda: tell(told, entry.gave_way))
