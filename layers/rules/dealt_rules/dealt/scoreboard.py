"""The scoreboard and the summary, both read off the cards on the table (D26, D27, D32)."""

from dataclasses import dataclass

from dealt_rules.dealt.cards import CardState
from dealt_rules.dealt.state import Summary, Table


@dataclass(frozen=True, slots=True)
class Score:
    served: int
    done: int
    refused: int


def score(table: Table, player: str, *, against: str | None = None) -> Score:
    """With `against`, only the cards between those two count."""
    cards = [c for c in table.cards if against in (None, c.sender, c.target)]
    received = [served.state for served in cards if served.target == player]
    return Score(
        served=sum(served.served_by == player for served in cards),
        done=received.count(CardState.DONE),
        refused=received.count(CardState.REFUSED),
    )


def summarise(table: Table) -> Summary:
    scores = {seat.id: score(table, seat.id) for seat in table.seats}
    return Summary(
        most_served=_leaders({player: s.served for player, s in scores.items()}),
        most_done=_leaders({player: s.done for player, s in scores.items()}),
        most_refused=_leaders({player: s.refused for player, s in scores.items()}),
        unfinished=tuple(c.card.id for c in table.cards if c.state is CardState.PENDING),
        unanswered=tuple(c.card.id for c in table.cards if c.state is CardState.WAITING),
    )


def _leaders(counts: dict[str, int]) -> tuple[str, ...]:
    most = max(counts.values())
    return tuple(player for player, count in counts.items() if count == most > 0)
