"""Table talk (D36): notes as stored."""

from datetime import timedelta

from pynamodb.attributes import BooleanAttribute, UnicodeAttribute

from dealt_core import clock
from dealt_core.games.tables.items import TableItem
from dealt_core.platform import store
from dealt_core.platform.store import Item, Key, Write
from dealt_core.platform.time_budget import within_budget
from dealt_core.players.profiles import PlayerItem, partition
from dealt_rules.dealt import story
from dealt_rules.dealt.story import StoryEntry

MOST_READ = 5000  # by one request
RETRACTION_KEPT = timedelta(days=40)  # for longer than any backup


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
    retracted = BooleanAttribute(null=True)

    @staticmethod
    def key(player: str, table: str = "", note: str = "") -> "Key[Authorship]":
        return Key(Authorship, partition(player), f"NOTE#{table}{note}")


def posting(table: str, note: Note) -> list[Write]:
    pointer = Authorship.key(note.author, table, note.id).new(table=table, note=note.id)
    return [store.put(note), store.put(pointer)]


def deleting(table: str, note: str, *, author: str) -> list[Write]:
    return [store.delete(Note.key(table, note)), store.delete(Authorship.key(author, table, note))]


def retracting(table: str, note: str, *, author: str) -> list[Write]:
    """Its pointer stays for a while, so that restoring a backup does not bring the note back."""
    ttl = clock.epoch(clock.now() + RETRACTION_KEPT)
    mark = Authorship.key(author, table, note).new(table=table, note=note, retracted=True, ttl=ttl)
    return [store.delete(Note.key(table, note)), store.put(mark)]


def clear(table: str) -> None:
    for note in within_budget(store.query(Note.key(table))):
        store.try_write(*deleting(table, note.id, author=note.author))
