"""A player's request on a table: load, settle, apply, write if unchanged, and answer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from dealt_core.games.tables import repository
from dealt_core.games.tables.repository import StoredTable
from dealt_core.http.auth import Caller, authenticate
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Found, Item, Key, Write
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table
from dealt_rules.dealt.view import TableView, parting_view
from dealt_rules.illegal import IllegalMove


@dataclass(frozen=True)
class Visit:
    caller: Caller
    loaded: StoredTable

    @property
    def table(self) -> Table:
        return self.loaded.table

    @contextmanager
    def judging(self) -> Iterator[None]:
        """If a rule says no, write what was overdue first.

        An earlier attempt's write may still be on its way, and must not land after its refusal.
        """
        try:
            yield
        except IllegalMove:
            store.write(*self.loaded.saving().writes)
            raise

    def commit(self, outcome: Outcome, *also: Write, result: str = "") -> Table:
        saving = self.loaded.saving(outcome)
        self.caller.commit(*saving.writes, *also, result=result)
        return saving.table

    def answer(self, table: Table) -> TableView:
        caller = self.caller
        base_url = caller.request.base_url
        return self.loaded.view(table, caller.id, locale=caller.locale, base_url=base_url)

    def look(self) -> TableView:
        """The table as it stands. What was overdue is written, since notices hang on it."""
        if self.caller.repeat is not None and self.caller.id not in self.table.everyone:
            return parting_view(self.table, self.caller.id, now=self.loaded.now)
        self.table.seat(self.caller.id)
        saving = self.loaded.saving()
        store.write(*saving.writes)
        return self.answer(saving.table)


def visit(table_id: str, *also: Key[Item]) -> Visit:
    caller = authenticate(*repository.keys(table_id), *also)
    return visit_as(caller, table_id, caller.found)


def visit_as(caller: Caller, table_id: str, found: Found | None = None) -> Visit:
    """For a table whose id the request did not name. Without `found`, this reads it."""
    loaded = repository.load(found or store.read(*repository.keys(table_id)), table_id)
    if loaded is None:
        raise Problem("not_found")
    return Visit(caller, loaded)


def act(
    table_id: str, rule: Callable[[Visit], Outcome], *, reading: Sequence[Key[Item]] = ()
) -> TableView:
    here = visit(table_id, *reading)
    if here.caller.repeat is not None:
        return here.look()
    with here.judging():
        outcome = rule(here)
    return here.answer(here.commit(outcome))
