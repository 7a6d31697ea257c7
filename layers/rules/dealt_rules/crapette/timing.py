"""Time as an input: whoever looks at a match first applies what is overdue, in order."""

from dataclasses import replace
from random import Random

from dealt_rules.crapette import bots, consent, line, presence, rounds
from dealt_rules.crapette.state import Finish, Match, Millis, Phase, Why


def next_deadline(match: Match) -> Millis | None:
    """When the match next changes if nobody sends anything."""
    deadlines = (next_timer(match), *(presence.silent_at(match, seat) for seat in match.seats))
    return min((at for at in deadlines if at is not None), default=None)


def overdue(match: Match, now: Millis) -> bool:
    return (at := next_deadline(match)) is not None and at <= now


def next_timer(match: Match) -> Millis | None:
    """The next deadline of those that a beat does not put off."""
    if match.phase is Phase.FINISHED:
        return None
    if match.pause:
        return presence.pause_ends_at(match, match.pause)
    deadlines = (match.due, match.idle_at, match.intent.at if match.intent else None)
    return min(at for at in deadlines if at is not None)


def settle(match: Match, now: Millis, rng: Random) -> Match:
    """Call it before a move, and again after, so that a bot can react."""
    if match.started and all(seat.away_since is None for seat in match.seats):
        # The first silence comes before anything else, so that no card is flipped or played with
        # nobody there (C19). The second waits its turn, since a forfeit may fall before it.
        silences = filter(None, (presence.silent_at(match, seat) for seat in match.seats))
        match = presence.notice_silence(match, min((now, *silences)))
    match = bots.plan(match, now, rng)
    while (at := next_deadline(match)) is not None and at <= now:
        match = bots.plan(_fall_due(match, at, rng), at, rng)
    return line.plan(match, now)


def _fall_due(match: Match, at: Millis, rng: Random) -> Match:
    if at != next_timer(match):
        return presence.notice_silence(match, at)
    if match.pause:
        return presence.end_pause(match, match.pause, at)
    if match.intent and match.intent.at == at:
        return bots.act(replace(match, intent=None), bots.SEAT, match.intent, rng)
    if not match.started:
        return consent.lapse(match)
    if match.idle_at == at:
        return match.finished(Finish.ABANDONED, why=Why.IDLE)
    if match.phase is Phase.PLAYING:
        return rounds.announce_flip(match, at)
    if match.phase is Phase.FLIPPING:
        return rounds.flip(match, at, rng)
    return rounds.take_piles(match, rounds.claimant(match), at, rng)
