"""Taking one's data away, and deleting it. A ban stops neither."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.http.auth import authenticate
from dealt_core.http.fields import Cursor, checked_cursor
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.players import rate_limits
from dealt_core.workflows import accounts, export
from dealt_core.workflows.export import Export
from dealt_players import cookies
from dealt_players.common import about

router = APIGatewayHttpRouter()


@router.get("/v1/me/export", **about("export_me", "Everything held on you", "rate_limited"))
def export_me(cursor: Cursor = None) -> Export:
    # A later page counts only as a page, or a large account could never reach its last.
    limits = [rate_limits.EXPORT_PAGES, *([] if cursor else [rate_limits.EXPORTS])]
    quotas = [limit.for_player(current().player) for limit in limits]
    caller = authenticate(*(quota.key for quota in quotas), even_if_banned=True)
    for quota in quotas:
        quota.require_left(caller.found)
    page = export.page(caller.profile, checked_cursor(cursor))
    store.write(*(quota.spending(caller.found) for quota in quotas))
    return page


@router.delete("/v1/me", status_code=204, **about("delete_me", "Delete your account, for good"))
def delete_me() -> None:
    me = authenticate(even_if_banned=True).id
    accounts.delete_account(me)
    cookies.forget(me)
