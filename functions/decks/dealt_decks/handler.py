"""The routes under /v1/decks."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api
from dealt_decks import gifts, imports, own_decks, queries

IMPORT = "POST /v1/decks/import"

app = Api(raw={IMPORT}, large={IMPORT, "POST /v1/decks", "PUT /v1/decks/{deck}"})
for routes in (queries, own_decks, imports, gifts):
    app.include_router(routes.router)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
