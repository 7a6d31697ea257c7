"""How many played, and which dares they did not like."""

from datetime import timedelta
from typing import get_args

from dealt_core import clock
from dealt_core.admin import dares
from dealt_core.admin.answers import Refusal, Row
from dealt_core.platform import stats

MOST_DARES = 10  # for each mark


def report(days: int) -> Row:
    if not 1 <= days <= stats.KEPT.days:
        raise Refusal(f"--days is from 1 to {stats.KEPT.days}.")
    today = clock.now().date()
    totals = stats.by_day([today - timedelta(days=back) for back in range(days)])
    marked = stats.by_dare()
    return {
        "days": [{"day": day.isoformat(), **counts} for day, counts in totals.items()],
        **{f"most_{mark}": _most(mark, marked) for mark in get_args(stats.Mark)},
    }


def _most(mark: str, marked: dict[str, dict[str, int]]) -> list[Row]:
    ranked = sorted(marked, key=lambda dare: (-marked[dare][mark], dare))[:MOST_DARES]
    return [
        {"dare": dare, "times": times, "text": dares.text_of(dares.Spot.parse(dare))}
        for dare in ranked
        if (times := marked[dare][mark])
    ]
