"""Looking at one match, or at the list of them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from aws_lambda_powertools.event_handler.openapi.params import Query
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.matches import broadcast, open_matches, repository
from dealt_core.games.matches.items import MatchItem, MatchPointer, OpenMatches
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.fields import PAGE_SIZE, Cursor, Page, checked_cursor
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.players import budgets
from dealt_matches.common import MATCH, about, answer, look
from dealt_rules.crapette.state import Opponent, Phase
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()

State = Annotated[
    Literal["open", "over"] | None,
    Query(
        description="`open` gives the unfinished ones on one page, the most urgent first. "
        "`over` gives the finished ones, on pages that may be short."
    ),
]


@router.get(MATCH, **about("get_match", "Look at a match", "not_found"))
def get(match: str) -> MatchView:
    caller = authenticate(MatchItem.key(match))
    return look(caller, match)


@router.get(
    "/v1/matches",
    **about("list_matches", "Your matches, newest first"),
)
def list_mine(cursor: Cursor = None, state: State = None) -> Page[MatchView]:
    if state == "open":
        key = OpenMatches.key(current().player)
        caller = authenticate(key)
        counted = caller.found.get(key)
        budgets.charge_for_listing(caller.id, len(counted.matches) if counted else 0)
        recent = open_matches.recent(caller.id, caller.found)
        recent = [each for each in recent if caller.id in each.match.players]
        views = _views(caller, (each for each in recent if each.match.phase is not Phase.FINISHED))
        still_open = (view for view in views if view.phase is not Phase.FINISHED)
        return Page(sorted(still_open, key=_urgency), None)
    caller = authenticate()
    pointers, cursor = store.page(
        MatchPointer.key(caller.id), cursor=checked_cursor(cursor), size=PAGE_SIZE
    )
    budgets.charge_for_listing(caller.id, len(pointers))
    played = [pointer.match for pointer in pointers if not pointer.watching]
    found = store.read(*map(MatchItem.key, played))
    views = _views(caller, filter(None, (repository.load(match, found) for match in played)))
    return Page([view for view in views if not state or view.phase is Phase.FINISHED], cursor)


def _views(caller: Caller, matches: Iterable[StoredMatch]) -> list[MatchView]:
    settled = filter(None, map(broadcast.change_and_broadcast, matches))
    return [answer(caller, seen.match, seen.now) for seen in settled]


def _urgency(view: MatchView) -> tuple[bool, bool, bool, bool]:
    """Whoever has a person waiting for them comes first, and a bot can always wait."""
    against_a_bot, alone = view.opponent is Opponent.BOT, view.phase is Phase.WAITING
    return against_a_bot, not view.started, alone, view.opponent is Opponent.FRIEND
