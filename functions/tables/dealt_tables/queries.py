"""Looking at one table, at the list of them, or at what they add up to."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.tables import children, reading, records, repository
from dealt_core.games.tables.items import TablePointer
from dealt_core.games.tables.records import Record, RecordItem
from dealt_core.http.auth import authenticate
from dealt_core.http.fields import PAGE_SIZE, Cursor, checked_cursor
from dealt_core.http.request import current
from dealt_core.http.table_commands import TableRequest
from dealt_core.platform import store
from dealt_core.platform.formats import NewerFormat
from dealt_core.platform.problems import Problem
from dealt_core.players import budgets
from dealt_rules import codes
from dealt_rules.dealt import seating
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.listing import TableLine, line_for
from dealt_rules.dealt.state import Status, Table, Term
from dealt_rules.dealt.view_models import TableView
from dealt_tables.common import TABLE, about

router = APIGatewayHttpRouter()


@dataclass(frozen=True)
class MyKnock:
    """A table where you wait to be let in, and the code that you knocked with."""

    table: str
    code: str
    knocks_left: int


@dataclass(frozen=True)
class Invitation:
    """A sequel that has a seat for you. `limit` is the one that you had at the table before."""

    table: str
    name: str
    host_name: str
    deck: str
    deck_name: str | None
    term: Term
    status: Status
    limit: Intensity


@dataclass(frozen=True)
class TablePage:
    """Each of the lists goes on in the next page."""

    items: list[TableLine]
    cursor: str | None
    knocks: list[MyKnock]
    invitations: list[Invitation]
    unreadable: list[str]


@router.get(TABLE, **about("get_table", "Look at a table", "not_found"))
def get(table: str) -> TableView:
    return TableRequest.attending(authenticate(*reading.keys(table)), table).look()


@router.get("/v1/tables", **about("list_tables", "Your tables, newest first"))
def list_mine(cursor: Cursor = None) -> TablePage:
    caller = authenticate()
    pointers, cursor = store.page(
        TablePointer.key(caller.id),
        cursor=checked_cursor(cursor),
        size=PAGE_SIZE,
        keep=lambda pointer: bool(pointer.seated or pointer.waiting),
    )
    budgets.charge_for_listing(caller.id, len(pointers))
    # The counts come from the tables themselves, settled, so no lost push or timer can skew them.
    found = store.read(*(key for pointer in pointers for key in repository.keys(pointer.table)))
    page = TablePage([], cursor, [], [], [])
    for pointer in pointers:
        # One table that a later release has written must not hide the others.
        try:
            if loaded := repository.load(found, pointer.table):
                table = children.as_shown_to(loaded.table, caller.profile)
                _add(page, table, caller.id, loaded.deck_name(caller.locale))
        except (NewerFormat, Problem):
            page.unreadable.append(pointer.table)
    return page


@router.get("/v1/me/record", **about("get_record", "Your totals, and those with each friend"))
def record() -> Record:
    caller = authenticate(RecordItem.key(current().player))
    return records.view(caller.profile, caller.found)


def _add(page: TablePage, table: Table, me: str, deck_name: str | None) -> None:
    if me in table.everyone:
        page.items.append(line_for(table, me, deck_name=deck_name))
    for knock in (knock for knock in table.knocks if knock.id == me):
        left = seating.knocks_left(table, me) - 1
        page.knocks.append(MyKnock(table.id, codes.written(knock.code), left))
    if guest := table.invitation(me):
        invitation = Invitation(
            table=table.id,
            name=table.name,
            host_name=table.seat(table.host).name,
            deck=table.deck,
            deck_name=deck_name,
            term=table.term,
            status=table.status,
            limit=guest.limit,
        )
        page.invitations.append(invitation)
