"""The routes under /v1/decks."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api

IMPORT = "POST /v1/decks/import"

MODULES = ("queries", "own_decks", "imports", "gifts")

app = Api(
    [f"dealt_decks.{module}" for module in MODULES],
    raw={IMPORT},
    large={IMPORT, "POST /v1/decks", "PUT /v1/decks/{deck}"},
)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
