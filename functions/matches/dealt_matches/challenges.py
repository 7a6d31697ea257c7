"""Challenging a friend by name (C25), and accepting."""

from itertools import islice

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance, clock
from dealt_core.games.matches import evenings, news, open_matches, repository
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.records import Rivalry
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.games.tables.items import TableItem, TablePointer
from dealt_core.games.tables.records import RecordItem
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players.profiles import Profile
from dealt_core.players.rate_limits import DAY, HOUR, MINUTE, Limit, Quota
from dealt_matches.common import MATCH, about, as_seat, changing, look, opening, own_match
from dealt_rules.crapette import seating
from dealt_rules.crapette.state import Invite, Match, Offer, Opponent, Phase, Seat
from dealt_rules.crapette.timing import settle
from dealt_rules.crapette.view import MatchView
from dealt_rules.dealt.state import Table

router = APIGatewayHttpRouter()

CHALLENGES = Limit("challenge", 60, HOUR)
TO_ONE_PLAYER = {HOUR: 5, DAY: 15}  # each is a push
TABLES_LOOKED_AT, TABLES_READ = 500, 20


@router.post(
    f"{MATCH}/accept",
    **about("accept_match", "Say yes to a challenge or a rematch", "not_found", "only_watching"),
)
def accept(match: str) -> MatchView:
    return command(
        lambda caller: accepting(caller, own_match(caller, match)),
        look,
        reads=[MatchItem.key(match)],
    )


def accepting(caller: Caller, stored: StoredMatch) -> Decision:
    return changing(stored, lambda match: seating.accept(match, caller.id))


def keys(player: str, other: str) -> list[Key[Item]]:
    counters = (quota.key for quota in (*_quotas(player, other), _just_told(player, other)))
    return [Profile.key(other), RecordItem.key(player), Rivalry.key(player, other), *counters]


def challenge(caller: Caller, player: str, match_id: str, invite: Invite, claim: Write) -> Decision:
    """If the two have a match open, it is that one. So two who challenge each other meet."""
    other = caller.found.get(Profile.key(player))
    if not other or not other.active or player == caller.id or player in caller.profile.avoids:
        raise Problem("not_found")
    now, rng = clock.millis(), chance.rng()
    recent = open_matches.recent(caller.id, caller.found)
    shared = [stored for stored in recent if _as_friends(stored.match, caller.id, player)]
    for stored in shared:
        if (settled := settle(stored.match, now, rng)).phase is not Phase.FINISHED:
            decision = accepting(caller, stored)
            decision.writes += _calling_back(caller, other, settled)
            return decision
    if not (shared or _have_played(caller, player) or _share_a_table(caller.id, player)):
        raise Problem("not_found")
    guest = Seat(player, evenings.people([other])[player].name, other.locale)
    match = seating.challenge(match_id, as_seat(caller), guest, invite, now, rng)
    told = _just_told(caller.id, player)
    mark = store.put(told.key.new(used=1, ttl=clock.epoch() + told.limit.seconds))
    limits = counting(caller, player)
    return opening(caller, match, claim, other.unchanged(), news.of_offer(match), mark, *limits)


def _calling_back(caller: Caller, other: Profile, match: Match) -> tuple[Write, ...]:
    """Tell a player who is away from the match that the two already have."""
    told = _just_told(caller.id, other.player)
    there = match.seats[match.seat_of(other.player)].present
    if match.started or there or caller.found.get(told.key):
        return ()
    mark = told.spending(caller.found)
    if match.offer is Offer.CHALLENGE and match.seats[match.seat_of(caller.id)].awaited:
        return (mark,)  # they hear that their own challenge is accepted
    kind = news.MatchNoticeKind.CHALLENGED
    notice = news.about_match(kind, match=match.id, to=other.player, actor=caller.id)
    return mark, notice, other.unchanged(), *counting(caller, other.player)


def counting(caller: Caller, other: str) -> list[Write]:
    quotas = _quotas(caller.id, other)
    caller.found.fetch(*(quota.key for quota in quotas))
    return [quota.spending(caller.found) for quota in quotas]


def _quotas(player: str, other: str) -> list[Quota]:
    to_one = (_to_one(other, most, seconds) for seconds, most in TO_ONE_PLAYER.items())
    return [limit.for_player(player) for limit in (CHALLENGES, *to_one)]


def _just_told(player: str, other: str) -> Quota:
    """So that a double tap is one push."""
    return _to_one(other, 1, MINUTE).for_player(player)


def _to_one(other: str, most: int, seconds: int) -> Limit:
    whom = chance.digest(other)[:16]  # so that nothing here names a player who is deleted
    return Limit(f"challenge-{seconds}-{whom}", most, seconds)


def _as_friends(match: Match, player: str, other: str) -> bool:
    return match.opponent is Opponent.FRIEND and set(match.players) == {player, other}


def _have_played(caller: Caller, other: str) -> bool:
    record = caller.found.get(RecordItem.key(caller.id))
    rivalry = caller.found.get(Rivalry.key(caller.id, other))
    if (record and other in record.tallies) or (rivalry and rivalry.friends):
        return True
    last = repository.load(rivalry.last_match) if rivalry else None  # format 2 did not say
    return last is not None and last.match.opponent is Opponent.FRIEND


def _share_a_table(player: str, other: str) -> bool:
    """A table that has ended is in the record, so these are the lobbies and the running ones."""
    pointers = islice(store.query(TablePointer.key(player), newest_first=True), TABLES_LOOKED_AT)
    seated = {pointer.table: pointer.seated for pointer in pointers}
    theirs = [TablePointer.key(other, table) for table in seated]
    shared = list(filter(None, map(store.read(*theirs).get, theirs)))
    if any(pointer.seated and seated[pointer.table] for pointer in shared):
        return True
    # Only the table knows whether somebody left it, was removed or merely knocked.
    tables = [TableItem.key(pointer.table) for pointer in shared[:TABLES_READ]]
    items = filter(None, map(store.read(*tables).get, tables))
    return any(_have_sat(item.unpacked(), player, other) for item in items)


def _have_sat(table: Table, *players: str) -> bool:
    seats = map(table.find_seat, players)
    return all(seat and (seat.seated or seat.dealt) and not seat.removed for seat in seats)
