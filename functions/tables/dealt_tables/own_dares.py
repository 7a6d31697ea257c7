"""The dares that players write in a lobby."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field

from dealt_core.games.tables import dare_texts
from dealt_core.http.fields import Body, DareText
from dealt_core.http.table_commands import TableRequest, table_command
from dealt_core.platform.store import Write
from dealt_core.players import moderation
from dealt_rules.dealt import own_dares
from dealt_rules.dealt.cards import Audience, Intensity
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.view_models import TableView
from dealt_tables.common import TABLE, about

router = APIGatewayHttpRouter()


class NewDare(Body):
    text: DareText
    intensity: Intensity
    audience: Audience = Field(
        Audience.ADULTS, description="A dare that the filter finds adult is for adults anyway."
    )


@router.post(
    f"{TABLE}/dares",
    status_code=201,
    **about(
        "write_dare",
        "Add a dare of your own to the deal",
        "not_found",
        "already_started",
        "own_dares_off",
        "too_many",
    ),
)
def write(table: str, body: NewDare) -> TableView:
    def rule(here: TableRequest) -> Outcome:
        adult = body.audience is not Audience.EVERYONE or moderation.is_adult(body.text)
        return own_dares.write(here.table, by=here.caller.id, intensity=body.intensity, adult=adult)

    def text(here: TableRequest) -> list[Write]:
        dare = own_dares.next_id(here.table)
        return [dare_texts.adding(here.caller.found, table, dare, body.text)]

    return table_command(table, rule, also=text)


@router.delete(
    f"{TABLE}/dares/<dare>",
    **about("take_back_dare", "Take back a dare that you wrote", "not_found", "already_started"),
)
def take_back(table: str, dare: str) -> TableView:
    return table_command(
        table, lambda v: own_dares.take_back(v.table, by=v.caller.id, dare_id=dare), budgeted=False
    )
