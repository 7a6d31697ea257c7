"""Carrying a table into its players' memories and records, after a deal, a veto or an end."""

from dealt_core.games.decks import catalogue
from dealt_core.games.tables import memories, records
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.jobs import RememberTable
from dealt_core.platform import store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store import Write
from dealt_core.players import profiles
from dealt_core.players.profiles import Profile
from dealt_rules.dealt.state import Status, Table

AT_ONCE = 96  # writes, within a transaction's 100


def remember(job: RememberTable) -> None:
    """It goes by the table as it is now, so it is safe to repeat and to run late."""
    retry_on_conflict(lambda: _remember(job.table))


def _remember(table_id: str) -> None:
    item = store.get(TableItem.key(table_id))
    if item is None:
        return
    table = item.unpacked()
    assert table.deck_version is not None
    deck = catalogue.edition(table.deck, table.deck_version).playable(without=())
    ended = table.status is Status.ENDED
    dealt = [seat.id for seat in table.seats if seat.dealt]
    found = store.read(
        *map(Profile.key, dealt),
        *memories.keys(dealt, table.deck),
        *(key for player in dealt if ended for key in records.keys(player, table.id)),
    )
    players = [p for p in dealt if (profile := found.get(Profile.key(p))) and profile.active]

    # Friends are written together, so that a deletion finds every record that names its player.
    batch: list[Write] = []
    for player in players:
        writes = memories.remembering(found, table, player, deck)
        if ended:
            writes += records.counting(found, table, player, _friends(table, player, players))
        if writes:
            batch += [*writes, profiles.still_active(player)]
        if len(batch) >= AT_ONCE:
            store.write(*batch)
            batch = []
    store.write(*batch)


def _friends(table: Table, player: str, players: list[str]) -> list[str]:
    """A record shows its friends' present names, and a removed player learns nothing more."""
    removed = {seat.id for seat in table.seats if seat.removed}
    return [] if player in removed else [p for p in players if p != player and p not in removed]
