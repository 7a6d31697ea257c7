"""What the outbox is told of a match, so that a player who is elsewhere hears of it."""

from dataclasses import dataclass
from enum import StrEnum

from dealt_core import chance, clock
from dealt_core.platform import outbox
from dealt_core.platform.outbox import Payload
from dealt_core.platform.store import Write
from dealt_core.players.profiles import partition


class MatchNoticeKind(StrEnum):
    FRIEND_ARRIVED = "friend_arrived"
    REMATCH_OFFERED = "rematch_offered"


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
