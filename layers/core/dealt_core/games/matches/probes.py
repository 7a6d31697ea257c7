"""Timing a connection's round trip (C20), with no call to the store until the last echo.

A probe carries the time at which it left, and the trips timed before it. It needs no signature:
forging an earlier time is the same as answering late, and the hold's cap bounds both.
"""

import re

from dealt_rules.crapette.pacing import LONGEST_TRIP, SAMPLES
from dealt_rules.crapette.state import Millis

SHAPE = re.compile(rf"[0-9]{{1,15}}(\.[0-9]{{1,4}}){{0,{SAMPLES - 1}}}")


def probe(now: Millis, samples: tuple[Millis, ...] = ()) -> str:
    return ".".join(map(str, (now, *samples)))


def samples_with(echoed: str, arrived: Millis) -> tuple[Millis, ...]:
    left, *earlier = map(int, echoed.split("."))
    return (*earlier, min(max(arrived - left, 0), LONGEST_TRIP))
