"""Dealt's moves, stated a second time from the rule book, with none of the product's rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tools.simulation.loop import DAY, HOUR
from tools.simulation.oracle.game import LAST_CALL, LASTS, LEVELS, OPEN, Dare, Game, Seat, Served

NOTHING: frozenset[str] = frozenset()

_FROM_OUTSIDE = {"join", "take_seat", "step_back"}
_FROM_OUTSIDE |= {"forget", "ban", "block", "minor", "adult", "close", "strike"}
_UNATTENDED = {*_FROM_OUTSIDE, "leave"}  # these do not make their player the host


class Illegal(Exception):
    """Its text is the API's code."""


def _require(holds: object, code: str) -> None:
    if not holds:
        raise Illegal(code)


@dataclass
class Move:
    """Changes `game`. What chance decides (a deal, a steal, an invite) is read from `luck`."""

    game: Game
    me: str
    now: int
    luck: Game

    def make(self, verb: str, facts: dict[str, Any]) -> None:
        _require(verb in _FROM_OUTSIDE or self._seated, "not_found")
        if verb not in _UNATTENDED:
            self.attend()
        getattr(self, verb)(**facts)

    def attend(self) -> None:
        """D49. `seen` is as it was stored, and `Tables` holds it to who was really there."""
        game = self.game
        since = max(game.seen[self.me], game.seen[game.host])
        if game.status == "lobby" and self.me != game.host and self.now >= since + DAY:
            game.tell([self.me], "host_changed", self.now)
            game.tell([game.host], "hosting_passed", self.now)
            game.host = self.me

    def host(self, player: str) -> None:
        self._require_host()
        _require(player in self.game.seated, "not_found")
        self.game.tell([player] if player != self.me else [], "host_changed", self.now)
        self.game.host = player

    def write(self, text: str, intensity: str, audience: str) -> None:
        game = self.game
        _require(game.status == "lobby", "already_started")
        _require(game.own_dares, "own_dares_off")
        _require(len(game.written_by(self.me)) < 5, "too_many")
        number = max((dare.id for dare in self.luck.undealt - game.undealt), default=0)
        adult = audience != "everyone" or "tequila" in text
        game.undealt |= {Dare(number, LEVELS.index(intensity), adult, self.me)}

    def take_back(self, dare: str) -> None:
        mine = {each for each in self.game.written_by(self.me) if str(each.id) == dare}
        _require(mine, "not_found")
        _require(self.game.status == "lobby", "already_started")
        self.game.undealt -= mine

    def allow_dares(self, own_dares: bool) -> None:
        self._require_host()
        _require(self.game.status == "lobby", "already_started")
        self.game.own_dares = own_dares

    def arrange(self, term: str, deck: str) -> None:
        self._require_host()
        _require(self.game.status == "lobby", "already_started")
        if deck != self.game.deck:
            self.game.name = self.luck.name
        self.game.term, self.game.deck = term, deck

    def share(self, shared_invite: bool) -> None:
        self._require_host()
        self.game.shared_invite = shared_invite

    def start(self) -> None:
        game = self.game
        self._require_host()
        _require(game.status == "lobby", "already_started")
        _require(len(game.seated) > 1, "too_few_players")
        game.status, game.started_at = "running", self.now
        game.ends_at = self.now + LASTS[game.term]
        for player in game.seated:  # the deal reads their accounts
            self._state_age(player)
            if player not in game.adults:
                self._change(player, limit=0)
            self._learn_blocks(player)
        self.deal()
        game.tell(game.seated, "started", self.now)

    def deal(self) -> None:
        game = self.game
        for player in game.seated:
            seat = game.seats[player]
            if seat.hand is None:
                hand = self.luck.seats.get(player, seat).hand or NOTHING
                for dare in (self.luck.dares[card] for card in hand):
                    readers = {other for other in game.seated if game.allows(other, dare)}
                    _require(readers > {player}, "D10")
                game.seats[player] = seat._replace(hand=hand, counters=1, shields=1)
                self._take_own_dares(player, [self.luck.dares[card] for card in hand])

    def _take_own_dares(self, player: str, hand: list[Dare]) -> None:
        """Each once, and all that they could play before any of the deck's (D51)."""
        game = self.game
        own = {dare for dare in hand if dare.author}
        _require(own <= game.undealt and (game.own_dares or not own), "D51")
        game.undealt -= own
        for dare in self.luck.undealt if game.own_dares and len(own) < len(hand) else ():
            readers = {other for other in game.seated if game.allows(other, dare)}
            _require(not readers > {player}, "D51")

    def join(self, limit: str, code: str = "", link: str = "") -> None:
        game, me = self.game, self.me
        _require(code.endswith(f"·{game.invite[0]}") or link.endswith(game.invite[1]), "not_found")
        _require(not self._removed(me), "removed")
        _require(game.status != "ended", "table_ended")
        if self._seated:
            return
        _require(len(game.seated) < 10, "table_full")
        dealt = [player for player, seat in game.seats.items() if seat.hand is not None]
        if (
            (link and (len(dealt) < 30 or me in dealt))
            or game.status == "lobby"
            or me in game.invited | game.said_no
        ):
            self._sit(me, LEVELS.index(limit))
        else:
            _require(me in game.knocks or game.declined.count(me) < 3, "too_many_knocks")
            game.tell([] if me in game.knocks else [game.host], "knock", self.now)
            game.knocks[me] = LEVELS.index(limit)

    def take_seat(self, limit: str) -> None:
        _require(self._seated or self.me in self.game.invited | self.game.said_no, "not_found")
        self.join(limit, link=self.game.invite[1])

    def step_back(self) -> None:
        if self.game.knocks.pop(self.me, None) is not None:
            self.game.declined += (self.me,)
        self.game.said_no |= self.game.invited & {self.me}
        self.game.invited -= {self.me}

    def admit(self, player: str) -> None:
        limit = self._answer_knock(player, "admitted")
        _require(len(self.game.seated) < 10, "table_full")
        # The deal reads their account, which may have taken back its age since the knock.
        taken_back = player in self.luck.seated and player not in self.luck.adults
        self._sit(player, 0 if taken_back else limit)

    def decline(self, player: str) -> None:
        self._answer_knock(player, "declined")
        self.game.declined += (player,)

    def remove(self, player: str) -> None:
        game = self.game
        self._require_host()
        _require(player != self.me, "invalid")
        if self._removed(player):
            return
        if player in game.seats:
            self._unseat(player)
            self._change(player, removed=True)
            game.tell([player], "removed", self.now)
            self.invite()
        else:
            _require(
                player in (*game.knocks, *game.invited, *game.declined, *game.said_no), "not_found"
            )
            game.barred |= {player}
            game.tell([player] if player in game.knocks else [], "declined", self.now)
        self._stop_waiting(player)

    def invite(self) -> None:
        self._require_host()
        self.game.invite = self.luck.invite if self.luck.invite != self.game.invite else ("", "")

    def leave(self) -> None:
        game = self.game
        self._unseat(self.me)
        if game.seated:
            if game.host == self.me:
                game.host = game.seated[0]
                game.tell([game.host], "host_changed", self.now)
            self._tell_host("left", self.me)
        elif game.status != "ended":
            game.end(self.now)

    def limit(self, limit: str) -> None:
        game, me = self.game, self.me
        self._change(me, limit=LEVELS.index(limit))
        self._state_age(me)
        self._veto_all(lambda card, s: s.target == me and not game.allows(me, game.dares[card]))

    def extend(self, by: str) -> None:
        game = self.game
        self._require_host()
        _require(game.started_at, "table_not_started")
        _require(not game.rematch and self._in_time, "too_late_to_extend")
        game.ends_at = max(game.ends_at, self.now) + {"day": DAY, "week": 7 * DAY}[by]
        game.reopened |= game.status == "ended"
        game.status, game.summary = "running", ()
        game.last_called = game.ends_at - LAST_CALL[game.term] <= self.now
        game.untold = self.luck.untold
        game.tell([p for p in game.seated if p not in game.untold], "extended", self.now)

    def again(self, **settings: str) -> None:
        """Whom the new lobby invites is judged there, and they are told from here."""
        _require(self.game.status == "ended", "table_not_ended")
        _require(not self.game.closed, "unavailable")
        self.game.sequel = self.luck.sequel

    def rematch(self) -> None:
        game = self.game
        if not game.rematch:
            _require(game.status == "ended", "table_not_ended")
            _require(self._in_time, "too_late_for_rematch")
            game.rematch = self.luck.rematch or "a new table"

    def serve(self, card: str, to: str) -> None:
        game, me = self.game, self.me
        self._require_running()
        _require(card in self._hand(me), "card_not_in_hand")
        _require(to != me and to in game.seated, "invalid")
        _require((to, game.dares[card].author) not in game.kept_apart, "unavailable")
        self._require_limits(card, to)
        waiting = (game.cards[other] for other in game.cards_that_are("waiting"))
        _require(all((s.sender, s.target) != (me, to) for s in waiting), "awaiting_answer")
        self._change(me, hand=self._hand(me) - {card})
        game.cards[card] = Served("waiting", me, me, to, self.now, self.now)
        game.tell([to], "served", self.now, card)

    def accept(self, card: str) -> None:
        self._waiting(card)
        self._answer(card, "pending", "accepted")

    def counter(self, card: str) -> None:
        served = self._waiting(card)
        _require(self.game.seats[self.me].counters, "no_counter")
        self._require_limits(card, served.sender)
        self._change(self.me, counters=0)
        self.game.cards[card] = Served(
            "waiting", served.served_by, self.me, served.sender, self.now, self.now
        )
        self.game.tell([served.sender], "countered", self.now, card)

    def shield(self, card: str) -> None:
        self._waiting(card)
        _require(self.game.seats[self.me].shields, "no_shield")
        self._change(self.me, shields=0)
        self._answer(card, "shielded", "shielded")

    def refuse(self, card: str) -> None:
        thief, hand = self._waiting(card).sender, self._hand(self.me)
        kept = self.game.kept_apart
        if reach := {c for c in hand if (thief, self.game.dares[c].author) not in kept}:
            stolen = min(reach - (self.luck.seats[self.me].hand or NOTHING) or reach)
            self._change(self.me, hand=hand - {stolen})
            self._change(thief, hand=self._hand(thief) | {stolen})
        self._answer(card, "refused", "refused")

    def fulfil(self, card: str) -> None:
        served = self._served(card, if_in_hand="not_pending")
        _require(served.state in ("pending", "done"), "not_pending")
        _require(self.me in (served.sender, served.target), "not_your_card")
        if served.state == "pending":
            self.game.cards[card] = served._replace(done_by_sender=self.me == served.sender)
            self.game.mark(card, "done", self.now)
            pair = [p for p in self.game.seated if p in (served.sender, served.target)]
            self.game.tell([p for p in pair if p != self.me], "fulfilled", self.now, card)

    def unfulfil(self, card: str) -> None:
        game, served = self.game, self._served(card, if_in_hand="cannot_undo")
        _require(self.me in (served.sender, served.target), "not_your_card")
        marker = served.sender if served.done_by_sender else served.target
        in_time = served.state == "done" and self.now < served.since + HOUR
        _require(in_time and marker == self.me and not served.undone, "cannot_undo")
        _require(served.target in game.seated, "unavailable")
        whose = "above_your_limit" if self.me == served.target else "above_their_limit"
        _require(game.allows(served.target, game.dares[card]), whose)
        since = self.luck.cards.get(card, served).since  # when it was accepted
        game.cards[card] = served._replace(
            state="pending", since=since, done_by_sender=False, undone=True
        )
        pair = [p for p in game.seated if p in (served.sender, served.target)]
        game.tell([p for p in pair if p != self.me], "unfulfilled", self.now, card)

    def nudge(self, card: str) -> None:
        served = self._served(card, if_in_hand="not_pending")
        _require(served.state == "pending", "not_pending")
        _require(served.sender == self.me, "not_your_card")
        _require(self.now >= served.nudged_at + DAY, "already_nudged")
        self.game.cards[card] = served._replace(nudged_at=self.now)
        self.game.tell([served.target], "nudge", self.now, card)

    def note(self, card: str, text: str) -> None:
        self.report(card)
        _require(card in self.game.cards, "not_found")
        self.game.notes += 1

    def veto(self, card: str) -> None:
        self._require_running()
        if card in self._hand(self.me):
            self._change(self.me, hand=self._hand(self.me) - {card})
            self.game.binned |= {card}
            return
        served = self._served(card, if_in_hand="")
        _require(served.state in OPEN, "already_answered")
        _require(served.target == self.me, "not_your_card")
        self._answer(card, "vetoed", "vetoed")

    def report(self, card: str) -> None:
        _require(card in self.game.cards or card in self._hand(self.me), "not_found")
        _require(self.game.allows(self.me, self.game.dares[card]), "above_your_limit")

    # What follows from a change to an account, or from the operator.

    def close(self) -> None:
        self.game.name, self.game.closed = self.luck.name, True
        if self.game.status != "ended":
            self.game.end(self.now)

    def strike(self, dares: set[int]) -> None:
        game = self.game
        game.struck |= dares - {dare.id for dare in game.undealt}
        game.undealt = frozenset(dare for dare in game.undealt if dare.id not in dares)
        if game.status == "running":
            game.withdraw(game.cards_of(dares), self.now)

    def forget(self) -> None:
        self._stop_waiting(self.me)
        self._state_age(self.me)
        game = self.game
        self.strike({dare.id for dare in game.written_by(self.me)})
        game.kept_apart -= {
            pair for pair in game.kept_apart - self.luck.kept_apart if pair[0] == self.me
        }
        if self._seated:
            self.leave()

    def ban(self) -> None:
        if self.me in (self.game.host, next(iter(self.game.seats)), *self.luck.namers):
            self.game.name = self.luck.name
        self.forget()

    def block(self, other: str) -> None:
        game, pair = self.game, {self.me, other}
        self._veto_all(lambda _, served: {served.sender, served.target} == pair)
        if game.started_at and pair <= game.seats.keys():
            self._keep_apart(self.me, other)
            self._keep_apart(other, self.me)
            if game.status == "running":
                self._veto_all(self._crosses)
        if pair & set(game.seated):
            game.invited -= pair
            for player in [knocker for knocker in game.knocks if knocker in pair]:
                del game.knocks[player]
                game.tell([player], "declined", self.now)

    def minor(self) -> None:
        if self.me in self.game.knocks:
            self.game.knocks[self.me] = 0
        if self._seated:
            self.limit("suave")
            _require(self.me not in self.game.adults, "D22")

    def adult(self) -> None:
        if self._seated:
            self.game.adults |= {self.me}

    @property
    def _in_time(self) -> bool:
        return not self.game.closed and self.now <= self.game.ends_at + 7 * DAY

    @property
    def _seated(self) -> bool:
        return self.me in self.game.seated

    def _removed(self, player: str) -> bool:
        return player in self.game.barred or self.game.seats.get(player, Seat(0)).removed

    def _state_age(self, player: str) -> None:
        """As their account had it just then. `Tables` holds that against what they have said."""
        self.game.adults = (self.game.adults - {player}) | (self.luck.adults & {player})

    def _learn_blocks(self, player: str) -> None:
        """As their account had them just then. `Tables` holds that against the ledger."""
        for kept, author in self.luck.kept_apart:
            if kept == player:
                self._keep_apart(player, author)

    def _keep_apart(self, player: str, author: str) -> None:
        game = self.game
        if game.written_by(author):
            game.kept_apart |= {(player, author)}
            theirs = {card for card in self._hand(player) if game.dares[card].author == author}
            if theirs:
                self._change(player, hand=self._hand(player) - theirs)
                game.binned |= theirs

    def _crosses(self, card: str, served: Served) -> bool:
        author = self.game.dares[card].author
        return any((p, author) in self.game.kept_apart for p in (served.sender, served.target))

    def _stop_waiting(self, player: str) -> None:
        self.game.knocks.pop(player, None)
        self.game.invited -= {player}

    def _tell_host(self, kind: str, about: str) -> None:
        if self.game.seats[about].returns <= 2:
            self.game.tell([self.game.host], kind, self.now)

    def _hand(self, player: str) -> frozenset[str]:
        return self.game.seats[player].hand or NOTHING

    def _change(self, player: str, **fields: Any) -> None:
        self.game.seats[player] = self.game.seats[player]._replace(**fields)

    def _require_host(self) -> None:
        _require(self.game.host == self.me, "not_host")

    def _require_running(self) -> None:
        _require(self.game.status != "lobby", "table_not_started")
        _require(self.game.status != "ended", "table_ended")

    def _require_limits(self, card: str, to: str) -> None:
        dare = self.game.dares[card]
        _require(self.game.allows(self.me, dare), "above_your_limit")
        _require(self.game.allows(to, dare), "above_their_limit")

    def _served(self, card: str, *, if_in_hand: str) -> Served:
        self._require_running()
        _require(
            card in self.game.cards, if_in_hand if card in self._hand(self.me) else "not_found"
        )
        return self.game.cards[card]

    def _waiting(self, card: str) -> Served:
        served = self._served(card, if_in_hand="not_your_card")
        _require(served.state == "waiting", "already_answered")
        _require(served.target == self.me, "not_your_card")
        return served

    def _answer(self, card: str, state: str, notice: str) -> None:
        self.game.mark(card, state, self.now)
        if (sender := self.game.cards[card].sender) in self.game.seated:
            self.game.tell([sender], notice, self.now, card)

    def _veto_all(self, chosen: Callable[[str, Served], bool]) -> None:
        for card in self.game.cards_that_are(*OPEN):
            if chosen(card, self.game.cards[card]):
                self._answer(card, "vetoed", "vetoed")

    def _answer_knock(self, player: str, notice: str) -> int:
        self._require_host()
        _require(self.game.status != "ended", "table_ended")
        _require(player in self.game.knocks, "not_found")
        self.game.tell([player], notice, self.now)
        return self.game.knocks.pop(player)

    def _sit(self, player: str, limit: int) -> None:
        game = self.game
        seat = game.seats.get(player, Seat(limit, returns=-1))
        game.seats[player] = seat._replace(limit=limit, returns=seat.returns + 1)
        game.seated.append(player)
        game.said_no -= {player}
        self._stop_waiting(player)
        self._state_age(player)
        if game.status == "running":
            self._learn_blocks(player)
            self.deal()
        self._tell_host("joined", player)

    def _unseat(self, player: str) -> None:
        game = self.game
        for card in game.cards_that_are(*OPEN):
            served = game.cards[card]
            if player == served.target or (player, served.state) == (served.sender, "waiting"):
                game.mark(card, "expired", self.now)
        game.seated = [other for other in game.seated if other != player]
        game.undealt = frozenset(dare for dare in game.undealt if dare.author != player)
