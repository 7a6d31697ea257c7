"""What the outbox is told of a match, so that a player who is elsewhere hears of it."""

from dataclasses import dataclass
from enum import StrEnum

from dealt_core import chance, clock
from dealt_core.platform import outbox
from dealt_core.platform.outbox import Payload
from dealt_core.platform.store import Write
from dealt_core.players.profiles import partition
from dealt_rules.crapette.state import Finish, Match, Offer, Why


class MatchNoticeKind(StrEnum):
    FRIEND_ARRIVED = "friend_arrived"
    REMATCH_OFFERED = "rematch_offered"
    CHALLENGED = "challenged"
    CHALLENGE_DECLINED = "challenge_declined"
    FORFEITED = "forfeited"
    RIVAL_LEFT = "rival_left"


@dataclass(frozen=True)
class MatchNews(Payload):
    KIND = "match_news"
    IS_MESSAGE = True

    notice: str
    kind: str
    match: str
    to: str
    actor: str
    at: int


def about_match(kind: MatchNoticeKind, *, match: str, to: str, actor: str) -> Write:
    """To commit with the change that it tells of."""
    notice = chance.sortable(clock.millis(), 9) + chance.new_id()  # it sorts among a table's
    news = MatchNews(notice, kind.value, match, to, actor, clock.epoch())
    return outbox.enqueue(partition(to), notice, news)


def of_offer(match: Match) -> Write:
    """Tell the other player of a challenge or a rematch that is being made."""
    assert match.asker is not None, "somebody offers it"
    challenge = match.offer is Offer.CHALLENGE
    kind = MatchNoticeKind.CHALLENGED if challenge else MatchNoticeKind.REMATCH_OFFERED
    return _to_seat(match, 1 - match.asker, kind)


def of_change(before: Match, after: Match) -> list[Write]:
    """What a player who is not looking would otherwise miss."""
    if after.reason is Finish.FORFEIT and after.winner is not None and not before.reason:
        return [_to_seat(after, 1 - after.winner, MatchNoticeKind.FORFEITED)]
    if after.reason is Finish.RESIGNED and not before.reason and len(after.seats) == 2:
        deleted = [at for at, seat in enumerate(after.seats) if not seat.name]
        stays = 1 - deleted[0] if deleted else after.winner
        if stays is not None and not after.seats[stays].present:
            return [_to_seat(after, stays, MatchNoticeKind.RIVAL_LEFT)]
    at = after.asker
    if after.offer is not Offer.CHALLENGE or at is None or after.seats[at].present:
        return []
    if after.why is Why.DECLINED and not before.reason:
        return [_to_seat(after, at, MatchNoticeKind.CHALLENGE_DECLINED)]
    if before.seats[1 - at].awaited and not after.seats[1 - at].awaited:
        return [_to_seat(after, at, MatchNoticeKind.FRIEND_ARRIVED)]
    return []


def _to_seat(match: Match, at: int, kind: MatchNoticeKind) -> Write:
    return about_match(kind, match=match.id, to=match.players[at], actor=match.players[1 - at])
