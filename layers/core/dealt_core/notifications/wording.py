"""Notices in their reader's words, with names as they are now."""

from collections.abc import Iterable

from dealt_core import clock
from dealt_core.games.matches.news import MatchNoticeKind
from dealt_core.games.tables import names as table_names
from dealt_core.games.tables.items import TableItem
from dealt_core.notifications import names
from dealt_core.notifications.account_news import AccountNoticeKind
from dealt_core.notifications.inbox import AccountNotice, AnyNotice, MatchNotice, Notice, NoticeItem
from dealt_core.platform.store import Item, Key, NewerFormat, ReadItems
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.texts import catalogue
from dealt_rules.dealt.events import NoticeKind
from dealt_rules.dealt.state import Table


def keys(items: Iterable[NoticeItem]) -> Iterable[Key[Item]]:
    for item in items:
        yield from [TableItem.key(item.table)] if item.table else []
        yield from [Profile.key(item.actor)] if item.actor else []


class Wording:
    """`found` must have been asked for the `keys` of each notice that is to be shown."""

    def __init__(self, found: ReadItems) -> None:
        self._found = found
        self._tables: dict[str, Table | None] = {}

    def shown(self, item: NoticeItem, reader: Profile, *, read: bool) -> AnyNotice:
        at, text = clock.from_epoch(item.at), self.text(item, reader)
        if item.match:
            kind = MatchNoticeKind(item.about)
            return MatchNotice(item.id, kind, item.match, item.actor, at, read, text)
        if not item.table:
            return AccountNotice(item.id, AccountNoticeKind(item.about), at, read, text)
        return Notice(
            id=item.id,
            kind=NoticeKind(item.about),
            table=item.table,
            card=item.card,
            actor=item.actor,
            stolen=item.stolen,
            at=at,
            read=read,
            table_name=self.table_name(item, reader),
            text=text,
        )

    def text(self, item: NoticeItem, reader: Profile) -> str:
        locale, lines = reader.language, catalogue.section("notices")
        actor = self._actor(item, reader)
        if item.about == NoticeKind.AUTO_ACCEPTED and item.actor == reader.player:
            return locale.text("inbox.own_silence")
        if item.about == NoticeKind.LEFT and actor is None:
            return locale.text("inbox.someone_left")
        line = locale.text(lines[item.about], actor=actor or locale.text("core.nameless"))
        return locale.text("inbox.stolen", line=line) if item.stolen else line

    def table_name(self, item: NoticeItem, reader: Profile) -> str | None:
        table = self.table(item)
        name = table.name if table else item.table_name
        return names.shown(table_names.shown(name, reader.language)) if name else None

    def table(self, item: NoticeItem) -> Table | None:
        """Only while its reader sits there: whoever has gone learns nothing more of it."""
        if item.table and item.table not in self._tables:
            self._tables[item.table] = self._read(item.table)
        table = self._tables.get(item.table)
        # Somebody who was turned away saw nothing of the table then (D6).
        seated = table and item.player in table.everyone and item.about != NoticeKind.DECLINED
        return table if seated else None

    def _actor(self, item: NoticeItem, reader: Profile) -> str | None:
        actor = unless_leaving(self._found.get(Profile.key(item.actor))) if item.actor else None
        if actor is None:
            return None
        table = self.table(item)
        together = table is not None and actor.player in table.everyone
        # A new name must not cross a block, or follow a reader who has left the table.
        if not together and (actor.player in reader.avoids or (item.table and table is None)):
            return reader.language.text("inbox.someone")
        seats = {seat.id: seat.name for seat in table.seats if seat.name} if table else {}
        return names.told_apart(seats | {actor.player: actor.name})[actor.player]

    def _read(self, table: str) -> Table | None:
        try:
            stored = self._found.get(TableItem.key(table))
            return stored.unpacked() if stored else None
        except NewerFormat:
            return None  # one such table must not close the whole inbox
