"""Each write of a table must be one legal move by whoever caused it, and each answer true."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, product
from typing import Any

from dealt_core.games.decks import builtin
from dealt_core.games.tables.items import TableItem
from dealt_core.platform import store
from dealt_infra.runner.services.engine import Item
from dealt_rules.dealt.state import BOT
from tools.simulation.loop import DAY, HOUR, Action, Loop, Violation
from tools.simulation.oracle import audiences
from tools.simulation.oracle.game import HAND_SIZES, LASTS, LEVELS, Game, Seat, Told
from tools.simulation.oracle.hands import check_deal
from tools.simulation.oracle.ledger import IN_FLIGHT, Ledger
from tools.simulation.oracle.rulebook import Illegal, Move
from tools.simulation.oracle.secrets import Secrets
from tools.simulation.trace import Trace

STANDS = "every acknowledged action stands, once"
ONE_PLACE = "every card is in one place"
NOT_AFTER = "no move lands after a block, a ban or a deletion"
HELD = "a table holds its deck"

# These hang on an account or a deck, of which the rule book here knows nothing.
_NOT_THE_TABLES = {"unauthorized", "adults_only", "unavailable", "rate_limited"}
_NOT_THE_TABLES |= {"deck_too_small", "deck_deleted", "deck_withdrawn", "too_many", "banned"}
_NOT_THE_TABLES |= {"deck_owner_gone"}
_NOR_THESE = {("join", "not_found"), ("admit", "not_found"), ("rematch", "too_few_players")}
_NOR_THESE |= {("arrange", "invalid"), ("rematch", "not_found"), ("again", "invalid")}
_NOR_THESE |= {("take_seat", "not_found")}
_HOSTING = ("arrange", "share", "invite", "remove", "write", "limit")
_LEAD_ON = ("join", "again")


@dataclass
class History:
    games: list[Game] = field(default_factory=list)  # by version, from 1
    written_at: list[float] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    deck_version: int | None = None
    notices: list[Told] = field(default_factory=list)
    scoreboards: list[list[tuple[int, ...]]] = field(default_factory=list)  # one for each end
    notes: dict[str, str] = field(default_factory=dict)  # the card of each note's own word


class Tables:
    def __init__(self, loop: Loop, ledger: Ledger, secrets: Secrets, diary: Trace) -> None:
        self._loop, self._ledger, self._secrets, self._counts = loop, ledger, secrets, diary.counts
        self.histories: dict[str, History] = {}
        self.held: set[str] = set()  # the tables that have a hold on a player's deck
        self._needing_a_hold: set[str] = set()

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
        if stored.practice:
            game = self._practised(history, stored, now)
        elif history.games:
            game = self._explained(table.id, history.games[-1], stored, now)
        else:
            game = self._opened(stored, now)
            self._counts["tables"] += 1
        self._check_ages(stored)
        self._check_presence(history, stored, now)
        self._check_hands(history, stored, table.deck_version or 0)
        history.games.append(stored)
        history.written_at.append(self._loop.time)
        history.notices += game.notices()
        history.scoreboards += game.ends
        self._counts["ends of tables"] += len(game.ends)
        history.deck_version = table.deck_version
        if table.deck_version and table.deck not in builtin.CURRENT:
            self._needing_a_hold.add(table.id)
        history.names = {guest.id: guest.name for guest in (*table.knocks, *table.invited)}
        history.names |= {seat.id: seat.name for seat in table.seats}
        self._keep_secrets(history)

    def check_holds(self) -> None:
        """After each whole write. Without its hold, a table's dares go when its deck changes."""
        if loose := self._needing_a_hold - self.held:
            raise Violation(HELD, f"nothing keeps the dares of {sorted(loose)}")

    def removed(self, table: str) -> None:
        self._needing_a_hold.discard(table)
        history = self.histories[table]
        game = history.games[-1]
        kept_until = {"lobby": history.written_at[-1] + 29 * DAY, "ended": game.ends_at + 90 * DAY}
        if self._loop.time < kept_until.get(game.status, float("inf")):
            raise Violation(STANDS, f"table {table} was removed too soon: {game}")

    def will_say(self, word: str, *, table: str, card: str, author: str) -> None:
        """A note is for whoever can read its card."""
        self._secrets.keep(word, "the note", author)
        self.histories[table].notes[word] = card

    def check_record(self, player: str, record: dict[str, Any]) -> None:
        """Once every table has ended, and the outbox has caught up."""
        games = (history.games[-1] for history in self.histories.values())
        played = [
            g for g in games if not g.practice and g.seats.get(player, Seat(0)).hand is not None
        ]
        totals = [sum(game.score(player)[column] for game in played) for column in range(3)]
        if [record[name] for name in ("tables", "served", "done", "refused")] != [
            len(played),
            *totals,
        ]:
            raise Violation(STANDS, f"{player} played {len(played)} for {totals}, not {record}")
        # At most, since a table does not count between two players if either was removed.
        for friend in record["friends"]:
            shared = [g for g in played if g.seats.get(friend["id"], Seat(0)).hand is not None]
            served = sum(game.score(player)[0] for game in shared)
            if friend["tables"] > len(shared) or friend["mine"]["served"] > served:
                raise Violation(STANDS, f"{player} shared {len(shared)} tables, not {friend}")

    def acknowledged(self, action: Action) -> None:
        if self._judged(action) and not action.stood and "nothing" not in self._outcomes(action):
            raise Violation(STANDS, f"{action} was acknowledged, and changed nothing")

    def refused(self, action: Action) -> None:
        code = action.refused
        # Its player may have signed out between the action and its retry.
        if action.stood and code != "unauthorized" and not action.sent_twice:
            raise Violation("a refused action changes nothing", f"{action} stands")
        if code == "deck_for_adults":
            if self._judged(action):
                audiences.check_refusal(
                    action, self.histories[action.table].games[-1], self._ledger
                )
            return
        judged = code not in _NOT_THE_TABLES and (action.verb, code) not in _NOR_THESE
        if judged and self._judged(action) and code not in self._outcomes(action):
            raise Violation("a refusal is true", f"{action}: {sorted(self._outcomes(action))}")

    def _judged(self, action: Action) -> bool:
        """An old link, or asking again, may have been answered by the table that followed."""
        game = self.histories[action.table].games[-1]
        led_on = action.verb in _LEAD_ON and (game.rematch or game.sequel)
        return not (game.practice or led_on)

    def _practised(self, history: History, stored: Game, now: int) -> Game:
        """The bot keeps nobody waiting, and a practice table tells nobody anything (D44)."""
        # When a table reopens, the bot takes up what was pending at the next look.
        running = all(game.status == "running" for game in (*history.games[-1:], stored))
        for card in stored.cards_that_are("waiting", "pending") if running else ():
            served = stored.cards[card]
            if served.target == "bot" and served.since < now - 10:
                raise Violation(STANDS, f"the bot has left {served} at {stored}")
        self._counts["changes to practice tables"] += 1
        return stored

    def _check_presence(self, history: History, stored: Game, now: int) -> None:
        """A lobby's host is seen as they become it, and whenever they change it (D49)."""
        action, was = self._loop.task.action, history.games[-1].host if history.games else ""
        acted = action and action.player == stored.host and action.verb in _HOSTING
        due = now if stored.host != was else now - HOUR if acted and len(stored.seated) > 1 else 0
        if stored.status == "lobby" and stored.seen[stored.host] < due:
            raise Violation(STANDS, f"{action} left its host counted as away: {stored}")

    def _check_ages(self, stored: Game) -> None:
        bold = {player for player, seat in stored.seats.items() if seat.limit} - {BOT}
        for player in sorted(stored.adults | bold):
            if not self._ledger.accounts[player].stated_adulthood:
                raise Violation(STANDS, f"{player} never said that they are an adult: {stored}")

    def _check_hands(self, history: History, stored: Game, version: int) -> None:
        fresh = stored.dares.keys() - (history.games[-1].dares if history.games else {}).keys()
        if fresh and not stored.practice:
            action = self._loop.task.action
            rematch = action is not None and action.verb == "rematch"
            before = self.histories[action.table].games[-1] if action and rematch else None
            others = [other.games[-1] for other in self.histories.values() if other.games]
            withdrawn = self._ledger.withdrawn(stored.deck, since=self._loop.time - IN_FLIGHT)
            if not fresh.isdisjoint(stored.cards_of(withdrawn[0])):
                raise Violation(STANDS, f"a withdrawn dare was dealt: {stored}")
            dealt = [p for p, seat in stored.seats.items() if not fresh.isdisjoint(seat.hand or ())]
            began = action.began if action else self._loop.time
            audiences.check_audience(
                stored, dealt, version=version, ledger=self._ledger, since=began
            )
            for player, card in product(dealt, fresh):
                author = stored.dares[card].author
                held = card in (stored.seats[player].hand or ())
                if held and self._ledger.in_a_block(player, author, since=began):
                    raise Violation(STANDS, f"a dare by {author} was dealt to {player}: {stored}")
            check_deal(
                stored,
                [card for card in fresh if not stored.dares[card].author],
                version=version,
                before=before,
                withdrawn=withdrawn[-1],
                others=others,
            )

    def _outcomes(self, action: Action) -> set[str]:
        """What the action could have met with, at any moment between its start and now."""
        history, outcomes = self.histories[action.table], set()
        untils = [*history.written_at[1:], self._loop.time]
        for game, since, until in zip(history.games, history.written_at, untils, strict=True):
            times = (max(since, action.began), until) if until >= action.began else ()
            for now, withdrawn in product(
                times, self._ledger.withdrawn(game.deck, since=action.began)
            ):
                settled = game.at(int(now), withdrawn)
                move = Move(game.at(int(now), withdrawn), action.player, int(now), game)
                try:
                    move.make(action.verb, action.facts)
                except Illegal as illegal:
                    outcomes.add(str(illegal))
                else:
                    outcomes.add("nothing" if move.game == settled else "a change")
        return outcomes

    def _explained(self, table: str, before: Game, stored: Game, now: int) -> Game:
        # The latest first: a block, even one since lifted, can mimic a withdrawal's veto.
        latest, *earlier = reversed(self._ledger.withdrawn(before.deck, since=now))
        for withdrawn in (latest, *earlier):
            if game := self._move_to(table, before, stored, now, withdrawn):
                return game
        cause, settled = self._loop.task.action or "no action", before.at(now, latest)
        story = f"{cause} cannot have changed {table} from\n{settled}\nto\n{stored}"
        raise Violation("every change is a legal move", story)

    def _move_to(
        self, table: str, before: Game, stored: Game, now: int, withdrawn: frozenset[int | None]
    ) -> Game | None:
        action, settled = self._loop.task.action, before.at(now, withdrawn)
        if settled == stored:
            return settled
        own = action is not None and action.table == table
        causes = self._causes(table, before, action if own else None)
        if action and action.table and action.verb in _LEAD_ON and not own:
            own, causes = (
                True,
                iter([(action.player, "take_seat", {"limit": action.facts["limit"]})]),
            )
        if stored.untold != before.untold:
            self._require_blocks(stored.host, stored.untold)
        for player, author in stored.kept_apart - before.kept_apart:
            self._require_blocks(author, frozenset({player}))
        if action and before.status == "lobby":
            causes = chain([(action.player, "attend", {})], causes)
        for player, verb, facts in causes:
            move = Move(before.at(now, withdrawn), player, now, stored)
            with suppress(Illegal):
                move.make(verb, facts)
                if move.game == stored:
                    if action and own and verb != "attend":
                        self._stood(action, settled)
                    self._counts[f"moves at tables: {verb}"] += 1
                    return move.game
        return None

    def _causes(
        self, table: str, game: Game, own: Action | None
    ) -> Iterator[tuple[str, str, dict[str, Any]]]:
        if own:
            yield own.player, own.verb, own.facts
            return
        if table in self._ledger.closed:
            yield "the operator", "close", {}
        for dare in sorted(self._ledger.struck.get(table, ())):
            yield "the operator", "strike", {"dares": {dare}}
        for player in (*game.seats, *game.knocks, *sorted(game.invited)):
            account = self._ledger.accounts[player]
            if account.leaving:
                yield player, "forget", {}
            if account.banned:
                yield player, "ban", {}
            if account.stated_adulthood:
                yield player, "adult", {}
            if account.withdrew_adulthood:
                yield player, "minor", {}
            yield from ((player, "block", {"other": other}) for other in account.blocks)

    def _require_blocks(self, host: str, others: frozenset[str]) -> None:
        accounts = self._ledger.accounts
        for other in others:
            if other not in accounts[host].blocks and host not in accounts[other].blocks:
                raise Violation(STANDS, f"{other} is kept from the news of {host} by no block")

    def _stood(self, action: Action, before: Game) -> None:
        action.stood += 1
        if action.stood > 1:
            raise Violation(STANDS, f"{action} has changed its table twice")
        if action.refused and not action.sent_twice:
            raise Violation("a refused action changes nothing", f"{action} landed afterwards")
        met = {"serve": [action.facts.get("to", "")], "join": before.seated}.get(action.verb, [])
        if any(self._ledger.in_a_block(action.player, other, since=action.began) for other in met):
            raise Violation(STANDS, f"{action} crossed a block")
        mover = self._ledger.accounts[action.player]
        comer = self._ledger.accounts.get(action.facts.get("player", ""), mover)
        met = before.seated if action.verb in ("admit", "take_seat") else met
        if mover.stored_standing != "active" or not comer.stored_avoids.isdisjoint(met):
            raise Violation(NOT_AFTER, f"{action} landed, though the store had {mover} and {comer}")

    def _opened(self, stored: Game, now: int) -> Game:
        action = self._loop.task.action
        assert action is not None, "only a player opens a table"
        if action.verb == "create":
            deck, term, host = action.facts["deck"], action.facts["term"], action.player
            seats = {host: Seat(LEVELS.index(action.facts["limit"]))}
            game = Game(stored.name, deck, term, stored.invite, host, [host], seats)
            game.remote = action.facts.get("remote", False)
        elif action.verb == "again":
            game = self._sequel(action, stored, now)
        else:
            old = self.histories[action.table].games[-1]
            seated = [player for player in old.seated if player in stored.seated]
            # Taking back the statement of age may reach the new table before the old.
            lowered = [p for p in seated if self._ledger.accounts[p].withdrew_adulthood]
            lowered = [p for p in lowered if stored.seats[p].limit == 0]
            seats = {p: Seat(0 if p in lowered else old.seats[p].limit) for p in seated}
            host = old.host if old.host in seated else seated[0]
            game = Game(old.name, old.deck, old.term, stored.invite, host, seated, seats)
            game.status, game.started_at, game.ends_at = "running", now, now + LASTS[old.term]
            game.remote, game.shared_invite = old.remote, old.shared_invite
            game.own_dares = old.own_dares
            game.tell(seated, "rematch", now)
        game.adults = stored.adults
        if game.status == "running":
            try:
                Move(game, action.player, now, stored).deal()
            except Illegal as broken:
                raise Violation("every change is a legal move", f"{broken}: {stored}") from None
        if game != stored:
            raise Violation("every change is a legal move", f"{action} opened\n{stored}\n{game}")
        return game

    def _sequel(self, action: Action, stored: Game, now: int) -> Game:
        old, host, facts = self.histories[action.table], action.player, action.facts
        seats = {host: Seat(LEVELS.index(facts["limit"]))}
        game = Game(stored.name, facts["deck"], facts["term"], stored.invite, host, [host], seats)
        last = old.games[-1]
        game.remote, game.shared_invite = last.remote and stored.remote, last.shared_invite
        game.own_dares = last.own_dares
        others = frozenset(last.seated) - {host, "bot"}
        game.invited = others & stored.invited
        absent = {player for player in others if self._ledger.accounts[player].gone}
        self._require_blocks(host, others - stored.invited - absent)
        if any(self._ledger.in_a_block(host, p, since=action.began) for p in stored.invited):
            raise Violation(STANDS, f"{action} crossed a block")
        old.notices += [Told(player, "invited", None, now) for player in sorted(game.invited)]
        return game

    def _keep_secrets(self, history: History) -> None:
        game = history.games[-1]
        sharing = game.seated if game.shared_invite else [game.host]
        self._secrets.keep(game.invite[1], "the link", *sharing)
        for word, card in history.notes.items():
            readers = (player for player in game.seated if game.allows(player, game.dares[card]))
            self._secrets.keep(word, "the note", *readers)
        for player, seat in game.seats.items():
            # An export shows a bot's serve that is due, before anybody has written it.
            knowing = game.seats if player == BOT else [player]
            for card in seat.hand or ():
                self._secrets.keep(card, "the card", *knowing)
        for card in game.cards:
            self._secrets.keep(card, "the card", *game.seats)
