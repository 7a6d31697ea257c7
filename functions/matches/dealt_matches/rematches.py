"""Offering a rematch, and accepting one."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance, clock
from dealt_core.games import invites
from dealt_core.games.matches import broadcast, evenings, news, repository
from dealt_core.games.matches.items import MatchItem, OpenMatches
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command
from dealt_core.http.request import current
from dealt_matches import challenges
from dealt_matches.common import MATCH, about, look, opening, own_match
from dealt_rules.crapette import consent, evening
from dealt_rules.crapette.state import Match
from dealt_rules.crapette.timing import settle
from dealt_rules.crapette.view import MatchView

router = APIGatewayHttpRouter()

OFFERS_FOLLOWED = 20  # of those that came to nothing, each made from the one before


@router.post(
    f"{MATCH}/rematch",
    **about(
        "rematch_match",
        "Play again",
        "not_found",
        "match_not_finished",
        "unavailable",
        "too_many",
        "only_watching",
        "rate_limited",
    ),
)
def rematch(match: str) -> MatchView:
    def decide(caller: Caller) -> Decision:
        stored = own_match(caller, match)
        for _ in range(OFFERS_FOLLOWED):
            if not stored.match.rematch:
                return _offer(caller, stored)
            stored = own_match(caller, stored.match.rematch)
            if not _came_to_nothing(stored.match):
                break
        return challenges.accepting(caller, stored)

    def answer(caller: Caller, result: str) -> MatchView:
        if caller.repeat and (old := repository.load(match)):
            # The first request may have been cut off before its posts. One read is no snapshot,
            # and can show a receipt without its rematch, hence a second.
            broadcast.tell(old.match, clock.millis())
        return look(caller, result)

    return command(decide, answer, reads=[MatchItem.key(match), OpenMatches.key(current().player)])


def _came_to_nothing(offered: Match) -> bool:
    settled = settle(offered, clock.millis(), chance.rng())
    return settled.reason is not None and not settled.started


def _offer(caller: Caller, stored: StoredMatch) -> Decision:
    now, rng = clock.millis(), chance.rng()
    profiles = evenings.profiles_of(stored.match, caller.found)
    old, new = evening.rematch(
        settle(stored.match, now, rng),
        chance.new_dated_id(),
        evenings.people(profiles),
        asker=caller.id,
        secret=invites.new_link_secret(),
        now=now,
        rng=rng,
    )
    old, writes = stored.saving(old)
    writes += evenings.following(old, new, profiles)
    if new.asker is not None:
        writes.append(news.of_offer(new))
        if consent.asks_again(old, new.asker):
            writes += challenges.counting(caller, new.players[1 - new.asker])
    return opening(caller, new, *writes, changed=old)
