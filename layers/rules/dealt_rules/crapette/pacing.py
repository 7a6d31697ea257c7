"""A fair race (C20): the nearer player sees each change later, by the difference in round trips.

Both then need the same time from a change on the server to their answer's arrival there.
"""

from dealt_rules.crapette.state import Match, Millis, Seat

LONGEST_HOLD = 200  # and so the most that a player can gain by seeming far away
SHORTEST_HOLD = 10  # a smaller difference is within the timing's own error
LONGEST_TRIP = 2000
# The median of five ignores two strays, and follows a real change after three frames.
TRIPS_KEPT, TRIPS_NEEDED = 5, 3


def trip_of(*, sent: Millis, waited: Millis, arrived: Millis) -> Millis:
    """From a frame's leaving the server to its answer's arrival, less the client's own wait."""
    return min(max(arrived - sent - waited, 0), LONGEST_TRIP)


def with_trip(trips: tuple[Millis, ...], trip: Millis | None) -> tuple[Millis, ...]:
    return trips if trip is None else (trip, *trips)[:TRIPS_KEPT]


def round_trip(seat: Seat) -> Millis | None:
    if len(seat.trips) < TRIPS_NEEDED:
        return None
    return sorted(seat.trips)[(len(seat.trips) - 1) // 2]


def hold_for(match: Match, at: int) -> Millis:
    if len(match.seats) < 2:
        return 0
    mine, theirs = round_trip(match.seats[at]), round_trip(match.seats[1 - at])
    if mine is None or theirs is None or theirs - mine < SHORTEST_HOLD:
        return 0
    return min(theirs - mine, LONGEST_HOLD)
