"""The routes of tables and invites, other than the moves with one card."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api
from dealt_tables import (
    hosting,
    opening,
    own_dares,
    previews,
    queries,
    rematches,
    seating,
    sequels,
    talk,
)

app = Api(public=previews.PUBLIC)
for routes in (opening, hosting, own_dares, previews, seating, queries, rematches, sequels, talk):
    app.include_router(routes.router)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
