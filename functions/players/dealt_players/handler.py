"""The routes of a player's own account."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api
from dealt_players import notices, profiles

app = Api(public={"POST /v1/players"})
for routes in (profiles, notices):
    app.include_router(routes.router)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
