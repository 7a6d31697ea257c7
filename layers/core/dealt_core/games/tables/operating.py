"""What the operator can see of a table, and do to it."""

from itertools import islice

from dealt_core.games.tables import dare_texts, maintenance, names, notes, repository
from dealt_core.games.tables.notes import Note
from dealt_core.platform import store
from dealt_core.texts import Locale
from dealt_rules.dealt import leaving, own_dares, story
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table
from dealt_rules.dealt.story import StoryEntry

CONTEXT = 10  # notes on either side of one that was reported


def show(table_id: str) -> Table | None:
    loaded = repository.fetch(store.read(), table_id)
    return loaded.table if loaded else None


def close(table_id: str, locale: Locale) -> Table | None:
    """End it for good, under its deck's name in this language. None if it is gone."""
    return maintenance.change(
        table_id,
        lambda table, now: leaving.close(table, name=names.default(table.deck, locale), now=now),
    )


def remove_note(table_id: str, note_id: str) -> bool:
    note = store.get(Note.key(table_id, note_id)) if note_id else None
    if note:
        store.try_write(*notes.deleting(table_id, note_id, author=note.author))
        maintenance.change(table_id, lambda table, _: story.retold(table))
    return note is not None


def own_dares_at(table: Table) -> dict[int, str | None]:
    """The texts of those that its players wrote, by id."""
    found = store.read()
    return {dare.id: dare_texts.text_of(found, table.id, dare.id) for dare in table.written}


def remove_dare(table_id: str, dare: int) -> bool:
    """One that a player wrote there leaves play, and its text is deleted."""
    table = show(table_id)
    if table is None or all(written.id != dare for written in table.written):
        return False
    maintenance.change(table_id, lambda table, now: Outcome(own_dares.strike(table, [dare], now)))
    return True


def around(table_id: str, note_id: str = "") -> list[StoryEntry]:
    """A note with those before and after it, oldest first. With no note, the table's latest."""

    def onwards(*, newest_first: bool) -> list[Note]:
        found = store.query(
            Note.key(table_id), newest_first=newest_first, after=note_id, batch=CONTEXT
        )
        return list(islice(found, CONTEXT))

    near = onwards(newest_first=True)[::-1]
    if note_id:
        near += [*filter(None, [store.get(Note.key(table_id, note_id))])]
        near += onwards(newest_first=False)
    return [note.entry() for note in near]
