"""Extending a table, and its rematch."""

from dataclasses import replace
from datetime import datetime

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.tables.writes import saving
from dealt_core.http.fields import Body
from dealt_core.http.table_commands import act, visit, visit_as
from dealt_core.platform import chance, store
from dealt_core.players.profiles import Profile
from dealt_rules.dealt import encores, limits, seating
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table
from dealt_rules.dealt.view import TableView
from dealt_tables.common import TABLE, NextInvite, about

router = APIGatewayHttpRouter()


class ExtendRequest(Body):
    by: encores.Extension


@router.post(
    f"{TABLE}/extend",
    **about(
        "extend_table",
        "Move the end, or reopen the table",
        "not_found",
        "not_host",
        "table_not_started",
        "too_late_to_extend",
    ),
)
def extend(table: str, body: ExtendRequest) -> TableView:
    return act(
        table,
        lambda v: encores.extend(v.table, by=v.caller.id, extension=body.by, now=v.loaded.now),
    )


@router.post(
    f"{TABLE}/rematch",
    **about(
        "rematch_table",
        "Play again; answers with the new table",
        "not_found",
        "table_not_ended",
        "too_late_for_rematch",
        "too_few_players",
        "unavailable",
        "deck_too_small",
    ),
)
def rematch(table: str) -> TableView:
    invite = NextInvite()
    here = visit(table, *invite.keys)
    caller, now = here.caller, here.loaded.now
    if caller.repeat is not None:
        return visit_as(caller, caller.repeat).look()
    if here.table.rematch:
        here.table.seat(caller.id)
        view = visit_as(caller, here.table.rematch).look()
        caller.commit(result=view.id)
        return view

    encores.require_rematch_time(here.table, by=caller.id, now=now)
    keys = [Profile.key(player) for player in here.table.everyone if player != caller.id]
    found = store.read(*keys)
    others = [profile for key in keys if (profile := found.get(key)) and profile.active]
    _, new = encores.rematch(
        _up_to_date(here.table, [caller.profile, *others], now),
        by=caller.id,
        table_id=chance.new_dated_id(),
        invite=invite.take(caller.found),
        avoids={profile.player: profile.avoids for profile in (caller.profile, *others)},
        deck=here.loaded.deck(),
        now=now,
        rng=chance.rng(),
    )
    dealt = saving(None, new, now)
    unchanged = (profile.unchanged() for profile in others)
    old = replace(here.table, rematch=dealt.table.id)
    here.commit(Outcome(old), *dealt.writes, *unchanged, result=dealt.table.id)
    return here.answer(dealt.table)


def _up_to_date(table: Table, profiles: list[Profile], now: datetime) -> Table:
    """A changed name or age may still be on its way to this table, and would miss the new one."""
    for profile in profiles:
        table = seating.rename(table, player=profile.player, name=profile.name).table
        if not profile.adult:
            table = limits.no_longer_adult(table, player=profile.player, now=now).table
    return table
