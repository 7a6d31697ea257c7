"""Looking at one table, or at the list of them."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.tables import repository
from dealt_core.games.tables.items import Place
from dealt_core.http.auth import authenticate
from dealt_core.http.fields import PAGE_SIZE, Cursor, Page, checked_cursor
from dealt_core.http.table_commands import Visit, keys_to_show
from dealt_core.platform import store
from dealt_rules.dealt.view import TableLine, TableView, line_for
from dealt_tables.common import TABLE, about

router = APIGatewayHttpRouter()


@router.get(TABLE, **about("get_table", "Look at a table", "not_found"))
def get(table: str) -> TableView:
    return Visit.to(authenticate(*keys_to_show(table)), table).look()


@router.get("/v1/tables", **about("list_tables", "Your tables, newest first"))
def list_mine(cursor: Cursor = None) -> Page[TableLine]:
    me = authenticate().id
    places, cursor = store.page(
        Place.key(me), cursor=checked_cursor(cursor), size=PAGE_SIZE, keep=lambda p: p.seated
    )
    # The counts come from the tables themselves, settled, so no lost push or timer can skew them.
    found = store.read(*(key for place in places for key in repository.keys(place.table)))
    tables = (loaded.table for place in places if (loaded := repository.load(found, place.table)))
    return Page([line_for(table, me) for table in tables if me in table.everyone], cursor)
