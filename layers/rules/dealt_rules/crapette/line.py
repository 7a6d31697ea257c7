"""Winner stays on: who plays next, and when (C27, C28)."""

from dataclasses import replace

from dealt_rules.crapette.state import SECOND, Match, Millis, Pause, Phase
from dealt_rules.illegal import IllegalMove, Reason

INTERMISSION = 6 * SECOND  # to see the result
HOLDS_LINE = 60 * SECOND  # a match that nobody is playing


def may_join(match: Match, player: str) -> bool:
    if not match.evening or match.successor or player in match.line:
        return False
    if player not in match.players:
        return match.watcher(player) is not None
    return match.phase is Phase.FINISHED and len(match.seats) == 2 and player != staying(match)


def join(match: Match, player: str) -> Match:
    if player in match.line or player == staying(match):
        return match
    if not may_join(match, player):
        playing = match.evening and match.phase is not Phase.FINISHED
        raise IllegalMove(Reason.MATCH_NOT_FINISHED if playing else Reason.UNAVAILABLE)
    return replace(match, line=(*match.line, player))


def leave(match: Match, player: str) -> Match:
    return replace(match, line=tuple(each for each in match.line if each != player))


def staying(match: Match) -> str | None:
    """The winner; or, of a match that never started, whoever was not the cause."""
    if match.phase is not Phase.FINISHED or len(match.seats) < 2:
        return None
    if match.winner is not None:
        return match.players[match.winner]
    willing = (s for at, s in enumerate(match.seats) if not s.no_show and at != match.ended_by)
    return None if match.started else next((seat.player for seat in willing), None)


def is_there(match: Match, player: str) -> bool:
    if watcher := match.watcher(player):
        return watcher.attachment is not None
    return match.seats[match.seat_of(player)].present


def contenders(match: Match) -> list[str]:
    """In the order in which they would be seated. Whoever is not there is skipped."""
    in_turn = filter(None, (staying(match), *match.line))
    return [player for player in in_turn if is_there(match, player)]


def others_wait(match: Match) -> bool:
    return any(player not in match.players for player in contenders(match))


def plan(match: Match, now: Millis) -> Match:
    """Set the time of the next match while there are two for it."""
    if match.pause:
        gives_way_at = _gives_way_at(match, match.pause, now)
        return replace(match, pause=replace(match.pause, gives_way_at=gives_way_at))
    if not match.line and match.next_at is None:
        return match
    if match.phase is not Phase.FINISHED:
        holds_it_up = len(match.seats) == 2 and not match.started and others_wait(match)
        return replace(match, due=min(match.due, now + HOLDS_LINE)) if holds_it_up else match
    if match.successor or len(match.seats) < 2 or len(contenders(match)) < 2:
        return replace(match, next_at=None)
    return replace(match, next_at=match.next_at or now + INTERMISSION)


def wins(match: Match) -> dict[str, int]:
    """This evening's, of everyone who is at the match."""
    won = match.winner if match.started else None
    seated = {seat.player: seat.wins + (at == won) for at, seat in enumerate(match.seats)}
    return seated | {watcher.player: watcher.wins for watcher in match.watchers}


def _gives_way_at(match: Match, pause: Pause, now: Millis) -> Millis | None:
    """Counted from the first look that finds both away, so time with the server down is free."""
    left = [seat.away_since for seat in match.seats if seat.away_since is not None]
    if len(left) < 2 or len(contenders(match)) < 2:
        return None
    return pause.gives_way_at or max(now, *left) + HOLDS_LINE
