"""Blocking and reporting other players."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import (
    Decision,
    command,
    no_content,
)
from dealt_core.http.fields import PAGE_SIZE, Cursor, Page, ReportRequest, checked_cursor
from dealt_core.http.request import current
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.time_budget import run_inline
from dealt_core.players import blocks, rate_limits, reports
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.players.views import BlockedPlayer, blocked
from dealt_core.workflows import accounts
from dealt_core.workflows.jobs import Blocked
from dealt_players.common import about

router = APIGatewayHttpRouter()

BLOCK = "/v1/me/blocks/<player>"
NEW = "new"  # not the other player's id, which a receipt would keep past their deletion


@router.get("/v1/me/blocks", **about("list_blocks", "The players whom you have blocked"))
def list_blocks(cursor: Cursor = None) -> Page[BlockedPlayer]:
    me = authenticate().profile
    mine = me.blocks or ()
    after = checked_cursor(cursor) or ""
    rest = sorted(player for player in mine if player > after)
    return Page(
        blocked(me, rest[:PAGE_SIZE]), rest[PAGE_SIZE - 1] if len(rest) > PAGE_SIZE else None
    )


@router.put(
    BLOCK,
    status_code=204,
    **about("block_player", "Block a player", "not_found", "too_many", "rate_limited"),
)
def block(player: str) -> None:
    def decide(caller: Caller) -> Decision:
        me, other = caller.profile, _somebody_else(caller, player)
        if player in (me.blocks or ()):
            return Decision()
        writes = blocks.blocking(me, other)
        return Decision(*writes, accounts.following(me, Blocked(me.player, player)), result=NEW)

    def answer(caller: Caller, result: str) -> None:
        if result == NEW:
            run_inline(accounts.propagate_block, caller.id, player)

    limits = rate_limits.BLOCKS_DAILY, rate_limits.BLOCKS
    quotas = [limit.for_player(current().player) for limit in limits]
    command(decide, answer, reads=[Profile.key(player)], quotas=quotas, budgeted=False)


@router.delete(BLOCK, status_code=204, **about("unblock_player", "Lift your block on a player"))
def unblock(player: str) -> None:
    def decide(caller: Caller) -> Decision:
        other = caller.found.get(Profile.key(player))
        if other and player in (caller.profile.blocks or ()):
            return Decision(*blocks.unblocking(caller.profile, other))
        return Decision()

    command(decide, no_content, reads=[Profile.key(player)])


@router.post(
    "/v1/players/<player>/report",
    status_code=204,
    **about("report_player", "Report a player to the operator", "not_found", "rate_limited"),
)
def report(player: str, body: ReportRequest) -> None:
    def decide(caller: Caller) -> Decision:
        subject = _somebody_else(caller, player)
        filed = reports.filing(reporter=caller.id, reason=body.reason, subject=player)
        return Decision(*filed, subject.unchanged())

    limits = rate_limits.REPORTS_DAILY, rate_limits.REPORTS
    quotas = [limit.for_player(current().player) for limit in limits]
    command(decide, no_content, reads=[Profile.key(player)], quotas=quotas, budgeted=False)


def _somebody_else(caller: Caller, player: str) -> Profile:
    if player == caller.id:
        raise invalid("player", "yourself")
    other = unless_leaving(caller.found.get(Profile.key(player)))
    if other is None:
        raise Problem("not_found")
    return other
