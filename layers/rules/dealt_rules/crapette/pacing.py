"""A fair race (C20): the nearer player sees each change later, by the difference in round trips.

Both then need the same time from a change on the server to their answer's arrival there.
"""

from collections.abc import Sequence
from dataclasses import replace

from dealt_rules.crapette.state import Match, Millis, Phase

LONGEST_HOLD = 200  # and so the most that a player can gain by seeming far away
SHORTEST_HOLD = 10  # a smaller difference is within the timing's own error
LONGEST_TRIP = 2000
SAMPLES = 3
WORTH_TELLING = 5


def timed(match: Match, at: int, samples: Sequence[Millis]) -> Match:
    """Take in some round trips. Their median leaves out a stray one; the old figure steadies it."""
    seat = match.seats[at]
    trip = min(max(sorted(samples)[len(samples) // 2], 0), LONGEST_TRIP)
    if seat.round_trip is not None:
        trip = (trip + seat.round_trip) // 2
        if abs(trip - seat.round_trip) < WORTH_TELLING:
            return match
    return match.with_seat(at, replace(seat, round_trip=trip))


def hold_for(match: Match, at: int) -> Millis:
    if len(match.seats) < 2 or match.phase is Phase.FINISHED:
        return 0
    mine, theirs = match.seats[at].round_trip, match.seats[1 - at].round_trip
    if mine is None or theirs is None or theirs - mine < SHORTEST_HOLD:
        return 0
    return min(theirs - mine, LONGEST_HOLD)


def worth_timing(match: Match, at: int) -> bool:
    """Asked when a player says ready: if they are untimed, and before every second round."""
    seat = match.seats[at]
    opening = match.round % 2 == 0 and not match.tops
    return seat.beats and match.phase is Phase.FLIPPING and (seat.round_trip is None or opening)
