"""Dares that the players write in the lobby (D50 to D52). The rules never hold their texts."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from dealt_rules.dealt import limits
from dealt_rules.dealt.cards import Dare, Intensity
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table
from dealt_rules.illegal import IllegalMove, Reason

MOST_EACH = 5
FIRST_ID = 1_000_000_000  # past every deck's


def next_id(table: Table) -> int:
    return FIRST_ID + table.version


def write(table: Table, *, by: str, intensity: Intensity, adult: bool) -> Outcome:
    table.seat(by)
    table.require_lobby()
    if not table.own_dares:
        raise IllegalMove(Reason.OWN_DARES_OFF)
    if len(table.written_by(by)) >= MOST_EACH:
        raise IllegalMove(Reason.TOO_MANY, most=MOST_EACH)
    dare = Dare(next_id(table), intensity, adult=adult, author=by)
    return Outcome(replace(table, undealt=(*table.undealt, dare)))


def take_back(table: Table, *, by: str, dare_id: str) -> Outcome:
    """Only before the deal: after it, the answer would tell whether somebody holds the dare."""
    table.seat(by)
    if all(str(dare.id) != dare_id for dare in table.written_by(by)):
        raise IllegalMove(Reason.NOT_FOUND)
    table.require_lobby()
    kept = tuple(dare for dare in table.undealt if str(dare.id) != dare_id)
    return Outcome(replace(table, undealt=kept))


def strike(table: Table, dares: Collection[int], now: datetime) -> Table:
    """They leave play and lose their texts, for good."""
    dealt = [c.dare.id for c in table.all_cards() if c.dare.author and c.dare.id in dares]
    undealt = tuple(dare for dare in table.undealt if dare.id not in dares)
    table = replace(table, undealt=undealt, struck=tuple(sorted({*table.struck, *dealt})))
    return limits.withdraw(table, dealt, now)


def strike_all_by(table: Table, *, author: str, now: datetime) -> Table:
    return strike(table, [dare.id for dare in table.written_by(author)], now)
