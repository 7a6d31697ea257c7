"""The routes of a player's own account."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api
from dealt_players import (
    config,
    cookies,
    devices,
    emails,
    links,
    mutes,
    notices,
    privacy,
    profiles,
    reach,
    safety,
    sessions,
    sign_in,
    unsubscribe,
)
from dealt_players.passkeys import routes as passkeys

app = Api(
    public={
        "GET /v1/config",
        "POST /v1/players",
        "POST /v1/sign-in",
        "POST /v1/sign-in/confirm",
        "POST /v1/sign-in/cookie",
        "POST /v1/sign-in/link",
        "POST /v1/sign-in/link/preview",
        "POST /v1/sign-in/passkey",
        "POST /v1/sign-in/passkey/options",
        "GET /v1/unsubscribe/{token}",
        "POST /v1/unsubscribe/{token}",
    },
    raw={"POST /v1/unsubscribe/{token}"},
)
for routes in (
    config,
    profiles,
    emails,
    sign_in,
    cookies,
    links,
    passkeys,
    sessions,
    reach,
    devices,
    mutes,
    notices,
    safety,
    privacy,
    unsubscribe,
):
    app.include_router(routes.router)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
