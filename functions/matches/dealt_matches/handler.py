"""Quick Crapette's routes, and tickets for the socket."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api

MODULES = (
    "tickets",
    "queries",
    "opening",
    "joining",
    "challenges",
    "rematches",
    "evenings",
    "leaving",
    "scores",
)

app = Api([f"dealt_matches.{module}" for module in MODULES])


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
