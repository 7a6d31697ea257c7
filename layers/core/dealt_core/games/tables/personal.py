"""What tables hold of one player beyond a seat: for an export, a deletion or a ban."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from dealt_core.games.tables import names, notes, records
from dealt_core.games.tables.memories import MemoryItem
from dealt_core.games.tables.notes import Authorship, Note
from dealt_core.platform import store
from dealt_core.platform.time_budget import within_budget
from dealt_core.players.profiles import Profile
from dealt_rules.dealt import leaving, limits, seating
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.memory import last_met
from dealt_rules.dealt.state import Table


@dataclass(frozen=True, slots=True)
class ExportedNote:
    id: str
    table: str
    card: str
    at: datetime
    text: str | None
    emoji: str | None


@dataclass(frozen=True, slots=True)
class ExportedMemory:
    """How many dares of a deck are remembered. Which ones would give away others' hands."""

    deck: str
    met: int
    vetoed: int


def notes_of(me: Profile, after: str) -> Iterator[tuple[str, ExportedNote]]:
    for mine in store.query(Authorship.key(me.player), after=after):
        if note := store.get(Note.key(mine.table, mine.note)):
            at = note.entry().at
            exported = ExportedNote(note.id, mine.table, note.card, at, note.text, note.emoji)
            yield mine.table + mine.note, exported


def memories_of(me: Profile, after: str) -> Iterator[tuple[str, ExportedMemory]]:
    for item in store.query(MemoryItem.key(me.player), after=after):
        memory = item.unpacked()
        yield item.deck, ExportedMemory(item.deck, len(last_met([memory])), len(memory.vetoed))


def forget(player: str) -> None:
    """Their notes, and their line in their friends' records. It must precede the sweep."""
    for mine in within_budget(store.query(Authorship.key(player))):
        store.try_write(*notes.deleting(mine.table, mine.note, author=player))
    for friend in within_budget(records.friends_of(player)):
        records.drop(player, from_record_of=friend)


def following(table: Table, profile: Profile, now: datetime) -> Outcome:
    """The table, brought into line with what a profile says now."""
    player = profile.player
    table = seating.rename(table, player=player, name=profile.name).table
    table = seating.mark_unreachable(table, player=player, unreachable=profile.shown_unreachable)
    return limits.state_age(table, player=player, adult=profile.adult, now=now)


def ban(table: Table, banned: Profile, now: datetime) -> Outcome:
    """They leave the table, and so do their notes and a name that they may have given it."""
    namers = (seat.id for seat in table.seats if seat.named_table)
    if banned.player in (table.host, table.seats[0].id, *namers):
        table = replace(table, name=names.default(table.deck, banned.language))
    table = leaving.silence(table, player=banned.player)
    return leaving.take_away(table, player=banned.player, now=now)
