"""The routes of tables and invites, other than the moves with one card."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api

MODULES = (
    "queries",
    "talk",
    "previews",
    "seating",
    "opening",
    "hosting",
    "own_dares",
    "rematches",
    "sequels",
)

app = Api([f"dealt_tables.{module}" for module in MODULES], public={"POST /v1/invites/preview"})


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
