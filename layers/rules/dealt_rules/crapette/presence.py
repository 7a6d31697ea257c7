"""Connections coming and going, and the pauses that follow (C17, C18)."""

from dataclasses import replace

from dealt_rules.crapette.state import (
    LONGEST_PAUSE,
    PAUSES_IN_ALL,
    RESUME_WAIT,
    Finish,
    Line,
    Match,
    Millis,
    Pause,
    Phase,
    Seat,
)


def outranked(match: Match, at: int, line: Line) -> bool:
    """Whether a newer connection holds the seat."""
    holder = match.seats[at].line
    return holder is not None and holder.since > line.since


def attach(match: Match, at: int, line: Line, now: Millis) -> Match:
    if outranked(match, at, line):
        return match
    seat = match.seats[at]
    back = replace(seat, line=line, away_since=None)
    if match.pause is None or seat.away_since is None:
        return match.with_seat(at, back)
    if now >= _forfeits_at(seat):
        # Their time ran out while the other was away too.
        return _give_up_on(match.with_seat(at, back), at, now)
    # Each drop costs at least its countdown, or dropping over and over would stall for free.
    paused_for = seat.paused_for + max(now - seat.away_since, RESUME_WAIT)
    resume_at = now + RESUME_WAIT if match.seats[1 - at].away_since is None else None
    match = replace(match, pause=replace(match.pause, resume_at=resume_at))
    return match.with_seat(at, replace(back, paused_for=paused_for))


def drop(match: Match, connection: str, now: Millis) -> Match:
    at = match.held_by(connection)
    if at is None:
        return match
    seat = replace(match.seats[at], line=None)
    if not match.started or match.phase is Phase.FINISHED:
        # The first flip must not find them away.
        return match.with_seat(at, replace(seat, ready=False))
    pause = replace(match.pause, resume_at=None) if match.pause else Pause(now, match.phase)
    match = replace(match, phase=Phase.PAUSED, pause=pause)
    return match.with_seat(at, replace(seat, away_since=now))


def pause_ends_at(match: Match, pause: Pause) -> Millis:
    if pause.resume_at is not None:
        return pause.resume_at
    away = [seat for seat in match.seats if seat.away_since is not None]
    if len(away) == 1:
        return _forfeits_at(away[0])
    return max(seat.away_since or 0 for seat in away) + LONGEST_PAUSE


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
    )


def _forfeits_at(seat: Seat) -> Millis:
    assert seat.away_since is not None
    return seat.away_since + max(0, min(LONGEST_PAUSE, PAUSES_IN_ALL - seat.paused_for))


def _give_up_on(match: Match, at: int, now: Millis) -> Match:
    other = match.seats[1 - at]
    if other.away_since is not None and now >= _forfeits_at(other):
        return match.finished(Finish.ABANDONED)
    return match.finished(Finish.FORFEIT, winner=1 - at)
