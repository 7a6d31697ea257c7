"""Changes to tables that no seated player is waiting for: timers, renames, blocks, deletions."""

from collections.abc import Callable
from datetime import datetime

from dealt_core.games.decks import catalogue, own
from dealt_core.games.tables import repository
from dealt_core.games.tables.items import Place, TableItem
from dealt_core.games.tables.writes import clearing
from dealt_core.platform import store
from dealt_core.platform.retries import retry_on_conflict
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table

Rule = Callable[[Table, datetime], Outcome]


def change(table_id: str, rule: Rule | None = None) -> Table | None:
    """Settle a table, and apply a rule that is safe to apply twice. None if the table is gone."""

    def attempt() -> Table | None:
        found = store.read(*repository.keys(table_id))
        if loaded := repository.load(found, table_id):
            saving = loaded.saving(rule(loaded.table, loaded.now) if rule else None)
            store.write(*saving.writes)
            return saving.table
        if expired := found.even_expired(TableItem.key(table_id)):
            # It still holds names, and a deletion cannot wait for TTL.
            as_read = TableItem.version == expired.version
            store.write(store.delete(expired.primary_key, as_read), clearing(expired.unpacked()))
        return None

    return retry_on_conflict(attempt)


def tables_of(player: str) -> list[str]:
    """Every table that names the player."""
    return [place.table for place in store.query(Place.key(player))]


def clear(*, table: str, players: list[str], deck: str, deck_version: int | None) -> None:
    for player in players:
        store.try_write(store.delete(Place.key(player, table)))
    if deck_version is not None and not catalogue.is_built_in(deck):
        store.try_write(store.delete(own.Hold.key(deck, deck_version, table)))
        own.tidy(deck, deck_version)
