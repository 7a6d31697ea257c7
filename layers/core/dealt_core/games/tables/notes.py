"""Table talk (D36): notes as stored, and who may read which."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from pynamodb.attributes import UnicodeAttribute

from dealt_core.games.tables import children
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.repository import StoredTable
from dealt_core.platform import store
from dealt_core.platform.store import Item, Key, Write
from dealt_core.platform.time_budget import within_budget
from dealt_core.players import moderation
from dealt_core.players.profiles import PlayerItem, Profile, partition
from dealt_rules.dealt import story
from dealt_rules.dealt.state import Seat
from dealt_rules.dealt.story import StoryEntry


class Note(Item, discriminator="note"):
    """It has no TTL, since its table can be extended: it is deleted when the table is."""

    author = UnicodeAttribute()
    card = UnicodeAttribute()
    text = UnicodeAttribute(null=True)
    emoji = UnicodeAttribute(null=True)

    @staticmethod
    def key(table: str, note: str = "") -> "Key[Note]":
        return Key(Note, TableItem.key(table).pk, f"NOTE#{note}")

    @property
    def id(self) -> str:
        return self.sk.removeprefix(Note.key("").sk)

    def entry(self) -> StoryEntry:
        at = story.time_of(self.id)
        return StoryEntry(
            self.id, story.NOTE, at, self.author, None, self.card, self.text, self.emoji
        )


class Authorship(PlayerItem, discriminator="authorship"):
    """Leads an export or a deletion to one of the player's notes."""

    table = UnicodeAttribute()
    note = UnicodeAttribute()

    @staticmethod
    def key(player: str, table: str = "", note: str = "") -> "Key[Authorship]":
        return Key(Authorship, partition(player), f"NOTE#{table}{note}")


@dataclass(frozen=True)
class Reader:
    profile: Profile
    loaded: StoredTable

    @cached_property
    def _seat(self) -> Seat:
        return children.as_shown_to(self.loaded.table, self.profile).seat(self.profile.player)

    def sees(self, note: Note) -> StoryEntry | None:
        me, table = self.profile, self.loaded.table
        served = table.served(note.card)
        if served is None or note.author in me.avoids:
            return None
        dare = served.card.dare
        if not self._seat.allows(dare) or dare.id in self.loaded.withdrawn:
            return None
        entry = note.entry()
        if me.adult or note.author == me.player:
            return entry
        if moderation.is_adult(note.text or note.emoji or ""):
            return None
        return replace(entry, text=entry.text and moderation.mask(entry.text))


def posting(table: str, note: StoryEntry) -> list[Write]:
    assert note.actor is not None
    item = Note.key(table, note.id).new(
        author=note.actor, card=note.card, text=note.text, emoji=note.emoji
    )
    pointer = Authorship.key(note.actor, table, note.id).new(table=table, note=note.id)
    return [store.put(item), store.put(pointer)]


def deleting(table: str, note: str, *, author: str) -> list[Write]:
    return [store.delete(Note.key(table, note)), store.delete(Authorship.key(author, table, note))]


def clear(table: str) -> None:
    for note in within_budget(store.query(Note.key(table))):
        store.try_write(*deleting(table, note.id, author=note.author))


def page(reader: Reader, *, cursor: str | None, size: int) -> tuple[list[StoryEntry], str | None]:
    """The story, with one query however many notes are hidden from this reader."""
    table, most = reader.loaded.table, 4 * size
    query = store.query(Note.key(table.id), newest_first=True, after=cursor, batch=most)
    read = list(islice(query, most)) if table.talk else []
    reached = read[-1].id if len(read) == most else ""
    entries = [entry for note in read if (entry := reader.sees(note))]
    entries += [
        entry
        for entry in story.entries(table)
        if entry.id > reached and (cursor is None or entry.id < cursor)
    ]
    entries.sort(key=lambda entry: entry.id, reverse=True)
    if len(entries) > size:
        return entries[:size], entries[size - 1].id
    return entries, reached or None
