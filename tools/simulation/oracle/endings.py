"""How a match may end (C15, C17 to C22), stated apart from the rules and with its own numbers."""

from dataclasses import dataclass

from dealt_rules.crapette.state import Match, Seat

ONE_ABSENCE, ALL_ABSENCES, BOTH_GONE = 60_000, 120_000, 600_000
SEARCH_KEPT, LINE_HELD = 15_000, 60_000


@dataclass(frozen=True)
class Ending:
    """One write that finished a match. Its rule ran at some time from `earliest` to `latest`."""

    before: Match
    after: Match
    earliest: float
    latest: float
    gave_up: frozenset[str]  # who has asked to end it, left for good, or blocked the other
    invite_refused: bool

    def fault(self) -> str | None:
        judge = {"out": self._out, "resigned": self._resigned, "forfeit": self._forfeit}
        return judge.get(str(self.after.reason), self._abandoned)()

    def _out(self) -> str | None:
        winner = self.after.winner
        if winner is None or len(self.after.seats[1 - winner].layout.cards) != 52:
            return "the winner is not out of cards"
        return None

    def _resigned(self) -> str | None:
        match, winner = self.after, self.after.winner
        if winner is None:
            if match.started:
                return "a match was called off after its first flip"
            return None if self.gave_up or self.invite_refused else "nobody called it off"
        if match.seats[1 - winner].player not in self.gave_up:
            return "the loser never resigned"
        if not match.started and (match.opponent == "anyone" or match.asker is not None):
            return "a match that nobody had agreed to has a winner"
        return None

    def _forfeit(self) -> str | None:
        winner = self.after.winner
        if winner is None or not self.before.started or self.before.opponent == "bot":
            return "a forfeit needs a match under way between two people"
        if not self._overstayed(1 - winner, self.latest):
            return "the loser had time left"
        if not _here(self.before.seats[winner]):
            if self._overstayed(winner, self.earliest - 1):
                return "the winner had been away too long as well"
            if not any(map(_here, self.after.seats)):
                return "a forfeit fell with nobody there"
        return None

    def _abandoned(self) -> str | None:
        before, match = self.before, self.after
        if match.winner is not None:
            return "an abandoned match has a winner"
        if not match.started:
            away = self._left(0) if before.searching else None
            left = away is not None and away + SEARCH_KEPT <= self.latest
            return None if left or before.due <= self.latest else "it had time left to start"
        left_at = [at for at in map(self._left, (0, 1)) if at is not None]
        if len(left_at) == 2:
            if match.why == "both_away" and any(map(self._outstayed_by_the_other, (0, 1))):
                return "a forfeit fell while the other was still there"
            overstayed = all(self._overstayed(at, self.latest) for at in (0, 1))
            waited_for = LINE_HELD if len(before.line) >= 2 else BOTH_GONE
            if overstayed or max(left_at) + waited_for <= self.latest:
                return None
        idle = (before.idle_at or match.idle_at or 0) <= self.latest
        return None if idle and all(map(_here, before.seats)) else "it was given up too soon"

    def _silent_after(self, seat: Seat) -> int:
        quick = self.before.opponent != "bot" and (self.before.started or seat.ready)
        return max(seat.pace * 3 // 2, seat.pace + 1000) if quick else 6000

    def _fell_silent(self, seat: Seat) -> bool:
        return seat.heard is not None and seat.heard + self._silent_after(seat) <= self.latest

    def _left(self, at: int) -> float | None:
        seat = self.before.seats[at]
        if seat.away_since is not None:
            return seat.away_since
        if seat.heard is not None and self._fell_silent(seat):
            return seat.heard + self._silent_after(seat)
        return None if _here(self.after.seats[at]) else self.earliest

    def _overstayed(self, at: int, now: float) -> bool:
        left, other = self._left(at), self._left(1 - at)
        if left is None:
            return False
        both_gone = all(not _here(seat) or self._fell_silent(seat) for seat in self.before.seats)
        if both_gone and other is not None:
            now = min(now, max(left, other))  # nobody's time runs while both are gone
        return left + self._allowed(at) <= now

    def _outstayed_by_the_other(self, at: int) -> bool:
        left, other = self._left(at), self._left(1 - at)
        if left is None or other is None or not self._fell_silent(self.before.seats[1 - at]):
            return False
        return left + self._allowed(at) < other

    def _allowed(self, at: int) -> int:
        return max(0, min(ONE_ABSENCE, ALL_ABSENCES - self.before.seats[at].paused_for))


def _here(seat: Seat) -> bool:
    return bool(seat.level) or (seat.attachment is not None and not seat.silent)
