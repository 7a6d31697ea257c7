"""How many notes each player has left on each card, so that a view needs no query.

The notes are the truth. The counts name the table's `talk` that they are true of, and are made
again from the notes whenever that has moved on without them, or the filter's words have changed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import islice

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import chance
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.notes import MOST_READ, Note
from dealt_core.platform import store
from dealt_core.platform.store import Item, JsonAttribute, Key, ReadItems, Write
from dealt_core.players import moderation
from dealt_rules.dealt.highlights import EmojiCount, Reactions
from dealt_rules.dealt.state import Table

MOST_ROWS = 3000  # of at most 70 bytes each
_ADULT, _PLAIN = "a", "p"

# By author, and then by row: a card, whether the note is for adults, and its emoji if it is one.
Counts = dict[str, dict[str, int]]


class NoteCounts(Item, discriminator="note_counts"):
    talk = NumberAttribute()
    counts = JsonAttribute()
    words = UnicodeAttribute(null=True)  # a digest of the operator's, by which notes were judged

    @staticmethod
    def key(table: str) -> "Key[NoteCounts]":
        return Key(NoteCounts, TableItem.key(table).pk, "COUNTS")


def load(found: ReadItems, table: Table) -> Counts:
    if not table.talk:
        return {}
    key = NoteCounts.key(table.id)
    item = found.fetch(key).get(key)
    if item and item.talk == table.talk and item.words == _words():
        return dict(item.counts)
    counts: Counts = {}
    for note in islice(store.query(Note.key(table.id), newest_first=True), MOST_READ):
        _count(counts, note, 1)
    unchanged = store.check(TableItem.key(table.id), TableItem.version == table.version)
    store.try_write(_saving(table.id, table.talk, counts), unchanged)
    return counts


def counting(found: ReadItems, table: Table, note: Note, change: int) -> Write:
    """To be written with the table's next `talk`, as the note comes (1) or goes (-1)."""
    counts = load(found, table)
    _count(counts, note, change)
    return _saving(table.id, table.talk + 1, counts)


def forgetting(before: Table, table: Table) -> list[Write]:
    """A deleted player's notes go before their name does, and the counts must follow."""
    nameless = [sum(not seat.name for seat in state.seats) for state in (before, table)]
    stale = table.talk and nameless[0] != nameless[1]
    return [store.delete(NoteCounts.key(table.id))] if stale else []


def reactions(
    counts: Counts, *, reader: str, adult: bool, hears: Callable[[str], bool]
) -> dict[str, Reactions]:
    """By card. Whether the reader may read the card itself is not judged here."""
    notes: Counter[str] = Counter()
    emoji: defaultdict[str, Counter[str]] = defaultdict(Counter)
    fans: defaultdict[str, set[str]] = defaultdict(set)
    mine = set()
    for author in filter(hears, counts):
        for row, count in counts[author].items():
            card, audience, mark = row.split(" ")
            if audience == _ADULT and not adult and author != reader:
                continue
            if not mark:
                notes[card] += count
                continue
            emoji[card][mark] += count
            fans[card].add(author)
            if author == reader:
                mine.add((card, mark))

    def of(card: str) -> Reactions:
        marks = sorted(emoji[card].items(), key=lambda pair: (-pair[1], pair[0]))
        each = tuple(EmojiCount(mark, count, (card, mark) in mine) for mark, count in marks)
        return Reactions(notes[card], each, len(fans[card]))

    return {card: of(card) for card in {*notes, *emoji}}


def _count(counts: Counts, note: Note, change: int) -> None:
    audience = _ADULT if moderation.is_adult(note.text or note.emoji or "") else _PLAIN
    rows, row = counts.setdefault(note.author, {}), f"{note.card} {audience} {note.emoji or ''}"
    rows[row] = rows.get(row, 0) + change
    if rows[row] <= 0:
        del rows[row]
    if sum(map(len, counts.values())) > MOST_ROWS:
        # Whoever floods the table loses their own counts, and nobody else's.
        busiest = max(counts.values(), key=len)
        del busiest[next(iter(busiest))]


def _saving(table: str, talk: int, counts: Counts) -> Write:
    kept = {author: rows for author, rows in counts.items() if rows}
    return store.put(NoteCounts.key(table).new(talk=talk, counts=kept, words=_words()))


def _words() -> str | None:
    words = moderation.extra_words()
    return chance.digest(",".join(words))[:8] if words else None
