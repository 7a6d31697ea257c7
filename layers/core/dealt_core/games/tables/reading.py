"""A stored table as one player reads it: its view, its story and its cards' notes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import merge
from itertools import islice, takewhile

from dealt_core.games import invites
from dealt_core.games.decks import catalogue
from dealt_core.games.tables import children, dare_texts, note_counts, repository
from dealt_core.games.tables.dare_texts import DareTexts
from dealt_core.games.tables.note_counts import NoteCounts
from dealt_core.games.tables.notes import MOST_READ, Note
from dealt_core.games.tables.repository import StoredTable
from dealt_core.platform import store
from dealt_core.platform.store import Item, Key
from dealt_core.players import moderation
from dealt_core.players.profiles import Profile
from dealt_rules.dealt import story
from dealt_rules.dealt.cards import Dare, ServedCard
from dealt_rules.dealt.highlights import Reactions
from dealt_rules.dealt.state import Table
from dealt_rules.dealt.story import StoryEntry
from dealt_rules.dealt.view import Reading, view_for, written_by
from dealt_rules.dealt.view_models import OwnDare, TableView
from dealt_rules.illegal import IllegalMove, Reason

EntryPage = tuple[list[StoryEntry], str | None]


def keys(table: str) -> tuple[Key[Item], ...]:
    """All that showing a table reads."""
    return *repository.keys(table), DareTexts.key(table), NoteCounts.key(table)


@dataclass(frozen=True)
class Reader:
    profile: Profile
    loaded: StoredTable

    @cached_property
    def table(self) -> Table:
        return children.as_shown_to(self.loaded.table, self.profile)

    def view(self, *, base_url: str) -> TableView:
        table, locale = self.table, self.profile.language
        reading = Reading(
            text_of=self._text_of,
            link=invites.link(base_url, invites.Game.TABLE, table.id, table.invite.secret),
            nameless=locale.text("core.nameless"),
            deck_name=self.loaded.deck_name(locale),
            blocked=self.profile.blocks or (),
            reactions=self._reactions,
        )
        return view_for(table, self.profile.player, reading, now=self.loaded.now)

    def own_dares(self) -> tuple[OwnDare, ...]:
        """Those that this player wrote, even if they have left."""
        return written_by(self.table, self.profile.player, self._text_of)

    def sees(self, note: Note) -> StoryEntry | None:
        me = self.profile
        if note.card not in self._readable or not self._hears(note.author):
            return None
        entry = note.entry()
        if me.adult or note.author == me.player:
            return entry
        if moderation.is_adult(note.text or note.emoji or ""):
            return None
        return replace(entry, text=entry.text and moderation.mask(entry.text))

    def story(self, *, cursor: str | None, size: int) -> EntryPage:
        told = [entry for entry in story.entries(self.table) if not cursor or entry.id < cursor]
        hidden = self._stored_notes - sum(map(_size, self._reactions.values()))
        return self._page(self._notes(cursor, passing=hidden + size), told, size)

    def thread(self, card: str, *, cursor: str | None, size: int) -> EntryPage:
        served = self.table.served(card)
        if served is None:
            raise IllegalMove(Reason.NOT_FOUND)
        if card not in self._readable:
            return [], None
        others = self._stored_notes - _size(self._reactions.get(card, Reactions()))
        since = takewhile(
            lambda note: story.time_of(note.id) >= served.served_at,
            self._notes(cursor, passing=others + size),
        )
        return self._page(since, [], size, card=card)

    def _page(
        self, notes: Iterator[Note], told: list[StoryEntry], size: int, *, card: str | None = None
    ) -> EntryPage:
        """Past `MOST_READ` notes it stops, short, with a cursor."""
        seen, reached = [], ""
        for number, note in enumerate(islice(notes, MOST_READ), 1):
            if card in (None, note.card) and (entry := self.sees(note)):
                seen.append(entry)
            if len(seen) > size or number == MOST_READ:
                reached = note.id
                break
        newer = (entry for entry in told if entry.id > reached)
        entries = list(merge(seen, newer, key=lambda entry: entry.id, reverse=True))
        if len(entries) > size:
            return entries[:size], entries[size - 1].id
        return entries, reached or None

    def _notes(self, cursor: str | None, *, passing: int) -> Iterator[Note]:
        """The newest first. The counts say how many may be passed over, so one query is enough."""
        if not self.table.talk:
            return iter(())
        batch = min(passing + 1, MOST_READ)
        return store.query(Note.key(self.table.id), newest_first=True, after=cursor, batch=batch)

    def _text_of(self, dare: Dare) -> str | None:
        table, me = self.table, self.profile
        if dare.id in table.struck:  # the texts may have been read a moment before the table
            return None
        if dare.author:
            text = dare_texts.text_of(self.loaded.found, table.id, dare.id)
            return text and (text if dare.author == me.player else me.reads(text))
        if dare.id in self._withdrawn:
            return None
        assert table.deck_version is not None
        return me.language.choose(catalogue.edition(table.deck, table.deck_version).texts[dare.id])

    def _hears(self, author: str) -> bool:
        seat = self.table.find_seat(author)
        return author not in self.profile.avoids and not (seat and seat.silenced)

    @cached_property
    def _withdrawn(self) -> frozenset[int]:
        return self.loaded.withdrawn

    @cached_property
    def _readable(self) -> dict[str, ServedCard]:
        seat, gone = self.table.seat(self.profile.player), {*self._withdrawn, *self.table.struck}
        dares = ((served, served.card.dare) for served in self.table.cards)
        return {c.card.id: c for c, dare in dares if seat.allows(dare) and dare.id not in gone}

    @cached_property
    def _counts(self) -> note_counts.Counts:
        return note_counts.load(self.loaded.found, self.table)

    @cached_property
    def _stored_notes(self) -> int:
        return sum(count for rows in self._counts.values() for count in rows.values())

    @cached_property
    def _reactions(self) -> dict[str, Reactions]:
        me = self.profile
        said = note_counts.reactions(
            self._counts, reader=me.player, adult=me.adult, hears=self._hears
        )
        return {card: reactions for card, reactions in said.items() if card in self._readable}


def _size(reactions: Reactions) -> int:
    return reactions.notes + sum(each.count for each in reactions.emoji)
