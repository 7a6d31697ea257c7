"""Deleting an account. docs/privacy.md says what goes and what stays.

A pointer is deleted only after what it points to, and the profile last of all. So a run that
dies anywhere leaves the next one all that it needs.
"""

from datetime import datetime, timedelta

from dealt_core import chance, clock
from dealt_core.games.decks import own
from dealt_core.games.matches import maintenance as matches
from dealt_core.games.tables import maintenance as tables
from dealt_core.games.tables import personal
from dealt_core.games.tables.items import TablePointer
from dealt_core.notifications import devices
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import OutboxJob
from dealt_core.platform.store import Item, Key, Write
from dealt_core.platform.time_budget import batches, within_budget
from dealt_core.players import blocks, link_codes, measures
from dealt_core.players.profiles import AccountStatus, Profile, partition
from dealt_core.players.reports import Mention, Report
from dealt_core.workflows import sockets
from dealt_core.workflows.jobs import Erase
from dealt_rules.dealt import leaving
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table

SWEPT_AT_ONCE = 25
# TTL wakes a job only once, and if the outbox is down for that whole day the job is gone.
BACKSTOP_DAYS = (2, 7, 28)
REMEMBERED = timedelta(days=40)  # for longer than any backup


class DeletedAccount(Item, discriminator="deleted_account"):
    """So that restoring a backup does not bring the account back."""

    @staticmethod
    def key(player: str) -> "Key[DeletedAccount]":
        return Key(DeletedAccount, f"DELETED#{chance.digest(player)}", "DELETED")


def beginning(player: str) -> list[Write]:
    """What goes with the write that marks a profile as leaving."""
    mark = DeletedAccount.key(player).new(ttl=clock.epoch(clock.now() + REMEMBERED))
    return [store.put(mark), *map(store.put, jobs(player))]


def jobs(player: str) -> list[OutboxJob]:
    """One for now, and backstops, which go with the rest of the account."""
    later = {f"day-{days}": clock.now() + timedelta(days=days) for days in BACKSTOP_DAYS}
    return [_job(player), *(outbox.asleep(_job(player, n), until=at) for n, at in later.items())]


def _job(player: str, name: str = "account") -> OutboxJob:
    return outbox.job(partition(player), name, Erase(player))


def erase(player: str) -> None:
    profile = store.get(Profile.key(player))
    assert profile is None or profile.standing == AccountStatus.LEAVING, "nobody asked for this"
    sockets.close_all(player)
    personal.forget(player)
    _leave_tables(player)
    matches.forget(player)
    devices.drop_all(player)
    link_codes.end_all(player)
    _delete_decks(player)
    _leave_reports(player)
    measures.forget(player)
    if profile:
        blocks.forget(profile)
    _sweep(player)
    store.try_write(store.delete(Profile.key(player)))


def _leave_tables(player: str) -> None:
    def rule(table: Table, now: datetime) -> Outcome:
        return leaving.forget(table, player=player, now=now)

    for table in within_budget(tables.tables_of(player)):
        tables.change(table, rule)
        store.try_write(store.delete(TablePointer.key(player, table)))


def _delete_decks(player: str) -> None:
    for owned in within_budget(store.query(own.Owned.key(player))):
        store.try_write(*own.deleting(owned))
        own.tidy(owned.deck, int(owned.version))


def _leave_reports(player: str) -> None:
    """The reason and the operator's note go too: either may hold the player's name."""
    both = (Mention.key(player), Mention.against(player))
    for mention in within_budget(m for key in both for m in store.query(key, even_expired=True)):
        report = Report.key(mention.report)
        for part in (Report.reporter, Report.subject):
            removed = [part.remove(), Report.reason.remove(), Report.note.remove()]
            removed += [Report.quote.remove()] if part is Report.subject else []
            store.try_write(store.update(report, *removed, only_if=part == player))
        store.try_write(store.delete(mention.primary_key))


def _sweep(player: str) -> None:
    # The job is the outbox's to delete, once it has seen the whole of this through.
    spared = {Profile.key(player).sk, _job(player).sk}
    keys = (key for key in store.keys_in(partition(player)) if key.sk not in spared)
    for batch in within_budget(batches(keys, SWEPT_AT_ONCE)):
        store.try_write(*map(store.delete, batch))
