"""The inbox."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictStr

from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.fields import PAGE_SIZE, Body, Cursor, checked_cursor
from dealt_core.http.request import current
from dealt_core.notifications import inbox, wording
from dealt_core.notifications.inbox import AccountNotice, Bookmark, MatchNotice, Notice, NoticeItem
from dealt_core.notifications.wording import Wording
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.players import budgets
from dealt_players.common import about

router = APIGatewayHttpRouter()


class ReadRequest(Body):
    up_to: StrictStr = Field(description="The id of a notice. It and all older ones are read.")


@dataclass(frozen=True)
class NoticePage:
    items: list[Notice]
    cursor: str | None
    match_notices: list[MatchNotice]
    account_notices: list[AccountNotice]
    unread: int


@router.get("/v1/me/notices", **about("list_notices", "Your notices, newest first"))
def list_notices(cursor: Cursor = None) -> NoticePage:
    mark = Bookmark.key(current().player)
    caller = authenticate(mark)
    everything, bookmark = NoticeItem.key(caller.id), caller.found.get(mark)
    items, rest = store.page(
        everything, cursor=checked_cursor(cursor), size=PAGE_SIZE, keep=lambda item: item.known
    )
    unread = inbox.unread(items, bookmark)
    if cursor or (rest and len(unread) == len(items)):  # this page does not hold them all
        newest = store.query(everything, newest_first=True, batch=inbox.MOST_COUNTED)
        unread = inbox.unread((item for item in newest if item.known), bookmark)

    budgets.charge_for_listing(caller.id, len({item.table for item in items}))
    words = Wording(caller.found.fetch(*wording.keys(items)))
    shown = [words.shown(n, caller.profile, read=inbox.is_read(n.id, bookmark)) for n in items]
    return NoticePage(
        items=[notice for notice in shown if isinstance(notice, Notice)],
        cursor=rest,
        match_notices=[notice for notice in shown if isinstance(notice, MatchNotice)],
        account_notices=[notice for notice in shown if isinstance(notice, AccountNotice)],
        unread=len(unread),
    )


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
