"""Reading a table. It is always settled first, so no timer can make an answer wrong."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from dealt_core import clock
from dealt_core.games.decks import audiences, catalogue, published, withdrawn
from dealt_core.games.tables import dare_texts, note_counts
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.writes import TableChange, saving
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, Key, ReadItems, Write
from dealt_core.players import moderation
from dealt_core.players.profiles import Profile
from dealt_core.texts import Locale
from dealt_rules.dealt import limits, presence, timing
from dealt_rules.dealt.cards import Dare, Deck
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table

Rule = Callable[[Table, datetime], Outcome]


def keys(table: str) -> tuple[Key[Item], ...]:
    return TableItem.key(table), withdrawn.key(table)


def this_second() -> datetime:
    return clock.now().replace(microsecond=0)


@dataclass(frozen=True)
class StoredTable:
    stored: Table
    settled: Outcome
    now: datetime
    found: ReadItems

    @property
    def table(self) -> Table:
        return self.settled.table

    def applying(self, rule: Rule | None = None) -> TableChange:
        outcome = self.settled.then(rule(self.table, self.now)) if rule else self.settled
        change = saving(self.stored, outcome, self.now)
        beside = (
            *dare_texts.pruning(self.found, self.stored, change.table),
            *note_counts.forgetting(self.stored, change.table),
        )
        return replace(change, writes=change.writes + beside)

    def attended_by(self, player: str) -> "StoredTable":
        attended = presence.attend(self.table, player=player, now=self.now)
        return replace(self, settled=self.settled.then(attended))

    def writes_before_refusal(self) -> Sequence[Write]:
        """What was overdue: an earlier attempt's write must not land after its refusal."""
        return self.applying().writes

    def landed(self, unanswered: TableChange) -> None:
        """A request has its receipt, and every other rule is safe to apply twice."""

    def deck(self) -> Deck:
        """What a hand would be dealt from now. Read `catalogue.keys` first, to save a call."""
        table = self.table
        if table.deck_version is None:
            return current_deck(self.found, table.id, table.deck)
        deck = catalogue.edition(table.deck, table.deck_version).playable(without=self.withdrawn)
        if catalogue.is_shared(table.deck):
            return deck
        return audiences.stated(deck, self.found, table.id)

    def judged(self) -> "StoredTable":
        """With all that players wrote as the filter judges it today. It reads those texts."""
        table = self.stored
        own_deck = table.deck_version is not None and not catalogue.is_shared(table.deck)
        edition = catalogue.edition(table.deck, table.deck_version or 0) if own_deck else None

        def is_adult(dare: Dare) -> bool:
            if not dare.author:
                return moderation.is_adult(edition.original(dare.id)) if edition else dare.adult
            # Its label may be its author's word, which the filter cannot take back.
            text = None if dare.adult else dare_texts.text_of(self.found, table.id, dare.id)
            return dare.adult or (text is not None and moderation.is_adult(text))

        stored = limits.relabel(table, is_adult)
        if stored is table:
            return self
        stored = _with_ages(stored, self.found)
        playable = limits.withdraw(stored, self.withdrawn, self.now)
        settled = timing.settle(playable, self.now)
        settled = settled.then(limits.veto_unreadable(settled.table, self.now))
        return replace(self, stored=stored, settled=settled)

    def deck_name(self, locale: Locale) -> str | None:
        """An own deck's name is its owner's secret."""
        version = catalogue.offered(self.found, self.stored.id).get(self.stored.deck)
        if version is None:
            return None
        return locale.choose(published.shared_edition(self.stored.deck, version).name)

    @property
    def withdrawn(self) -> frozenset[int]:
        return _withdrawn(self.found, self.stored.id, self.stored)


def current_deck(found: ReadItems, table_id: str, deck: str) -> Deck:
    edition = catalogue.current(deck, found, table_id)
    playable = edition.playable(without=withdrawn.dares(found, table_id, deck, edition.version))
    return playable if catalogue.is_shared(deck) else audiences.stated(playable, found, table_id)


def require_owner(deck: Deck, players: Collection[str]) -> None:
    """An own deck, as it is saved now, is dealt only where its owner sits."""
    if deck.owner is not None and deck.owner not in players:
        raise Problem("deck_owner_gone")


def fetch(found: ReadItems, table_id: str) -> StoredTable | None:
    """It reads the table only if `found` lacks it."""
    return load(found.fetch(*keys(table_id)), table_id)


def load(found: ReadItems, table_id: str) -> StoredTable | None:
    """`found` must have been asked for `keys(table_id)`."""
    item = found.get(TableItem.key(table_id))
    if item is None:
        return None
    stored = item.unpacked()
    # Two functions' clocks can differ by a moment, and a table's time never runs backwards.
    now = max(this_second(), stored.changed_at)
    playable = limits.withdraw(stored, _withdrawn(found, table_id, stored), now)
    return StoredTable(stored, timing.settle(playable, now), now, found)


def _with_ages(table: Table, found: ReadItems) -> Table:
    """No seat from format 1 says its age, and an adult must not lose cards for that."""
    unsaid = {Profile.key(seat.id): seat for seat in table.seated if not seat.of_age}
    found.fetch(*unsaid)
    for key, seat in unsaid.items():
        if (profile := found.get(key)) and profile.adult:
            table = table.with_seat(replace(seat, adult=True))
    return table


def _withdrawn(found: ReadItems, reader: str, table: Table) -> frozenset[int]:
    if table.deck_version is None:
        return frozenset()
    return withdrawn.dares(found, reader, table.deck, table.deck_version)
