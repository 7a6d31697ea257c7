"""A player's request on a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from dealt_core.games import versioned
from dealt_core.games.tables import children, reading, repository
from dealt_core.games.tables.reading import Reader
from dealt_core.games.tables.repository import StoredTable
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Budgeted, Decision, command
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players.rate_limits import Quota
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table
from dealt_rules.dealt.view import parting_view
from dealt_rules.dealt.view_models import TableView


@dataclass(frozen=True)
class TableRequest:
    """A caller, and a table as it stands."""

    caller: Caller
    loaded: StoredTable

    @classmethod
    def of(cls, caller: Caller, table_id: str) -> "TableRequest":
        """It reads the table only if the caller's own read did not."""
        loaded = repository.fetch(caller.found, table_id)
        if loaded is None:
            raise Problem("not_found")
        return cls(caller, loaded.judged())

    @classmethod
    def attending(cls, caller: Caller, table_id: str) -> "TableRequest":
        """For a caller who is at the table to play, which can make them its host."""
        return cls(caller, cls.of(caller, table_id).loaded.attended_by(caller.id))

    @property
    def table(self) -> Table:
        return self.loaded.table

    @property
    def now(self) -> datetime:
        return self.loaded.now

    def writes(self, rule: Callable[["TableRequest"], Outcome]) -> Sequence[Write]:
        return versioned.prepare(self.loaded, lambda *_: rule(self)).writes

    def look(self) -> TableView:
        """The caller's view. What was overdue is written, since notices hang on it."""
        caller = self.caller
        self.table.seat(caller.id)
        settled = self.loaded.applying()
        store.write(*settled.writes)
        written = replace(self.loaded, settled=Outcome(settled.table))
        return Reader(caller.profile, written).view(base_url=caller.request.base_url)


def table_answer(caller: Caller, table_id: str) -> TableView:
    """What succeeded is answered as a success, even to somebody who has left since."""
    here = TableRequest.of(caller, table_id)
    if caller.id in here.table.everyone:
        return here.look()
    return parting_view(children.as_shown_to(here.table, caller.profile), caller.id, now=here.now)


def table_command(
    table_id: str,
    rule: Callable[[TableRequest], Outcome],
    *,
    also: Callable[[TableRequest], Sequence[Write]] = lambda _: (),
    reads: Sequence[Key[Item]] = (),
    quotas: Sequence[Quota] = (),
    budgeted: Budgeted = True,
) -> TableView:
    """Apply a rule, commit it with whatever `also` gives, and answer with the table."""

    def decide(caller: Caller) -> Decision:
        here = TableRequest.attending(caller, table_id)
        change = versioned.prepare(here.loaded, lambda *_: rule(here))
        return Decision(*change.writes, *also(here))

    return command(
        decide,
        lambda caller, _: table_answer(caller, table_id),
        reads=[*reading.keys(table_id), *reads],
        quotas=quotas,
        budgeted=budgeted,
    )
