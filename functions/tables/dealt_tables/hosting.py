"""What a host does: arrange a table, start it, extend it, and say who sits at it."""

from datetime import datetime

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictBool, StrictStr

from dealt_core import chance
from dealt_core.games.tables import names, repository
from dealt_core.http.fields import Body
from dealt_core.http.table_commands import TableRequest, table_command
from dealt_core.platform.problems import Problem
from dealt_core.players.profiles import Profile
from dealt_rules.dealt import extensions, hosting, leaving, limits, seating
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Status, Table, Term
from dealt_rules.dealt.view_models import TableView
from dealt_tables.common import (
    DECK,
    LIMIT,
    NAME,
    OWN_DARES,
    REMOTE,
    TABLE,
    NameOrEmpty,
    NextInvite,
    about,
    deck_keys,
    memories_at,
    require_deck,
)

router = APIGatewayHttpRouter()

HOSTING = ("not_found", "not_host")


class ExtendRequest(Body):
    by: extensions.Extension


class TableChanges(Body):
    deck: StrictStr | None = Field(None, description=DECK)
    term: Term | None = None
    name: NameOrEmpty | None = Field(None, description=NAME)
    limit: Intensity | None = Field(None, description=LIMIT)
    remote: StrictBool | None = Field(None, description=REMOTE)
    own_dares: StrictBool | None = Field(None, description=OWN_DARES)
    shared_invite: StrictBool | None = Field(None, description="Let every player see the invite.")


@router.patch(
    TABLE,
    **about(
        "change_table",
        "Change the name and who may invite or, in the lobby, what is dealt",
        *HOSTING,
        "adults_only",
        "deck_withdrawn",
        "already_started",
    ),
)
def change(table: str, body: TableChanges) -> TableView:
    def rule(here: TableRequest) -> Outcome:
        caller, now = here.caller, here.now
        deck, name = body.deck or here.table.deck, body.name
        if name is None:
            name = names.on_deck(here.table, deck, caller.locale)
        name = name or names.default(deck, caller.locale)
        settings = body.model_dump(exclude={"name", "limit"})
        outcome = hosting.arrange(here.table, by=caller.id, name=name, **settings)
        if body.deck is not None and body.deck != here.table.deck:
            require_deck(caller, body.deck, table)
        if body.limit is None:
            return outcome
        adult = caller.profile.adult
        return limits.set_limit(outcome.table, by=caller.id, limit=body.limit, adult=adult, now=now)

    return table_command(table, rule, reads=deck_keys(body.deck))


@router.post(
    f"{TABLE}/start",
    **about(
        "start_table",
        "Deal the hands and start the term",
        *HOSTING,
        "already_started",
        "too_few_players",
        "deck_too_small",
        "deck_for_adults",
        "deck_deleted",
        "deck_owner_gone",
        "deck_withdrawn",
    ),
)
def start(table: str) -> TableView:
    def rule(here: TableRequest) -> Outcome:
        me, loaded = here.caller.id, here.loaded
        hosting.require_startable(here.table, by=me)  # before anything about the deck is told
        lobby, keys = here.table, [Profile.key(player) for player in here.table.everyone]
        memories = memories_at(here, lobby.everyone, *keys).values()
        for profile in filter(None, map(here.caller.found.get, keys)):
            lobby = _with_age(lobby, profile, here.now)
            lobby = limits.keep_apart(lobby, player=profile.player, avoids=profile.avoids)
        deck = loaded.deck()
        repository.require_owner(deck, lobby.everyone)
        return hosting.start(
            lobby, by=me, deck=deck, now=here.now, rng=chance.rng(), memories=memories
        )

    return table_command(table, rule)


@router.post(f"{TABLE}/invite", **about("new_invite", "Replace the link and the code", *HOSTING))
def new_invite(table: str) -> TableView:
    invite = NextInvite()
    return table_command(
        table,
        lambda v: hosting.replace_invite(
            v.table, by=v.caller.id, invite=invite.take(v.caller.found)
        ),
        reads=invite.keys,
    )


@router.post(
    f"{TABLE}/players/<player>/admit",
    **about(
        "admit_player",
        "Seat somebody who is knocking",
        *HOSTING,
        "table_ended",
        "table_full",
        "deck_too_small",
        "deck_for_adults",
    ),
)
def admit(table: str, player: str) -> TableView:
    def knocker(here: TableRequest) -> Profile:
        here.table.require_host(here.caller.id)
        profile = here.caller.found.get(Profile.key(player))
        if profile is None or not profile.active:
            raise Problem("not_found")
        return profile

    def rule(here: TableRequest) -> Outcome:
        profile = knocker(here)
        memories = memories_at(here, (*here.table.everyone, player)).values()
        knocks = any(knock.id == player for knock in here.table.knocks)
        return seating.admit(
            _with_age(here.table, profile, here.now) if knocks else here.table,
            by=here.caller.id,
            player=player,
            avoids=profile.avoids,
            deck=here.loaded.deck() if here.table.status is Status.RUNNING else None,
            now=here.now,
            rng=chance.rng(),
            memories=memories,
        )

    return table_command(
        table, rule, also=lambda here: [knocker(here).unchanged()], reads=[Profile.key(player)]
    )


@router.post(
    f"{TABLE}/players/<player>/decline",
    **about("decline_player", "Turn away somebody who is knocking", *HOSTING, "table_ended"),
)
def decline(table: str, player: str) -> TableView:
    return table_command(
        table,
        lambda v: seating.decline(v.table, by=v.caller.id, player=player, now=v.now),
        budgeted=False,
    )


@router.post(
    f"{TABLE}/players/<player>/host",
    **about("hand_over_table", "Make another seated player the host", *HOSTING),
)
def hand_over(table: str, player: str) -> TableView:
    return table_command(
        table, lambda v: hosting.hand_over(v.table, by=v.caller.id, player=player, now=v.now)
    )


@router.post(
    f"{TABLE}/players/<player>/remove",
    **about(
        "remove_player",
        "Remove a player for good and replace the invite, or bar a knocker",
        *HOSTING,
    ),
)
def remove(table: str, player: str) -> TableView:
    invite = NextInvite()

    def rule(here: TableRequest) -> Outcome:
        me, fresh = here.caller.id, invite.take(here.caller.found)
        return leaving.remove(here.table, by=me, player=player, invite=fresh, now=here.now)

    return table_command(table, rule, reads=invite.keys, budgeted=False)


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
    return table_command(
        table,
        lambda v: extensions.extend(
            v.table, by=v.caller.id, extension=body.by, now=v.now, avoids=v.caller.profile.avoids
        ),
    )


def _with_age(table: Table, profile: Profile, now: datetime) -> Table:
    """A deal goes by the account: a change of age may still be on its way to the table."""
    return limits.state_age(table, player=profile.player, adult=profile.adult, now=now).table
