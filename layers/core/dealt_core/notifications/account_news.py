"""What the operator tells one player, about no game."""

from dataclasses import dataclass
from enum import StrEnum

from dealt_core import chance, clock
from dealt_core.platform import outbox
from dealt_core.platform.outbox import Payload
from dealt_core.platform.store import Write
from dealt_core.players.profiles import partition


class AccountNoticeKind(StrEnum):
    REPORT_CLOSED = "report_closed"
    WARNED = "warned"


@dataclass(frozen=True)
class AccountNews(Payload):
    KIND = "account_news"
    IS_MESSAGE = True

    notice: str
    kind: str
    to: str
    at: int


def telling(kind: AccountNoticeKind, *, to: str) -> Write:
    """To commit with the change that it tells of."""
    notice = chance.sortable(clock.millis(), 9) + chance.new_id()  # it sorts among a table's
    return outbox.enqueue(partition(to), notice, AccountNews(notice, kind.value, to, clock.epoch()))
