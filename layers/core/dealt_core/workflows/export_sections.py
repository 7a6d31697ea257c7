"""What is held on a player, as they may see it: no secret of theirs, and nothing of another's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from dealt_core import clock
from dealt_core.games.decks import gifts, own
from dealt_core.games.matches import maintenance, records
from dealt_core.games.matches.items import Attendance
from dealt_core.games.matches.records import MatchScore
from dealt_core.games.tables import reading, repository
from dealt_core.games.tables.items import TablePointer
from dealt_core.games.tables.reading import Reader
from dealt_core.games.tables.repository import StoredTable
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store.reads import MOST_KEYS
from dealt_core.platform.time_budget import batches
from dealt_core.players import views
from dealt_core.players.profiles import Profile
from dealt_core.players.reports import Mention, Report
from dealt_core.players.views import BlockedPlayer
from dealt_rules.crapette.view import MatchView
from dealt_rules.dealt.cards import Audience, Intensity
from dealt_rules.dealt.scoreboard import Score, score
from dealt_rules.dealt.view import parting_view
from dealt_rules.dealt.view_models import OwnDare, TableView

CARDS_IN_A_PART = 100
READ_AT_ONCE = 25


class Absence(StrEnum):
    KNOCKING = "knocking"
    LEFT = "left"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class OtherTable:
    """A table that names the player, who is not seated and so sees only their own line."""

    id: str
    status: Absence
    my_name: str
    my_limit: Intensity
    my_score: Score
    my_dares: tuple[OwnDare, ...]


@dataclass(frozen=True, slots=True)
class ExportedDare:
    text: str
    intensity: Intensity


@dataclass(frozen=True, slots=True)
class ExportedDeck:
    id: str
    name: str
    version: int
    size: int
    audience: Audience | None  # as you said it
    given_until: datetime | None  # when the link that gives copies of it ends
    first: int  # the place in the deck of the first of these cards, from 0
    cards: tuple[ExportedDare, ...]


@dataclass(frozen=True, slots=True)
class ExportedReport:
    id: str
    at: datetime
    reason: str | None
    player: str | None
    table: str | None
    closed_at: datetime | None


@dataclass(frozen=True, slots=True)
class ExportedEvening:
    """What is kept of you at an evening of Crapette, in case you leave it and come back."""

    id: str  # of its first match
    wins: int
    sent_away: bool


def blocks(me: Profile) -> list[BlockedPlayer]:
    return views.blocked(me, sorted(me.blocks or ()))


# Each of the rest yields its entries with their marks, in order, from just after the mark given.


def tables(me: Profile, after: str) -> Iterator[tuple[str, TableView | OtherTable | None]]:
    for pointers in batches(store.query(TablePointer.key(me.player), after=after), READ_AT_ONCE):
        found = store.read(*(key for pointer in pointers for key in reading.keys(pointer.table)))
        for pointer in pointers:
            loaded = repository.load(found, pointer.table)
            yield pointer.table, _table(loaded, me) if loaded else None


def _table(loaded: StoredTable, me: Profile) -> TableView | OtherTable | None:
    if me.player not in loaded.table.everyone:
        return _from_outside(Reader(me, loaded))
    try:
        loaded = loaded.judged()
        view = Reader(me, loaded).view(base_url="")
    except Problem:  # it was dealt from a deck that only a later release has
        view = parting_view(loaded.table, me.player, now=loaded.now)
    # An invite is a key to the table, and an export is a file that gets passed around.
    return replace(view, invite=None)


def matches(me: Profile, after: str) -> Iterator[tuple[str, MatchView]]:
    for mark, view in maintenance.views(me.player, after):
        yield mark, replace(view, invite=None)


def race_scores(me: Profile, after: str) -> Iterator[tuple[str, MatchScore]]:
    return records.scores(me.player, after)


def evenings(me: Profile, after: str) -> Iterator[tuple[str, ExportedEvening]]:
    for kept in store.query(Attendance.key(me.player), after=after):
        yield kept.evening, ExportedEvening(kept.evening, int(kept.wins), bool(kept.sent_away))


def reports(me: Profile, after: str) -> Iterator[tuple[str, ExportedReport]]:
    """Those that they filed. One about them, which format 1 listed here too, is a secret."""
    for mentions in batches(store.query(Mention.key(me.player), after=after), MOST_KEYS):
        keys = [Report.key(mention.report) for mention in mentions]
        for report in map(store.read(*keys).get, keys):
            if report and report.reporter == me.player:
                closed_at = clock.from_epoch(report.closed_at) if report.closed_at else None
                at = clock.from_epoch(report.at)
                filed = ExportedReport(
                    report.id, at, report.reason, report.subject, report.table, closed_at
                )
                yield report.id, filed


def decks(me: Profile, after: str) -> Iterator[tuple[str, ExportedDeck]]:
    """In parts, since one deck can be more than one answer holds."""
    for owned in store.query(own.Owned.key(me.player)):
        firsts = range(0, int(owned.size), CARDS_IN_A_PART)
        for mark, first in ((f"{owned.deck}{first:06}", first) for first in firsts):
            if mark > after:
                yield mark, _part(owned, first)


def _part(owned: own.Owned, first: int) -> ExportedDeck:
    edition = own.edition(owned.deck, int(owned.version))
    dares = edition.dares[first : first + CARDS_IN_A_PART]
    cards = tuple(ExportedDare(edition.original(dare.id), dare.intensity) for dare in dares)
    size, said = len(edition.dares), Audience(owned.audience) if owned.audience else None
    until = gifts.expiry(owned)  # and not the link, since an export gets passed around
    return ExportedDeck(owned.deck, owned.name, edition.version, size, said, until, first, cards)


def _from_outside(reader: Reader) -> OtherTable | None:
    table, me = reader.loaded.table, reader.profile.player
    points, dares = score(table, me), reader.own_dares()
    if knock := next((knock for knock in table.knocks if knock.id == me), None):
        return OtherTable(table.id, Absence.KNOCKING, knock.name, knock.limit, points, dares)
    if seat := table.find_seat(me):
        absence = Absence.REMOVED if seat.removed else Absence.LEFT
        return OtherTable(table.id, absence, seat.name, seat.limit, points, dares)
    return None
