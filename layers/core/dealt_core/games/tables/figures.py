"""What a change to a table adds to the operator's figures."""

from collections.abc import Iterator

from dealt_core.games.decks import catalogue
from dealt_core.platform import stats
from dealt_core.platform.store import Write
from dealt_rules.dealt import own_dares
from dealt_rules.dealt.cards import CardState
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table


def counting(before: Table | None, outcome: Outcome) -> Iterator[Write]:
    """What became of its dares is told once, at a table's first end."""
    table, marks = outcome.table, []
    totals: list[stats.Total] = []
    if table.started_at and not (before and before.started_at):
        totals.append("tables")
    if before and (table.rematch or table.sequel) and not (before.rematch or before.sequel):
        totals.append("rematches")
    for ended in (event.ended for event in outcome.events):
        if ended and not ended.reopened and catalogue.is_shared(table.deck):
            refused = (c.card.dare.id for c in ended.cards if c.state is CardState.REFUSED)
            vetoed = (dare for seat in ended.seats for dare in seat.vetoed)
            marks += [(f"{table.deck}:{d}", "refused") for d in refused if d < own_dares.FIRST_ID]
            marks += [(f"{table.deck}:{d}", "vetoed") for d in vetoed if d < own_dares.FIRST_ID]
    if (totals or marks) and not table.practice:
        yield stats.counting(*totals, marks=marks)
