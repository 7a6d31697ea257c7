"""Watching friends play, and asking to play next (C26, C27)."""

from collections.abc import Callable
from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import clock
from dealt_core.games import invites
from dealt_core.games.invites import Code, Game
from dealt_core.games.matches import broadcast, evenings, repository
from dealt_core.games.matches.items import Attendance, MatchItem
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.fields import InviteRequest
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.players.rate_limits import HOUR, Limit
from dealt_matches.common import MATCH, about, as_seat, changing, look, own_match
from dealt_matches.invited import following
from dealt_rules import codes
from dealt_rules.crapette import line, watching
from dealt_rules.crapette.state import Match, Watcher
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()

# Each is a write to the match, which a play might have to wait for.
COMINGS_AND_GOINGS = Limit("watch", 200, HOUR)


@dataclass(frozen=True)
class EveningInvite:
    link: str
    code: str | None


@router.post(
    "/v1/matches/watch",
    **about(
        "watch_match",
        "Watch the match that an invite's evening has come to",
        *("not_found", "sent_away", "too_many_watchers", "rate_limited"),
    ),
)
def watch(body: InviteRequest) -> MatchView:
    return following(body, _watch, look, [COMINGS_AND_GOINGS.for_player(current().player)])


@router.get(
    f"{MATCH}/invite", **about("get_match_invite", "The link with which others watch", "not_found")
)
def invite(match: str) -> EveningInvite:
    caller = authenticate(MatchItem.key(match))
    evening = _latest(caller, match).match.evening
    first = repository.load(evening, caller.found) if evening else None
    if first is None or (kept := first.match.invite) is None:
        raise Problem("not_found")
    code = store.get(Code.key(kept.code)) if kept.code else None
    return EveningInvite(
        invites.link(current().base_url, Game.MATCH, evening, kept.secret),
        codes.written(kept.code) if code and code.target == evening else None,
    )


@router.put(
    f"{MATCH}/line",
    **about(
        "join_line",
        "Ask to play next",
        *("not_found", "match_not_finished", "unavailable", "rate_limited"),
    ),
)
def join_line(match: str) -> MatchView:
    return _change_line(match, line.join)


@router.delete(
    f"{MATCH}/line", **about("leave_line", "Give up your turn", "not_found", "rate_limited")
)
def leave_line(match: str) -> MatchView:
    return _change_line(match, line.leave, budgeted=False)


@router.delete(
    f"{MATCH}/watchers/<player>",
    status_code=204,
    **about(
        "remove_watcher",
        "Send a watcher away for the evening, or stop watching",
        *("not_found", "only_watching"),
    ),
)
def remove_watcher(match: str, player: str) -> None:
    def decide(caller: Caller) -> Decision:
        stored = _latest(caller, match)
        removal = changing(stored, lambda m: watching.send_away(m, by=caller.id, watcher=player))
        watcher = stored.match.watcher(player)
        if watcher is None or player == caller.id:
            return removal
        key, ttl = Attendance.key(player, stored.match.evening), stored.ttl

        def tell() -> None:
            assert removal.then, "`changing` tells those who stay"
            removal.then()
            broadcast.dismiss(watcher, stored.match.id, "sent_away")

        return Decision(*removal.writes, store.put(key.new(sent_away=True, ttl=ttl)), then=tell)

    command(decide, no_content, reads=[MatchItem.key(match)], budgeted=False)


def _watch(caller: Caller, first: StoredMatch) -> Decision:
    stored, now = evenings.latest(first, caller.found), clock.millis()
    if stored.match.successor:
        raise Problem("not_found")
    # After the match, so that it shows any sending away that the match does.
    before = store.get(Attendance.key(caller.id, first.match.id))
    if before and before.sent_away:
        raise Problem("sent_away")
    me, avoids = as_seat(caller), caller.profile.avoids
    watcher = Watcher(me.player, me.name, me.locale, now, int(before.wins) if before else 0)
    return changing(stored, lambda match: watching.watch(match, watcher, avoids=avoids, now=now))


def _change_line(
    match_id: str, rule: Callable[[Match, str], Match], *, budgeted: bool = True
) -> MatchView:
    return command(
        lambda caller: changing(_latest(caller, match_id), lambda match: rule(match, caller.id)),
        look,
        reads=[MatchItem.key(match_id)],
        quotas=[COMINGS_AND_GOINGS.for_player(current().player)],
        budgeted=budgeted,
    )


def _latest(caller: Caller, match_id: str) -> StoredMatch:
    """The evening may have moved on since the caller's screen was drawn."""
    stored = evenings.latest(own_match(caller, match_id), caller.found)
    if caller.id not in stored.match.everyone:
        raise Problem("not_found")
    return stored
