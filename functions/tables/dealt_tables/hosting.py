"""What a host does: open a table, arrange it, start it, and say who sits at it."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictStr

from dealt_core.games.decks import builtin, catalogue, own, withdrawn
from dealt_core.games.tables import repository
from dealt_core.games.tables.writes import saving
from dealt_core.http.auth import Caller
from dealt_core.http.commands import (
    Decision,
    command,
)
from dealt_core.http.fields import Body, Name
from dealt_core.http.request import current
from dealt_core.http.table_commands import Visit, table_answer, table_command
from dealt_core.platform import chance
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.store import Key
from dealt_core.players.profiles import Profile
from dealt_rules.dealt import limits, seating
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Intensity, Status, Term
from dealt_rules.dealt.view import TableView
from dealt_tables.common import TABLE, NextInvite, about, as_guest

router = APIGatewayHttpRouter()

HOSTING = ("not_found", "not_host")
_DECK = "The id of a built-in deck, or of one of your own."


class NewTable(Body):
    deck: StrictStr = Field(description=_DECK)
    term: Term
    name: Name | None = None
    limit: Intensity | None = Field(None, description="Your own limit at this table.")


class TableChanges(Body):
    deck: StrictStr | None = Field(None, description=_DECK)
    term: Term | None = None
    name: Name | None = None
    limit: Intensity | None = Field(None, description="Your own limit at this table.")


@router.post("/v1/tables", status_code=201, **about("create_table", "Open a table", "adults_only"))
def create(body: NewTable) -> TableView:
    invite, table_id = NextInvite(), chance.new_dated_id()

    def decide(caller: Caller) -> Decision:
        host, now = as_guest(caller, body.limit), repository.this_second()
        _require_deck(caller, body.deck)
        lobby = seating.open_table(
            table_id=table_id,
            name=body.name or _default_name(caller, body.deck),
            deck=body.deck,
            term=body.term,
            host=host,
            invite=invite.take(caller.found),
            now=now,
        )
        return Decision(*saving(None, Outcome(lobby), now).writes, result=table_id)

    reads = [*invite.keys, *_own_deck_keys(body.deck), withdrawn.key(table_id)]
    return command(decide, table_answer, reads=reads)


@router.patch(
    TABLE,
    **about(
        "change_table",
        "Change the name or, in the lobby, the deck and the term",
        *HOSTING,
        "adults_only",
        "already_started",
    ),
)
def change(table: str, body: TableChanges) -> TableView:
    def rule(here: Visit) -> Outcome:
        caller, now = here.caller, here.now
        outcome = seating.arrange(
            here.table, by=caller.id, name=body.name, deck=body.deck, term=body.term
        )
        if body.deck is not None and body.deck != here.table.deck:
            _require_deck(caller, body.deck)
        if body.limit is None:
            return outcome
        adult = caller.profile.adult
        return limits.set_limit(outcome.table, by=caller.id, limit=body.limit, adult=adult, now=now)

    return table_command(table, rule, reads=_own_deck_keys(body.deck))


@router.post(
    f"{TABLE}/start",
    **about(
        "start_table",
        "Deal the hands and start the term",
        *HOSTING,
        "already_started",
        "too_few_players",
        "deck_too_small",
        "deck_deleted",
    ),
)
def start(table: str) -> TableView:
    def rule(here: Visit) -> Outcome:
        me, loaded = here.caller.id, here.loaded
        seating.require_startable(here.table, by=me)  # before anything about the deck is told
        return seating.start(
            here.table, by=me, deck=loaded.deck(), now=loaded.now, rng=chance.rng()
        )

    return table_command(table, rule)


@router.post(f"{TABLE}/invite", **about("new_invite", "Replace the link and the code", *HOSTING))
def new_invite(table: str) -> TableView:
    invite = NextInvite()
    return table_command(
        table,
        lambda v: seating.replace_invite(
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
    ),
)
def admit(table: str, player: str) -> TableView:
    def knocker(here: Visit) -> Profile:
        here.table.require_host(here.caller.id)
        profile = here.caller.found.get(Profile.key(player))
        if profile is None or not profile.active:
            raise Problem("not_found")
        return profile

    def rule(here: Visit) -> Outcome:
        return seating.admit(
            here.table,
            by=here.caller.id,
            player=player,
            avoids=knocker(here).avoids,
            deck=here.loaded.deck() if here.table.status is Status.RUNNING else None,
            now=here.now,
            rng=chance.rng(),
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
        table, lambda v: seating.decline(v.table, by=v.caller.id, player=player, now=v.now)
    )


@router.post(
    f"{TABLE}/players/<player>/remove",
    **about("remove_player", "Remove a player for good, and replace the invite", *HOSTING),
)
def remove(table: str, player: str) -> TableView:
    invite = NextInvite()

    def rule(here: Visit) -> Outcome:
        me, fresh = here.caller.id, invite.take(here.caller.found)
        return seating.remove(here.table, by=me, player=player, invite=fresh, now=here.now)

    return table_command(table, rule, reads=invite.keys)


def _own_deck_keys(deck: str | None) -> list[Key[own.Owned]]:
    return (
        [own.Owned.key(current().player, deck)]
        if deck is not None and not catalogue.is_built_in(deck)
        else []
    )


def _require_deck(caller: Caller, deck: str) -> None:
    if not catalogue.is_built_in(deck) and caller.found.get(own.Owned.key(caller.id, deck)) is None:
        raise invalid("deck", "deck")


def _default_name(caller: Caller, deck: str) -> str:
    """An own deck's name is its owner's, and must not outlive their account in a table's."""
    if catalogue.is_built_in(deck):
        return caller.locale.choose(builtin.current(deck).name)
    return caller.locale.text("core.unnamed_table")
