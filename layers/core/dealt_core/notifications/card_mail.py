"""Which notices are mailed to a player whom no push reaches."""

from dataclasses import dataclass

from dealt_core.notifications.inbox import NoticeItem
from dealt_core.platform import outbox
from dealt_core.platform.outbox import Payload
from dealt_core.platform.store import Write
from dealt_core.players.profiles import Profile
from dealt_rules.dealt.events import NoticeKind

_MAILED = (
    NoticeKind.SERVED,
    NoticeKind.COUNTERED,
    NoticeKind.REMINDER,
    NoticeKind.STARTED,
    NoticeKind.REMATCH,
)


@dataclass(frozen=True)
class MailNotice(Payload):
    """It waits in the outbox until it is mailed, with any others there, or no longer matters."""

    KIND = "card_mail"
    IS_MESSAGE = True

    player: str
    notice: str


def requesting(reader: Profile, item: NoticeItem) -> list[Write]:
    worth_it = item.about in _MAILED and item.actor != reader.player
    if worth_it and reader.gets_card_mail and item.may_disturb(reader):
        return [outbox.enqueue(reader.pk, item.id, MailNotice(reader.player, item.id))]
    return []
