"""Each write of a table must be one legal move by whoever caused it, and each answer true."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from dealt_core.games.tables.items import TableItem
from dealt_core.platform import store
from dealt_infra.runner.services.engine import Item
from dealt_infra.simulation.loop import DAY, Action, Loop, Violation
from dealt_infra.simulation.oracle.game import HAND_SIZES, LASTS, LEVELS, Game, Seat, Told
from dealt_infra.simulation.oracle.ledger import Ledger
from dealt_infra.simulation.oracle.rulebook import Illegal, Move
from dealt_infra.simulation.oracle.secrets import Secrets
from dealt_infra.simulation.trace import Trace

STANDS = "every acknowledged action stands, once"
ONE_PLACE = "every card is in one place"

# These hang on an account or a deck, of which the rule book here knows nothing.
_NOT_THE_TABLES = {"unauthorized", "adults_only", "unavailable", "rate_limited"}
_NOT_THE_TABLES |= {"deck_too_small", "deck_deleted"}
_NOR_THESE = {("join", "not_found"), ("admit", "not_found"), ("rematch", "too_few_players")}
_NOR_THESE |= {("arrange", "invalid"), ("rematch", "not_found")}


@dataclass
class History:
    games: list[Game] = field(default_factory=list)  # by version, from 1
    written_at: list[float] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    deck_version: int | None = None
    notices: list[Told] = field(default_factory=list)
    scoreboards: list[list[tuple[int, ...]]] = field(default_factory=list)  # one for each end


class Tables:
    def __init__(self, loop: Loop, ledger: Ledger, secrets: Secrets, diary: Trace) -> None:
        self._loop, self._ledger, self._secrets, self._counts = loop, ledger, secrets, diary.counts
        self.histories: dict[str, History] = {}

    def written(self, item: Item) -> None:
        table, action = store.load(TableItem, item).unpacked(), self._loop.task.action
        history, stored = self.histories.setdefault(table.id, History()), Game.of(table)
        if table.version != len(history.games) + 1:
            raise Violation(STANDS, f"{action} wrote version {table.version} of {table.id} again")
        cards = Counter(card.id for card in table.all_cards())
        hands = sum(seat.hand is not None for seat in stored.seats.values())
        if len(cards) != hands * HAND_SIZES[stored.term] or cards.total() != len(cards):
            raise Violation(ONE_PLACE, f"{hands} hands were dealt at {table.id}: {stored}")

        now = int(table.changed_at.timestamp())
        if history.games:
            game = self._explained(table.id, history.games[-1], stored, now)
        else:
            game = self._opened(stored, now)
            self._counts["tables"] += 1
        history.games.append(stored)
        history.written_at.append(self._loop.time)
        history.notices += game.notices()
        history.scoreboards += game.ends
        self._counts["ends of tables"] += len(game.ends)
        history.deck_version = table.deck_version
        history.names = {guest.id: guest.name for guest in table.knocks}
        history.names |= {seat.id: seat.name for seat in table.seats}
        self._keep_secrets(stored)

    def removed(self, table: str) -> None:
        history = self.histories[table]
        game = history.games[-1]
        kept_until = {"lobby": history.written_at[-1] + 29 * DAY, "ended": game.ends_at + 90 * DAY}
        if self._loop.time < kept_until.get(game.status, float("inf")):
            raise Violation(STANDS, f"table {table} was removed too soon: {game}")

    def acknowledged(self, action: Action) -> None:
        if not action.stood and "nothing" not in self._outcomes(action):
            raise Violation(STANDS, f"{action} was acknowledged, and changed nothing")

    def refused(self, action: Action) -> None:
        code = action.refused
        # Its player may have signed out between the action and its retry.
        if action.stood and code != "unauthorized" and not action.sent_twice:
            raise Violation("a refused action changes nothing", f"{action} stands")
        judged = code not in _NOT_THE_TABLES and (action.verb, code) not in _NOR_THESE
        if judged and code not in self._outcomes(action):
            raise Violation("a refusal is true", f"{action}: {sorted(self._outcomes(action))}")

    def _outcomes(self, action: Action) -> set[str]:
        """What the action could have met with, at any moment between its start and now."""
        history, outcomes = self.histories[action.table], set()
        untils = [*history.written_at[1:], self._loop.time]
        for game, since, until in zip(history.games, history.written_at, untils, strict=True):
            for now in (max(since, action.began), until) if until >= action.began else ():
                move = Move(game.at(int(now)), action.player, int(now), game)
                try:
                    move.make(action.verb, action.facts)
                except Illegal as illegal:
                    outcomes.add(str(illegal))
                else:
                    outcomes.add("nothing" if move.game == game.at(int(now)) else "a change")
        return outcomes

    def _explained(self, table: str, before: Game, stored: Game, now: int) -> Game:
        action, settled = self._loop.task.action, before.at(now)
        if settled == stored:
            return settled
        own = action is not None and action.table == table
        for player, verb, facts in self._causes(before, action if own else None):
            move = Move(before.at(now), player, now, stored)
            with suppress(Illegal):
                move.make(verb, facts)
                if move.game == stored:
                    if action and own:
                        self._stood(action, settled)
                    self._counts[f"moves at tables: {verb}"] += 1
                    return move.game
        story = f"{action or 'no action'} cannot have changed {table} from\n{settled}\nto\n{stored}"
        raise Violation("every change is a legal move", story)

    def _causes(self, game: Game, own: Action | None) -> Iterator[tuple[str, str, dict[str, Any]]]:
        if own:
            yield own.player, own.verb, own.facts
            return
        for player in (*game.seats, *game.knocks):
            account = self._ledger.accounts[player]
            if account.leaving:
                yield player, "forget", {}
            if account.withdrew_adulthood:
                yield player, "minor", {}
            yield from ((player, "block", {"other": other}) for other in account.blocks)

    def _stood(self, action: Action, before: Game) -> None:
        action.stood += 1
        if action.stood > 1:
            raise Violation(STANDS, f"{action} has changed its table twice")
        if action.refused and not action.sent_twice:
            raise Violation("a refused action changes nothing", f"{action} landed afterwards")
        met = {"serve": [action.facts.get("to", "")], "join": before.seated}.get(action.verb, [])
        if any(self._ledger.in_a_block(action.player, other, since=action.began) for other in met):
            raise Violation(STANDS, f"{action} crossed a block")

    def _opened(self, stored: Game, now: int) -> Game:
        action = self._loop.task.action
        assert action is not None, "only a player opens a table"
        if action.verb == "create":
            deck, term, host = action.facts["deck"], action.facts["term"], action.player
            seats = {host: Seat(LEVELS.index(action.facts["limit"]))}
            game = Game(stored.name, deck, term, stored.invite, host, [host], seats)
        else:
            old = self.histories[action.table].games[-1]
            seated = [player for player in old.seated if player in stored.seated]
            # Taking back the statement of age may reach the new table before the old.
            lowered = [p for p in seated if self._ledger.accounts[p].withdrew_adulthood]
            lowered = [p for p in lowered if stored.seats[p].limit == 0]
            seats = {p: Seat(0 if p in lowered else old.seats[p].limit) for p in seated}
            game = Game(old.name, old.deck, old.term, stored.invite, seated[0], seated, seats)
            game.status, game.started_at, game.ends_at = "running", now, now + LASTS[old.term]
            Move(game, action.player, now, stored).deal()
            game.tell(seated, "rematch", now)
        if game != stored:
            raise Violation("every change is a legal move", f"{action} opened\n{stored}\n{game}")
        return game

    def _keep_secrets(self, game: Game) -> None:
        self._secrets.keep(game.invite[1], "the link", game.host)
        for player, seat in game.seats.items():
            for card in seat.hand or ():
                self._secrets.keep(card, "the card", player)
        for card in game.cards:
            self._secrets.keep(card, "the card", *game.seats)
