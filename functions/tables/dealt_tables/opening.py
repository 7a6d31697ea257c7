"""Opening a table, for friends or for practice."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictBool, StrictStr

from dealt_core import chance
from dealt_core.games.tables import repository
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command
from dealt_core.http.fields import Body, Name
from dealt_core.http.table_commands import table_answer, table_command
from dealt_rules.dealt import practice
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.state import Term
from dealt_rules.dealt.view_models import TableView
from dealt_tables.common import (
    DECK,
    LIMIT,
    OPENING,
    OWN_DARES,
    REMOTE,
    TABLE,
    Opening,
    about,
    as_guest,
)

router = APIGatewayHttpRouter()


class NewTable(Body):
    deck: StrictStr = Field(description=DECK)
    term: Term
    name: Name | None = Field(None, description="Without one, its name follows its deck.")
    limit: Intensity | None = Field(None, description=LIMIT)
    remote: StrictBool = Field(False, description=REMOTE)
    own_dares: StrictBool = Field(True, description=OWN_DARES)
    shared_invite: StrictBool = Field(False, description="Let every player see the invite.")


class NewPractice(Body):
    deck: StrictStr = Field("amigos", description=DECK)
    term: Term = Term.NIGHT
    limit: Intensity | None = Field(None, description=LIMIT)


@router.post("/v1/tables", status_code=201, **about("create_table", "Open a table", *OPENING))
def create(body: NewTable) -> TableView:
    opening = Opening(body.deck)

    def decide(caller: Caller) -> Decision:
        host = as_guest(caller, body.limit)
        return opening.decision(
            caller, opening.lobby(caller, host, **body.model_dump(exclude={"limit"}))
        )

    return command(decide, table_answer, reads=opening.keys, quotas=opening.quotas)


@router.post(
    "/v1/tables/practice",
    status_code=201,
    **about("create_practice", "Try a table alone, against a bot", *OPENING, "deck_too_small"),
)
def practise(body: NewPractice) -> TableView:
    opening = Opening(body.deck)

    def decide(caller: Caller) -> Decision:
        host, name = as_guest(caller, body.limit), caller.locale.text("tables.practice_name")
        lobby = opening.lobby(caller, host, deck=body.deck, term=body.term, name=name)
        dealt = practice.start(
            lobby,
            bot_name=caller.locale.text("tables.bot_name"),
            deck=repository.current_deck(caller.found, lobby.id, lobby.deck),
            now=lobby.changed_at,
            rng=chance.rng(),
        )
        return opening.decision(caller, dealt.table)

    return command(decide, table_answer, reads=opening.keys, quotas=opening.quotas)


@router.post(
    f"{TABLE}/end",
    **about("end_practice", "End a practice table now", "not_found", "not_practice", "table_ended"),
)
def end(table: str) -> TableView:
    return table_command(table, lambda v: practice.finish(v.table, by=v.caller.id, now=v.now))
