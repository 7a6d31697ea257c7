"""What follows each change to a table: its players are told, and its next timers set."""

from botocore.exceptions import BotoCoreError, ClientError

from dealt_core import clock
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.jobs import SetTimer
from dealt_core.games.tables.news import News
from dealt_core.notifications import dispatch
from dealt_core.platform import outbox, schedules, store


def follow(news: News) -> None:
    if not dispatch.tell(news):
        return
    for due in news.wake_at:
        timer = SetTimer(news.table, due)
        try:
            set_timer(timer)
        except (ClientError, BotoCoreError):
            # A job of its own, or each retry would push every notice again.
            store.try_write(outbox.enqueue(TableItem.key(news.table).pk, str(due), timer))


def set_timer(timer: SetTimer) -> None:
    table = timer.table
    schedules.wake(f"table-{table}", at=clock.from_epoch(timer.due), message={"table": table})
