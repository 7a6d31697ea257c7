"""The routes of a player's own account."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api

MODULES = (
    "config",
    "profiles",
    "notices",
    "reach",
    "cookies",
    "devices",
    "emails",
    "sign_in",
    "links",
    "passkeys.routes",
    "sessions",
    "mutes",
    "safety",
    "warnings",
    "privacy",
    "unsubscribe",
)

app = Api(
    [f"dealt_players.{module}" for module in MODULES],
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


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
