"""Quick Crapette: what each write of a match may do, and what each view may show."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import inf

from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.platform import store
from dealt_infra.runner.context import Json
from dealt_infra.runner.services.engine import Item
from dealt_rules.crapette.state import Match, Seat
from tools.simulation.loop import Loop, Violation
from tools.simulation.oracle.endings import Ending
from tools.simulation.oracle.evenings import Evenings
from tools.simulation.oracle.ledger import Ledger
from tools.simulation.oracle.secrets import CHECK, Secrets
from tools.simulation.oracle.tables import ONE_PLACE, STANDS
from tools.simulation.trace import Trace

RANKS = "A23456789TJQK"
DECK = sorted(rank + suit for rank in RANKS for suit in "SHDC")
CARD = re.compile(r'"([A2-9TJQK][SHDC])"')
LEGAL = "every change is a legal move"
ENDING = "a match ends as the rules say"
CONSENT = "a rematch needs consent"
TRUE = "a refusal is true"
OPENING = ("/v1/matches", "/v1/matches/join")
RENAMED_IN = 50
LONGEST_CALL = 120  # seconds, for a write that follows from no action of a player's


def neighbours(card: str, other: str) -> bool:
    return (RANKS.index(card[0]) - RANKS.index(other[0])) % len(RANKS) in (1, len(RANKS) - 1)


class Matches:
    def __init__(self, loop: Loop, ledger: Ledger, secrets: Secrets, diary: Trace) -> None:
        self._loop, self._ledger, self._secrets, self._counts = loop, ledger, secrets, diary.counts
        self.evenings = Evenings(ledger, diary)
        self.latest: dict[str, Match] = {}
        # By every id that a match has: a stranger knows it by that of their own search.
        self._versions: dict[tuple[str, int], Match] = {}
        self._sent: set[tuple[str, int, str, str]] = set()
        self._stood_at: dict[tuple[str, int, str, str], float] = {}
        self._gave_up: set[tuple[str, str]] = set()  # by player and match
        self._came: set[tuple[str, str]] = set()
        self._taken_out: set[tuple[str, str]] = set()  # by watcher and match
        self._refused_invites: set[str] = set()

    def names_to_keep_current(self) -> list[tuple[str, str]]:
        """People and their names: in their latest matches, but for those with a past block."""
        seen: Counter[str] = Counter()
        names = []
        for _, match in sorted(self.latest.items(), reverse=True):
            seen.update(match.everyone)
            accounts = filter(None, map(self._ledger.accounts.get, match.everyone))
            if not any(other in each.blocks for each in accounts for other in match.everyone):
                named = [(each.player, each.name) for each in match.seats]
                named += [(each.player, each.name) for each in match.watchers]
                names += [pair for pair in named if seen[pair[0]] <= RENAMED_IN]
        return names

    def giving_up(self, player: str, match: str) -> None:
        self._gave_up.add((player, match))

    def refusing_invite(self, match: str) -> None:
        self._refused_invites.add(match)

    def sending(self, player: str, frame: Json) -> None:
        if frame["action"] in ("resign", "decline"):
            self.giving_up(player, frame["match"])
        for move in frame.get("moves", ()):
            self._sent.add((player, frame["round"], move["card"], move["on"]))

    def written(self, raw: Item) -> None:
        item = store.load(MatchItem, raw)
        before = self.latest.get(item.id)
        if item.moved_to:
            if self.latest.pop(item.id).phase != "waiting":
                raise Violation(STANDS, f"the search {item.id} was paired twice")
            self._counts["strangers paired"] += 1
            return
        try:
            match = StoredMatch.of(item).match
        except (ValueError, IndexError) as error:
            raise Violation(ONE_PLACE, f"the plays in {item.id} don't add up: {error}") from None
        held = (seat.layout.cards for seat in match.seats)
        cards = sorted(card for heap in (*match.piles, *held) for card in heap)
        if len(match.seats) == 2 and cards != DECK:
            raise Violation(ONE_PLACE, f"match {match.id} holds {cards}")
        if before:
            self._check_step(before, match)
            self._taken_out |= {(p, match.id) for p in before.everyone if p not in match.everyone}
        else:
            self._counts["matches"] += 1
        self._note_who_came(match)
        self.evenings.written(before, match)
        if match.invite:
            self._secrets.keep(match.invite.secret, "the link", match.seats[0].player)
        self.latest[match.id] = match
        for name in (match.id, *(seat.knows_as for seat in match.seats if seat.knows_as)):
            self._versions[name, match.version] = match

    def check_view(self, view: Json, reader: str) -> None:
        match = self._versions.get((view["id"], view["version"]))
        if match is None:
            raise Violation(STANDS, f"{reader} was shown a version that was never stored: {view}")
        if view["seat"] is None:
            self._counts["views to watchers"] += 1
            if reader not in match.everyone[len(match.seats) :]:
                raise Violation(CHECK, f"{reader} is no watcher, and was shown {view}")
        elif match.seats[view["seat"]].player != reader:
            raise Violation(CHECK, f"{reader} was shown another's seat: {view}")
        visible = {pile[-1] for pile in match.piles if pile}
        for seat in match.seats:
            if seat.player == reader or not seat.layout.in_hand:
                visible.update(card for card in seat.layout.tops if card)
        shown = set(CARD.findall(json.dumps(view)))
        if hidden := shown - visible:
            raise Violation(CHECK, f"{reader} was shown {sorted(hidden)} in {view}")
        sizes = [pile["size"] for pile in view["piles"]]
        if shown != visible or sizes != [len(pile) for pile in match.piles]:
            raise Violation(STANDS, f"{reader} was shown {view} of {match}")

    def check_error(self, error: Json, reader: str) -> None:
        action, move = self._loop.task.action, error.get("move")
        if action is None or action.verb != "frame":
            self._check_dismissal(error, reader)
            return
        if set(CARD.findall(json.dumps(error))) - set(CARD.findall(json.dumps(action.facts))):
            raise Violation(CHECK, f"{reader} was told of a card that they didn't name: {error}")
        match = self.latest.get(error.get("match", ""))
        if move and match and error["code"] == "too_late" and match.phase != "finished":
            stood_at = self._stood_at.get((match.id, match.round, move["card"], move["on"]), inf)
            mine = move["card"] in match.seats[match.players.index(reader)].layout.played
            if mine and action.facts["round"] == match.round and stood_at < action.began:
                raise Violation(TRUE, f"{move} stands, and {reader} got {error}")

    def _check_dismissal(self, error: Json, reader: str) -> None:
        """The one error that answers no frame tells a watcher that they have been taken out."""
        if CARD.search(json.dumps(error)):
            raise Violation(CHECK, f"{reader} was told of a card that they didn't name: {error}")
        action = self._loop.task.action
        asked = action is not None and action.verb.endswith(f"/watchers/{reader}")
        if (reader, error.get("match")) not in self._taken_out:
            raise Violation(TRUE, f"{reader} was never taken out of it, and got {error}")
        if error["code"] != ("sent_away" if asked else "not_found"):
            raise Violation(TRUE, f"{reader} got {error} through {action}")
        self._counts["watchers dismissed"] += 1

    def _check_step(self, before: Match, match: Match) -> None:
        story = f"from\n{before}\nto\n{match}"
        if _unheard(match) == _unheard(before):
            self._counts["beats heard"] += 1
            return
        if match.version <= before.version or match.round < before.round:
            raise Violation(STANDS, f"a match went back {story}")
        if match.players[: len(before.players)] != before.players:
            raise Violation(STANDS, f"a seat was taken away {story}")
        if before.reason and (match.reason, match.winner) != (before.reason, before.winner):
            raise Violation(STANDS, f"a finished match changed its result {story}")
        if before.rematch not in (None, match.rematch):
            raise Violation(STANDS, f"a match has a second rematch {story}")
        if match.rematch and not before.rematch:
            self._check_consent(match)
        if match.reason and not before.reason:
            self._check_ending(before, match)
            self._counts[f"matches finished: {match.reason}"] += 1
        away = any(seat.away_since is not None for seat in before.seats)
        if away and (match.round, match.piles) != (before.round, before.piles):
            raise Violation(LEGAL, f"play went on with somebody away {story}")
        if len(before.seats) < len(match.seats):
            self._check_pair(*match.players)
        elif match.round == before.round and match.reason != "out":
            self._check_plays(before, match)

    def _check_ending(self, before: Match, match: Match) -> None:
        action, now = self._loop.task.action, self._loop.time
        ending = Ending(
            before,
            match,
            earliest=1000 * (action.began if action else now - LONGEST_CALL) - 1,
            latest=1000 * now + 1,
            gave_up=frozenset(s.player for s in match.seats if self._has_given_up(s, match)),
            invite_refused=match.id in self._refused_invites,
        )
        if fault := ending.fault():
            raise Violation(ENDING, f"{fault}: from\n{before}\nto\n{match}")

    def _has_given_up(self, seat: Seat, match: Match) -> bool:
        account, action = self._ledger.accounts.get(seat.player), self._loop.task.action
        if account is None:
            return False
        asked = any((seat.player, name) in self._gave_up for name in (match.id, seat.knows_as))
        blocked = any(other in account.blocks for other in match.players)
        # Opening another match calls off a stranger's that has not started, or an old bot's.
        opens = action is not None and action.player == seat.player and action.verb in OPENING
        moved_on = opens and (match.opponent == "bot" or not match.started)
        return asked or blocked or moved_on or account.gone

    def _note_who_came(self, match: Match) -> None:
        action = self._loop.task.action
        asking = action.player if action and action.verb.endswith("/rematch") else None
        for seat in match.seats:
            if seat.level or seat.attachment or match.opponent == "friend" or seat.player == asking:
                self._came.add((seat.player, match.id))

    def _check_consent(self, match: Match) -> None:
        action = self._loop.task.action
        assert action is not None, "only a player asks for a rematch"
        other = match.seats[1 - match.players.index(action.player)]
        if not {(other.player, match.id), (other.player, other.knows_as)} & self._came:
            raise Violation(CONSENT, f"{other.player} never came to {match}")

    def _check_pair(self, host: str, guest: str) -> None:
        action = self._loop.task.action
        assert action is not None, "only a player takes a seat"
        if host == guest or self._ledger.in_a_block(host, guest, since=action.began):
            raise Violation(LEGAL, f"{action} seated {guest} opposite {host}")

    def _check_plays(self, before: Match, match: Match) -> None:
        """Within a round the piles only grow, so a play that anybody has seen stands."""
        story = f"from\n{before}\nto\n{match}"
        flipped: set[str] = set()
        players: dict[str, Seat] = {}  # by each card that was or became face up
        for was, seat in zip(before.seats, match.seats, strict=True):
            old, new = was.layout, seat.layout
            turned = len(old.face_down) - len(new.face_down)
            drawn = len(old.stock) - len(new.stock)
            if old.face_down[turned:] != new.face_down or old.stock[drawn:] != new.stock:
                raise Violation(LEGAL, f"hidden cards changed their order {story}")
            flipped.update(old.stock[:drawn])
            players |= dict.fromkeys((*old.face_up, *old.face_down[:turned]), seat)
        for earlier, pile in zip(before.piles, match.piles, strict=True):
            if pile[: len(earlier)] != earlier:
                raise Violation(STANDS, f"a play was taken back {story}")
            for on, card in pairwise(("", *pile)[len(earlier) :]):
                if card in flipped:
                    continue
                by = players.get(card)
                asked = by and (by.level or (by.player, match.round, card, on) in self._sent)
                if not (asked and on and neighbours(card, on)):
                    raise Violation(LEGAL, f"{card} was put on {on or 'nothing'} {story}")
                self._stood_at[match.id, match.round, card, on] = self._loop.time
                self._counts["plays that stood"] += 1


def _unheard(match: Match) -> Match:
    return replace(match, seats=tuple(replace(seat, heard=None, trips=()) for seat in match.seats))
