"""The inbox."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictStr

from dealt_core.delivery import inbox
from dealt_core.delivery.inbox import Bookmark
from dealt_core.delivery.notices import Notice, NoticeItem
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.fields import PAGE_SIZE, Body, Cursor, Page, checked_cursor
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_players.common import about

router = APIGatewayHttpRouter()


class ReadRequest(Body):
    up_to: StrictStr = Field(description="The id of a notice. It and all older ones are read.")


@router.get("/v1/me/notices", **about("list_notices", "Your notices, newest first"))
def list_notices(cursor: Cursor = None) -> Page[Notice]:
    mark = Bookmark.key(current().player)
    caller = authenticate(mark)
    items, cursor = store.page(
        NoticeItem.key(caller.id), cursor=checked_cursor(cursor), size=PAGE_SIZE
    )
    bookmark = caller.found.get(mark)
    return Page([inbox.shown(item, bookmark) for item in items], cursor)


@router.post(
    "/v1/me/notices/read",
    status_code=204,
    **about("read_notices", "Mark notices as read", "not_found"),
)
def read_notices(body: ReadRequest) -> None:
    me = current().player
    mark, notice = Bookmark.key(me), NoticeItem.key(me, body.up_to)

    def decide(caller: Caller) -> Decision:
        # A made-up id could lie in the future, and silence notices that are yet to come.
        if caller.found.get(notice) is None:
            raise Problem("not_found")
        if inbox.is_read(body.up_to, caller.found.get(mark)):
            return Decision()
        return Decision(inbox.reading(me, up_to=body.up_to))

    command(decide, no_content, reads=[mark, notice])
