"""What a table holds beyond its own item: its code, and its version of an own deck."""

from collections.abc import Iterator
from datetime import datetime

from dealt_core import clock
from dealt_core.games import invites
from dealt_core.games.decks import catalogue, own
from dealt_core.platform.store import Write
from dealt_rules.dealt.state import Table
from dealt_rules.dealt.timing import code_kept_until


def of_code(before: Table | None, table: Table, now: datetime) -> Iterator[Write]:
    def held(state: Table | None) -> tuple[str, datetime] | None:
        until = code_kept_until(state) if state else None
        return (state.invite.code, until) if state and until and until >= now else None

    old, new = held(before), held(table)
    if old and (new is None or new[0] != old[0]):
        yield invites.release(old[0], table.id)
    if new and new != old:
        yield invites.claim(new[0], invites.Game.TABLE, table.id, ttl=clock.epoch(new[1]) + 1)


def of_deck(before: Table | None, table: Table, *, inherited: bool) -> Iterator[Write]:
    """An `inherited` version is held by the table before, which is saved along with this one."""
    deck, version = table.deck, table.deck_version
    just_dealt = before is None or before.deck_version is None
    if version is not None and just_dealt and not catalogue.is_shared(deck):
        yield own.hold_write(deck, version, table.id)
        yield own.still_in_play(deck) if inherited else own.still_current(deck, version)
