"""Looking at one match, or at the list of them."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.matches import broadcast, repository
from dealt_core.games.matches.items import MatchItem, MatchPlace
from dealt_core.http.auth import authenticate
from dealt_core.http.fields import PAGE_SIZE, Cursor, Page, checked_cursor
from dealt_core.platform import store
from dealt_matches.common import MATCH, about, answer, look
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()


@router.get(MATCH, **about("get_match", "Look at a match", "not_found"))
def get(match: str) -> MatchView:
    caller = authenticate(MatchItem.key(match))
    return look(caller, match)


@router.get("/v1/matches", **about("list_matches", "Your matches, newest first"))
def list_mine(cursor: Cursor = None) -> Page[MatchView]:
    caller = authenticate()
    places, cursor = store.page(
        MatchPlace.key(caller.id), cursor=checked_cursor(cursor), size=PAGE_SIZE
    )
    found = store.read(*(MatchItem.key(place.match) for place in places))
    loaded = (repository.load(place.match, found) for place in places)
    settled = (broadcast.change_and_broadcast(stored) for stored in loaded if stored)
    return Page([answer(caller, seen.match, seen.now) for seen in settled if seen], cursor)
