"""A table's rematch."""

from dataclasses import replace
from datetime import datetime

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance
from dealt_core.games.decks import catalogue, withdrawn
from dealt_core.games.tables import memories, personal, repository
from dealt_core.games.tables.writes import saving
from dealt_core.http.auth import Caller
from dealt_core.http.commands import (
    Decision,
    command,
)
from dealt_core.http.table_commands import TableRequest, table_answer
from dealt_core.platform.store import Item, Key
from dealt_core.players.profiles import Profile
from dealt_rules.dealt import memory, rematches
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table
from dealt_rules.dealt.view_models import TableView
from dealt_tables.common import TABLE, NextInvite, about

router = APIGatewayHttpRouter()


@router.post(
    f"{TABLE}/rematch",
    **about(
        "rematch_table",
        "Call the rematch; answers with the new table",
        "not_found",
        "table_not_ended",
        "too_late_for_rematch",
        "too_few_players",
        "unavailable",
        "deck_too_small",
        "deck_for_adults",
        "deck_deleted",
        "deck_owner_gone",
        "deck_withdrawn",
    ),
)
def rematch(table: str) -> TableView:
    invite, new_id = NextInvite(), chance.new_dated_id()

    def decide(caller: Caller) -> Decision:
        here = TableRequest.of(caller, table)
        if here.table.rematch is None:
            return _rematch(here, new_id, invite)
        here.table.seat(caller.id)
        return Decision(result=here.table.rematch)

    reads = [
        *repository.keys(table),
        *invite.keys,
        withdrawn.key(new_id),
    ]
    return command(decide, table_answer, reads=reads)


def _rematch(here: TableRequest, new_id: str, invite: NextInvite) -> Decision:
    caller, now = here.caller, here.now
    rematches.require_rematch_time(here.table, by=caller.id, now=now)
    old = here.table
    players = players_at(here, *memories.keys(old.everyone, old.deck), *catalogue.keys(old))
    played = here.loaded.deck()
    others = [profile for profile in players if profile.player != caller.id]
    # The old table may have ended just now, and not yet be in anybody's memory.
    remembered = {
        player: memory.remember(
            memories.load(caller.found, player, old.deck), old, player=player, deck=played
        )
        for player in old.everyone
    }
    avoids = {profile.player: profile.avoids for profile in players}
    saved = repository.current_deck(caller.found, old.id, old.deck)
    seated = [
        seat.id for seat in rematches.rematch_seats(old, by=caller.id, avoids=avoids, now=now)
    ]
    # What an owner has written since they played with these people is not theirs to read.
    inherited = old.deck_version is not None and saved.owner not in (None, *seated)
    if not inherited:
        repository.require_owner(saved, seated)
    _, new = rematches.rematch(
        up_to_date(old, players, now),
        by=caller.id,
        table_id=new_id,
        invite=invite.take(caller.found),
        avoids=avoids,
        deck=played if inherited else saved,
        now=now,
        rng=chance.rng(),
        memories=remembered,
    )
    table = up_to_date(new.table, [p for p in players if p.player in new.table.everyone], now)
    dealt = saving(None, replace(new, table=table), now, inherited_deck=inherited)
    return Decision(
        *here.writes(lambda _: Outcome(replace(here.table, rematch=new_id))),
        *dealt.writes,
        *(profile.unchanged() for profile in others),
        result=new_id,
    )


def players_at(here: TableRequest, *also: Key[Item]) -> list[Profile]:
    """Those seated who can still play. `also` is read in the same call."""
    keys = [Profile.key(player) for player in here.table.everyone]
    found = here.caller.found.fetch(*keys, *also)
    return [profile for key in keys if (profile := found.get(key)) and profile.active]


def up_to_date(table: Table, profiles: list[Profile], now: datetime) -> Table:
    """A changed name or age may still be on its way to this table, and would miss the new one."""
    for profile in profiles:
        table = personal.following(table, profile, now).table
    return table
