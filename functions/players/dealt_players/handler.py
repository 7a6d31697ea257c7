"""The routes of a player's own account."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api
from dealt_players import devices, emails, notices, privacy, profiles, safety, sessions, unsubscribe

app = Api(
    public={
        "POST /v1/players",
        "POST /v1/sign-in",
        "POST /v1/sign-in/confirm",
        "GET /v1/unsubscribe/{token}",
        "POST /v1/unsubscribe/{token}",
    },
    raw={"POST /v1/unsubscribe/{token}"},
)
for routes in (profiles, emails, sessions, devices, notices, safety, privacy, unsubscribe):
    app.include_router(routes.router)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
