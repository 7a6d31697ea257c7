"""Muting one table: its notices are kept and reach open sockets, but none is pushed or mailed."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.tables.items import TablePointer
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.request import current
from dealt_core.platform.problems import Problem
from dealt_players.common import about

router = APIGatewayHttpRouter()

MUTE = "/v1/me/mutes/<table>"
MOST_MUTED = 50  # every request reads the profile. Ids sort by age, and the oldest table gives way


@router.put(MUTE, status_code=204, **about("mute_table", "Mute a table", "not_found"))
def mute(table: str) -> None:
    pointer = TablePointer.key(current().player, table)

    def decide(caller: Caller) -> Decision:
        profile = caller.profile
        if caller.found.get(pointer) is None:
            raise Problem("not_found")
        if table in (profile.muted or ()):
            return Decision()
        profile.muted = {table, *sorted(profile.muted or (), reverse=True)[: MOST_MUTED - 1]}
        return Decision(profile.saved())

    command(decide, no_content, reads=[pointer], budgeted=False)


@router.delete(MUTE, status_code=204, **about("unmute_table", "Hear from a table again"))
def unmute(table: str) -> None:
    def decide(caller: Caller) -> Decision:
        profile = caller.profile
        if table not in (profile.muted or ()):
            return Decision()
        profile.muted = profile.muted - {table} or None
        return Decision(profile.saved())

    command(decide, no_content)
