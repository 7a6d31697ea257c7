"""Time as an input: whoever looks at a match first applies what is overdue, in order."""

from dataclasses import replace
from random import Random

from dealt_rules.crapette import bots, presence, rounds
from dealt_rules.crapette.state import Finish, Match, Millis, Phase


def next_deadline(match: Match) -> Millis | None:
    if match.phase is Phase.FINISHED:
        return None
    if match.pause:
        return presence.pause_ends_at(match, match.pause)
    deadlines = (match.due, match.idle_at, match.intent.at if match.intent else None)
    return min(at for at in deadlines if at is not None)


def settle(match: Match, now: Millis, rng: Random) -> Match:
    """Call it before a move, and again after, so that a bot can react."""
    match = bots.plan(match, now, rng)
    while (at := next_deadline(match)) is not None and at <= now:
        match = bots.plan(_fall_due(match, at, rng), at, rng)
    return match


def _fall_due(match: Match, at: Millis, rng: Random) -> Match:
    if match.pause:
        return presence.end_pause(match, match.pause, at)
    if match.intent and match.intent.at == at:
        return bots.act(replace(match, intent=None), bots.SEAT, match.intent, rng)
    if match.idle_at in (None, at):
        return match.finished(Finish.ABANDONED)
    if match.phase is Phase.PLAYING:
        return rounds.announce_flip(match, at)
    if match.phase is Phase.FLIPPING:
        return rounds.flip(match, at, rng)
    return rounds.take_piles(match, rounds.claimant(match), at, rng)
