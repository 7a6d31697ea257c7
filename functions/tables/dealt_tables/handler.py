"""The routes under /v1/tables, other than those on one card."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.api import Api
from dealt_tables import encores, hosting, queries, seating

app = Api(public={"POST /v1/tables/preview"})
for routes in (hosting, seating, queries, encores):
    app.include_router(routes.router)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
