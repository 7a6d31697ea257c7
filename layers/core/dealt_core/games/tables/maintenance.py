"""Changes to tables that no seated player is waiting for: timers, renames, blocks, deletions."""

from dealt_core.games import versioned
from dealt_core.games.decks import catalogue, own
from dealt_core.games.tables import notes, open_tables, repository
from dealt_core.games.tables.dare_texts import DareTexts
from dealt_core.games.tables.items import TableItem, TablePointer
from dealt_core.games.tables.jobs import ClearTable, clearing
from dealt_core.games.tables.note_counts import NoteCounts
from dealt_core.games.tables.records import Counted
from dealt_core.games.tables.repository import Rule, StoredTable
from dealt_core.platform import store
from dealt_rules.dealt.state import Table


def change(table_id: str, rule: Rule | None = None) -> Table | None:
    """Settle a table, and apply a rule that is safe to apply twice. None if the table is gone."""
    changed = versioned.change(lambda _: _load(table_id), rule)
    return changed.table if changed else None


def _load(table_id: str) -> StoredTable | None:
    found = store.read(*repository.keys(table_id))
    loaded = repository.load(found, table_id)
    if loaded is None and (expired := found.even_expired(TableItem.key(table_id))):
        # It still holds names, and a deletion cannot wait for TTL.
        as_read = TableItem.version == expired.version
        store.write(store.delete(expired.primary_key, as_read), clearing(expired.unpacked()))
    return loaded


def tables_of(player: str) -> list[str]:
    """Every table that names the player."""
    return [pointer.table for pointer in store.query(TablePointer.key(player))]


def clear(job: ClearTable) -> None:
    notes.clear(job.table)
    for beside in (DareTexts.key(job.table), NoteCounts.key(job.table)):
        store.try_write(store.delete(beside))
    for player in job.players:
        open_tables.drop(player, job.table)
        for key in (Counted.key(player, job.table), TablePointer.key(player, job.table)):
            store.try_write(store.delete(key))
    if job.deck_version is not None and not catalogue.is_shared(job.deck):
        store.try_write(store.delete(own.Hold.key(job.deck, job.deck_version, job.table)))
        own.tidy(job.deck, job.deck_version)
