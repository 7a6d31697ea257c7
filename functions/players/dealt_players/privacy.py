"""Taking one's data away, and deleting it. A ban stops neither."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.http.auth import authenticate
from dealt_core.http.fields import Cursor, checked_cursor
from dealt_core.http.request import current
from dealt_core.players import rate_limits
from dealt_core.workflows import accounts, export
from dealt_core.workflows.export import Export
from dealt_players.common import about

router = APIGatewayHttpRouter()


@router.get("/v1/me/export", **about("export_me", "Everything held on you", "rate_limited"))
def export_me(cursor: Cursor = None) -> Export:
    quota = rate_limits.EXPORTS.for_player(current().player)
    caller = authenticate(quota.key, even_if_banned=True)
    if cursor:
        return export.page(caller.profile, checked_cursor(cursor))
    # Only the first page is charged, or a large account could never reach its last.
    quota.require_left(caller.found)
    first = export.page(caller.profile, None)
    quota.spend()
    return first


@router.delete("/v1/me", status_code=204, **about("delete_me", "Delete your account, for good"))
def delete_me() -> None:
    accounts.delete_account(authenticate(even_if_banned=True).id)
