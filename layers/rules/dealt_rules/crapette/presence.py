"""Players coming and going, and the pauses that follow (C17 to C19)."""

from dataclasses import replace

from dealt_rules.crapette import pacing, watching
from dealt_rules.crapette.state import (
    BOTH_AWAY,
    LONGEST_PAUSE,
    PAUSES_IN_ALL,
    RESUME_WAIT,
    SEARCH_OUTLASTS_SOCKET,
    USUAL_PACE,
    Attachment,
    Finish,
    Match,
    Millis,
    Opponent,
    Pause,
    Phase,
    Seat,
    Why,
)

# A frame so soon after another proves nothing new, and is not worth a write.
JUST_HEARD = 200
LEAST_SLACK = 1000  # for a frame that is late: jitter, or a function that has to start


def outranked(match: Match, at: int, attachment: Attachment) -> bool:
    """Whether a newer connection holds the seat, and is in use."""
    seat = match.seats[at]
    return (
        seat.attachment is not None and seat.attachment.since > attachment.since and not seat.silent
    )


def attach(match: Match, at: int, attachment: Attachment, now: Millis) -> Match:
    """Seat a connection. It has stated no pace yet, and has not been timed."""
    if outranked(match, at, attachment):
        return match
    match = _back(match, at, now)
    seat = match.seats[at]
    # Looking at an offer does not accept it.
    awaited = seat.awaited and (match.phase is Phase.FINISHED or match.asker is not None)
    seat = replace(seat, attachment=attachment, awaited=awaited, pace=USUAL_PACE)
    return hear(match.with_seat(at, _unheard(seat)), at, now)


def state_pace(match: Match, at: int, pace: Millis) -> Match:
    return match.with_seat(at, replace(match.seats[at], pace=pace))


def pace_owed(match: Match, seat: Seat) -> Millis | None:
    """How often the seat must send a frame now. A quick pace matters only while a rival plays."""
    invites = match.phase is Phase.WAITING and match.opponent is Opponent.FRIEND
    if invites or match.phase is Phase.FINISHED:
        return None
    in_play = match.opponent is not Opponent.BOT and (match.started or seat.ready)
    return seat.pace if in_play else USUAL_PACE


def silence_allowed(match: Match, seat: Seat) -> Millis:
    pace = pace_owed(match, seat) or USUAL_PACE
    return pace + max(pace // 2, LEAST_SLACK)


def hear(match: Match, at: int, now: Millis, trip: Millis | None = None) -> Match:
    """A frame has come from the connection that holds the seat, perhaps with its round trip."""
    if match.seats[at].silent:
        match, trip = _back(match, at, now), None  # it may have been on its way all this time
    seat = match.seats[at]
    if not pace_owed(match, seat) or (seat.heard is not None and now - seat.heard < JUST_HEARD):
        return match
    return match.with_seat(at, replace(seat, heard=now, trips=pacing.with_trip(seat.trips, trip)))


def without_frames(match: Match) -> Match:
    """The match but for what any frame changes, which makes no new version."""
    return replace(match, seats=tuple(map(_unheard, match.seats)))


def drop(match: Match, connection: str, now: Millis) -> Match:
    at = match.held_by(connection)
    if at is None:
        return watching.look_away(match, connection, now)
    match = step_away(match, at, now)
    return match.with_seat(at, replace(match.seats[at], attachment=None, silent=match.searching))


def step_away(match: Match, at: int, now: Millis, *, stopped_at: Millis | None = None) -> Match:
    """The player is away from `now`. Their socket is kept: its next frame brings them back."""
    seat = replace(_unheard(match.seats[at]), silent=True)
    if match.searching:
        return replace(match.with_seat(at, seat), due=min(match.due, now + SEARCH_OUTLASTS_SOCKET))
    if not match.started or match.phase is Phase.FINISHED:
        # The first flip must not find them away.
        return match.with_seat(at, replace(seat, ready=False))
    if seat.away_since is not None:
        return match
    pause = match.pause or Pause(now if stopped_at is None else stopped_at, match.phase)
    pause = replace(pause, resume_at=None, absent=tuple(sorted({*pause.absent, at})))
    match = replace(match, phase=Phase.PAUSED, pause=pause)
    return match.with_seat(at, replace(seat, away_since=now))


def silent_at(match: Match, seat: Seat) -> Millis | None:
    return None if seat.heard is None else seat.heard + silence_allowed(match, seat)


def notice_silence(match: Match, now: Millis) -> Match:
    """Send away whoever has been silent too long. Play stops as of the last frame heard."""
    last_heard = max(seat.heard or 0 for seat in match.seats)
    for at, seat in enumerate(match.seats):
        if (since := silent_at(match, seat)) is not None and since <= now:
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
    given_up_at = _last_left(match) + BOTH_AWAY
    return min(given_up_at, pause.gives_way_at or given_up_at)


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


def _unheard(seat: Seat) -> Seat:
    return replace(seat, heard=None, trips=())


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
    """Both are away: most likely it is the server that has gone."""
    return all(seat.away_since is not None for seat in match.seats)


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
