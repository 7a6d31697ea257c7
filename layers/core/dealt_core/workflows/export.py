"""Everything held on a player, whole or in pages that Lambda can send."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from datetime import datetime, timedelta
from typing import Any, get_args

from pydantic_core import to_json, to_jsonable_python

from dealt_core import clock
from dealt_core.games.matches import records
from dealt_core.games.matches.records import MatchRecord, MatchScore
from dealt_core.games.tables import personal
from dealt_core.games.tables import records as table_records
from dealt_core.games.tables.personal import ExportedMemory, ExportedNote
from dealt_core.games.tables.records import Record
from dealt_core.notifications.inbox import AccountNotice, MatchNotice, Notice
from dealt_core.platform import store
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.players.mail_codes import MailCode
from dealt_core.players.measures import ExportedMeasure, measures_on
from dealt_core.players.passkeys import Passkey, passkeys_of
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.players.views import BlockedPlayer, Player
from dealt_core.workflows import account_export, export_sections
from dealt_core.workflows.account_export import ExportedDevice, ExportedSession
from dealt_core.workflows.export_sections import (
    ExportedDeck,
    ExportedEvening,
    ExportedReport,
    OtherTable,
)
from dealt_rules.crapette.view import MatchView
from dealt_rules.dealt.view_models import TableView

# Lambda's answer holds 6 MB. A page has one entry at least, and the largest table is under that.
PAGE_BYTES = 4_000_000
PAGE_TIME = timedelta(seconds=10)

# A cursor is a section's letter, then the mark of the last entry that was sent.
_SECTIONS: dict[str, Callable[[Profile, str], Iterator[tuple[str, Any]]]] = {
    "a": account_export.notices,
    "b": export_sections.tables,
    "c": export_sections.matches,
    "d": export_sections.reports,
    "e": export_sections.decks,
    "f": export_sections.race_scores,
    "g": personal.notes_of,
    "h": personal.memories_of,
    "i": export_sections.evenings,
}


@dataclass
class Export:
    """While `cursor` is not null, ask again with it and add the lists to those so far."""

    at: datetime
    player: Player
    created_at: datetime
    banned: bool
    unconfirmed_email: str | None
    terms_accepted_at: datetime | None
    sessions: list[ExportedSession] = field(default_factory=list)
    passkeys: list[Passkey] = field(default_factory=list)
    devices: list[ExportedDevice] = field(default_factory=list)
    blocks: list[BlockedPlayer] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    match_notices: list[MatchNotice] = field(default_factory=list)
    account_notices: list[AccountNotice] = field(default_factory=list)
    measures: list[ExportedMeasure] = field(default_factory=list)
    tables: list[TableView] = field(default_factory=list)
    other_tables: list[OtherTable] = field(default_factory=list)
    matches: list[MatchView] = field(default_factory=list)
    reports: list[ExportedReport] = field(default_factory=list)
    decks: list[ExportedDeck] = field(default_factory=list)
    notes: list[ExportedNote] = field(default_factory=list)
    memories: list[ExportedMemory] = field(default_factory=list)
    record: Record | None = None  # on the first page
    races: MatchRecord | None = None  # on the first page
    race_scores: list[MatchScore] = field(default_factory=list)
    evenings: list[ExportedEvening] = field(default_factory=list)
    cursor: str | None = None


_LISTS = {get_args(f.type)[0]: f.name for f in fields(Export) if f.default_factory is list}


def export(player: str) -> dict[str, Any]:
    """The whole of it as plain JSON values, for the operator. `not_found` if there is none."""

    def attempt() -> Export:
        profile = unless_leaving(store.get(Profile.key(player)))
        if profile is None:
            raise Problem("not_found")
        whole = _opening(profile, first=True)
        for _, entry in _entries(profile, ""):
            _add(whole, entry)
        return whole

    return dict(to_jsonable_python(retry_on_conflict(attempt)))


def page(profile: Profile, cursor: str | None) -> Export:
    if cursor and cursor[0] not in _SECTIONS:
        raise invalid("cursor", "cursor")
    part = _opening(profile, first=not cursor)
    filled, sent = _weight(part), None
    for mark, entry in _entries(profile, cursor or ""):
        filled += _weight(entry)
        if sent and (filled > PAGE_BYTES or clock.now() > part.at + PAGE_TIME):
            part.cursor = sent
            break
        _add(part, entry)
        sent = mark
    return part


def _opening(profile: Profile, *, first: bool) -> Export:
    me = profile.player
    waiting = store.get(MailCode.to_confirm(me))
    accepted = profile.terms_accepted_at
    part = Export(
        at=clock.now().replace(microsecond=0),
        player=Player.of(profile),
        created_at=clock.from_epoch(profile.created_at),
        banned=profile.banned,
        unconfirmed_email=waiting.email if waiting else None,
        terms_accepted_at=clock.from_epoch(accepted) if accepted else None,
    )
    if first:
        part.passkeys, part.measures = passkeys_of(me), measures_on(me)
        part.sessions, part.devices = account_export.sessions(me), account_export.devices(me)
        part.blocks, part.races = export_sections.blocks(profile), records.record_of(me)
        part.record = table_records.view(profile, store.read())
    return part


def _entries(profile: Profile, cursor: str) -> Iterator[tuple[str, Any]]:
    for letter, section in _SECTIONS.items():
        if letter >= cursor[:1]:
            after = cursor[1:] if letter == cursor[:1] else ""
            yield from ((letter + mark, entry) for mark, entry in section(profile, after))


def _add(part: Export, entry: Any) -> None:
    """An entry goes in the list of its type. None only moves the cursor on."""
    if isinstance(entry, ExportedDeck) and part.decks and part.decks[-1].id == entry.id:
        part.decks[-1] = replace(part.decks[-1], cards=part.decks[-1].cards + entry.cards)
    elif entry is not None:
        getattr(part, _LISTS[type(entry)]).append(entry)


def _weight(entry: object) -> int:
    """The body travels as a string inside the function's own JSON, escaped a second time."""
    return len(json.dumps(to_json(entry).decode()))
