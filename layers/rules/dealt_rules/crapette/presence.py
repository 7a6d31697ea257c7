"""Players coming and going, and the pauses that follow (C17 to C19)."""

from collections.abc import Sequence
from dataclasses import replace

from dealt_rules.crapette.state import (
    BOTH_AWAY,
    LONGEST_PAUSE,
    PAUSES_IN_ALL,
    READY_WAIT,
    RESUME_WAIT,
    SILENCE,
    Finish,
    Line,
    Match,
    Millis,
    Opponent,
    Pause,
    Phase,
    Seat,
    Why,
)

# A frame so soon after another proves nothing new, and is not worth a write.
JUST_HEARD = 500


def outranked(match: Match, at: int, line: Line) -> bool:
    """Whether a newer connection holds the seat, and is in use."""
    seat = match.seats[at]
    return seat.line is not None and seat.line.since > line.since and not seat.silent


def attach(match: Match, at: int, line: Line, now: Millis) -> Match:
    """Seat a connection. It has promised nothing yet, and has not been timed."""
    if outranked(match, at, line):
        return match
    match = _back(match, at, now)
    seat = match.seats[at]
    awaited = seat.awaited and match.phase is Phase.FINISHED
    seat = replace(seat, line=line, awaited=awaited, beats=False, heard=None, round_trip=None)
    return match.with_seat(at, seat)


def promise(match: Match, at: int, now: Millis) -> Match:
    """From now on, this seat's silence counts as a lost connection."""
    if match.just_paired:
        match = replace(match, due=min(match.due, now + READY_WAIT))
    return hear(match.with_seat(at, replace(match.seats[at], beats=True)), at, now)


def hear(match: Match, at: int, now: Millis) -> Match:
    """A frame has come from the connection that holds the seat."""
    if match.seats[at].silent:
        match = _back(match, at, now)
    seat = match.seats[at]
    invites = match.phase is Phase.WAITING and match.opponent is Opponent.FRIEND
    owed = seat.beats and not invites and match.phase is not Phase.FINISHED
    if not owed or (seat.heard is not None and now - seat.heard < JUST_HEARD):
        return match
    return match.with_seat(at, replace(seat, heard=now))


def heard_at(match: Match, times: Sequence[Millis | None]) -> Match:
    """The match with other times for its seats' last frames, which no view shows."""
    if all(seat.heard == time for seat, time in zip(match.seats, times, strict=False)):
        return match
    return replace(match, seats=tuple(map(_heard_at, match.seats, times)))


def drop(match: Match, connection: str, now: Millis) -> Match:
    at = match.held_by(connection)
    if at is None:
        return match
    match = step_away(match, at, now)
    return match.with_seat(at, replace(match.seats[at], line=None, silent=False))


def step_away(match: Match, at: int, now: Millis, *, stopped_at: Millis | None = None) -> Match:
    """The player is away from `now`. Their line is kept: its next frame brings them back."""
    seat = replace(match.seats[at], silent=True, heard=None)
    if match.searching:
        return match.with_seat(at, seat).finished(Finish.ABANDONED, why=Why.LEFT)
    if not match.started or match.phase is Phase.FINISHED:
        # The first flip must not find them away.
        return match.with_seat(at, replace(seat, ready=False))
    if seat.away_since is not None:
        return match
    pause = match.pause or Pause(now if stopped_at is None else stopped_at, match.phase)
    match = replace(match, phase=Phase.PAUSED, pause=replace(pause, resume_at=None))
    return match.with_seat(at, replace(seat, away_since=now))


def silent_at(seat: Seat) -> Millis | None:
    return None if seat.heard is None else seat.heard + SILENCE


def notice_silence(match: Match, now: Millis) -> Match:
    """Send away whoever has been silent too long. Play stops as of the last frame heard."""
    last_heard = max(seat.heard or 0 for seat in match.seats)
    for at, seat in enumerate(match.seats):
        if (since := silent_at(seat)) is not None and since <= now:
            match = step_away(match, at, since, stopped_at=last_heard)
    return match


def grace(seat: Seat) -> Millis:
    """How long their next absence, or their present one, may last."""
    return max(0, min(LONGEST_PAUSE, PAUSES_IN_ALL - seat.paused_for))


def pause_ends_at(match: Match, pause: Pause) -> Millis | None:
    """None while a bot waits."""
    if pause.resume_at is not None or match.opponent is Opponent.BOT:
        return pause.resume_at
    away = [seat for seat in match.seats if seat.away_since is not None]
    if len(away) == 1:
        return _forfeits_at(away[0])
    return _last_left(match) + (BOTH_AWAY if _clocks_stopped(match) else LONGEST_PAUSE)


def end_pause(match: Match, pause: Pause, now: Millis) -> Match:
    if pause.resume_at is None:
        return _give_up_on(match, 0 if match.seats[0].away_since is not None else 1, now)
    assert match.idle_at is not None, "only a started match pauses"
    frozen = now - pause.since
    return replace(
        match,
        phase=pause.interrupted,
        pause=None,
        due=match.due + frozen,
        idle_at=match.idle_at + frozen,
        intent=replace(match.intent, at=match.intent.at + frozen) if match.intent else None,
        began=None if match.began is None else match.began + frozen,
    )


def _heard_at(seat: Seat, time: Millis | None) -> Seat:
    return replace(seat, heard=time)


def _back(match: Match, at: int, now: Millis) -> Match:
    if _clocks_stopped(match):
        stopped = now - _last_left(match)
        seats = (replace(s, away_since=(s.away_since or 0) + stopped) for s in match.seats)
        match = replace(match, seats=tuple(seats))
    seat = match.seats[at]
    back = replace(seat, silent=False, away_since=None)
    if match.pause is None or seat.away_since is None:
        return match.with_seat(at, back)
    if match.opponent is not Opponent.BOT:
        if now >= _forfeits_at(seat):
            # Their time ran out while the other was away too.
            return _give_up_on(match.with_seat(at, back), at, now)
        # Each drop costs at least its countdown, or dropping over and over would stall for free.
        back = replace(back, paused_for=seat.paused_for + max(now - seat.away_since, RESUME_WAIT))
    resume_at = now + RESUME_WAIT if match.seats[1 - at].away_since is None else None
    return replace(match, pause=replace(match.pause, resume_at=resume_at)).with_seat(at, back)


def _clocks_stopped(match: Match) -> bool:
    """Two who promised beats are both away: most likely it is the server that has gone."""
    return all(seat.beats and seat.away_since is not None for seat in match.seats)


def _last_left(match: Match) -> Millis:
    return max(seat.away_since or 0 for seat in match.seats)


def _forfeits_at(seat: Seat) -> Millis:
    assert seat.away_since is not None
    return seat.away_since + grace(seat)


def _give_up_on(match: Match, at: int, now: Millis) -> Match:
    other = match.seats[1 - at]
    if other.away_since is not None and now >= _forfeits_at(other):
        return match.finished(Finish.ABANDONED, why=Why.BOTH_AWAY)
    return match.finished(Finish.FORFEIT, winner=1 - at)
