"""A schedule has fired. It only makes us look: a stale, late or repeated one changes nothing."""

from typing import Any

from dealt_core import clock
from dealt_core.games.tables import maintenance
from dealt_core.platform import logs, outbox, store

# Scheduler's clock and ours can differ by a moment, and nothing else would look again soon.
MOST_SECONDS_EARLY = 2


def lambda_handler(event: dict[str, Any], context: object) -> None:
    logs.correlate(event.get("trace", ""))
    if "table" in event:
        _look(event["table"])
    else:
        store.try_write(outbox.requeue(event["pk"], event["sk"]))


def _look(table_id: str) -> None:
    table = maintenance.change(table_id)
    due = table.alarm if table else None
    if due and (early := (due - clock.now()).total_seconds()) <= MOST_SECONDS_EARLY:
        clock.sleep(max(early, 0))
        maintenance.change(table_id)
    logs.logger.info("looked", table=table_id)
