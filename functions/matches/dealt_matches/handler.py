"""Quick Crapette's routes, and tickets for the socket."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api
from dealt_matches import (
    challenges,
    evenings,
    joining,
    leaving,
    opening,
    queries,
    rematches,
    scores,
    tickets,
)

app = Api()
for routes in (
    opening,
    joining,
    challenges,
    rematches,
    evenings,
    leaving,
    queries,
    scores,
    tickets,
):
    app.include_router(routes.router)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
