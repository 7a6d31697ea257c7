"""Timing a connection's round trip (C20) from the frames that go to and fro anyway.

A frame to a seat carries a probe, which is the time at which it left. The client's next frame
brings it back, and says how long it waited. A probe needs no signature: forging one is the same
as answering late, and the hold's cap bounds both.
"""

import re

from dealt_core import clock

SHAPE = re.compile(r"[0-9]{1,15}")


def probe() -> str:
    return str(clock.millis())
