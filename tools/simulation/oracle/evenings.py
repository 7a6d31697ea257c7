"""Watchers and the line (C26, C27), stated apart from the rules."""

from collections import Counter

from dealt_rules.crapette.state import Match
from tools.simulation.loop import Violation
from tools.simulation.oracle.ledger import Ledger
from tools.simulation.trace import Trace

ONE_SEAT = "a line seats nobody twice"
IN_TURN = "the winner meets the first in line who is there"
MOST_WATCHERS = 8


class Evenings:
    def __init__(self, ledger: Ledger, diary: Trace) -> None:
        self._ledger, self._counts = ledger, diary.counts
        self._matches: dict[str, dict[str, Match]] = {}  # by evening, and then by id
        self._turns: list[tuple[Match, str]] = []  # a match as it was, and the id of the next
        self._touched: set[str] = set()

    def written(self, before: Match | None, match: Match) -> None:
        if not match.evening:
            return
        waiting = set(match.line)
        seated = set() if match.reason else set(match.players)
        if len(set(match.everyone)) < len(match.everyone) or len(waiting) < len(match.line):
            raise Violation(ONE_SEAT, f"somebody is at {match} twice")
        if waiting & seated or waiting - set(match.everyone):
            raise Violation(ONE_SEAT, f"somebody is in line who cannot be: {match}")
        if len(match.watchers) > MOST_WATCHERS:
            raise Violation(ONE_SEAT, f"too many watch {match}")
        if before and before.next != match.next:
            if before.next or match.rematch:
                raise Violation(ONE_SEAT, f"two matches follow {match}")
            self._turns.append((before, str(match.next)))
        self._matches.setdefault(match.evening, {})[match.id] = match
        self._touched.add(match.evening)

    def committed(self) -> None:
        """After each call to the store, since a transaction's items come in any order."""
        while self._touched:
            matches = self._matches[self._touched.pop()].values()
            seats = Counter(p for match in matches if not match.reason for p in match.players)
            if seats.total() > 2:
                raise Violation(ONE_SEAT, f"an evening has {seats} seated at once")
        while self._turns:
            old, new = self._turns.pop()
            self._check_turn(old, self._matches[old.evening][new])

    def _check_turn(self, old: Match, new: Match) -> None:
        self._counts["seated from a line"] += 1
        there = {s.player for s in old.seats if s.attachment and not s.silent}
        there |= {watcher.player for watcher in old.watchers if watcher.attachment}
        if not set(new.players) <= there:
            raise Violation(IN_TURN, f"{new.players} were seated after {old}")
        accounts = [self._ledger.accounts[player] for player in old.everyone]
        if any(
            account.blocks or account.gone or account.stored_standing != "active"
            for account in accounts
        ):
            return  # those are passed over
        in_line = [player for player in old.line if player in there]
        # Of a match with no winner, one of its players may stay.
        stays = [new.players[0]] if new.players[0] in set(old.players) - set(in_line) else []
        if old.winner is not None:
            stays = [player for player in [old.players[old.winner]] if player in there]
        if list(new.players) != [*stays, *in_line][:2]:
            raise Violation(IN_TURN, f"{new.players} were seated after {old}")
