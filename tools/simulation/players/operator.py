"""The operator, who bans players, withdraws dares and closes tables between gatherings."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from dealt_core.games.decks import builtin, withdrawn
from dealt_core.games.tables import operating
from dealt_core.platform import store
from dealt_core.texts import Locale
from dealt_core.workflows import accounts
from tools.simulation.oracle.ledger import Withdrawal
from tools.simulation.players.person import Person
from tools.simulation.players.population import Population


class Operator:
    def __init__(self, population: Population) -> None:
        self._population, self._ledger = population, population.oracle.ledger

    def look_in(self, people: list[Person]) -> None:
        if self._population.chance(0.3):
            self._withdraw_a_dare()
        if self._population.chance(0.1):
            self._close_a_table()
        if people and self._population.chance(0.15):
            self._ban(self._population.rng.choice(people))

    def _withdraw_a_dare(self) -> None:
        """One that is in play, and by preference open."""
        games = {
            table: h.games[-1] for table, h in self._population.oracle.tables.histories.items()
        }
        playing = [
            t for t, g in games.items() if g.status == "running" and g.deck in builtin.CURRENT
        ]
        if playing:
            table = self._population.rng.choice(playing)
            game = games[table]
            cards = game.cards_that_are("waiting", "pending") or list(game.dares)
            dare, *_, author = game.dares[self._population.rng.choice(cards)]
            if author:
                self._ledger.struck.setdefault(table, set()).add(dare)
                with self._at_once("own dares removed"):
                    operating.remove_dare(table, dare)
                return
            self._ledger.withdrawals.append(Withdrawal(self._population.loop.time, game.deck, dare))
            with self._at_once("dares withdrawn"):
                store.write(*withdrawn.changing(game.deck, 0, dare, withdrawn=True))

    def _close_a_table(self) -> None:
        histories = self._population.oracle.tables.histories
        if latest := [table for table, h in histories.items() if not h.games[0].practice][-3:]:
            table = self._population.rng.choice(latest)
            self._ledger.closed.add(table)
            with self._at_once("tables closed"):
                operating.close(table, Locale.stored("en"))

    def _ban(self, person: Person) -> None:
        account, now = person.account, self._population.loop.time
        account.banned = True
        self._ledger.disturb(player=account.id)
        self._ledger.withdrawals += [Withdrawal(now, deck, None) for deck in account.ever_had]
        with self._at_once("bans"):
            accounts.ban(account.id)

    @contextmanager
    def _at_once(self, what: str) -> Iterator[None]:
        """The operator's own calls meet no fault. The outbox jobs that they leave do."""
        population = self._population
        population.loop.task.action = None
        population.diary.counts[what] += 1
        with (
            patch.object(population.stack.cloud, "interceptor", None),
            population.stack.acting_as(),
        ):
            yield
