"""What one match and one table use of AWS: counted, but for Lambda's time, which is estimated."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cache
from math import ceil
from random import Random
from statistics import linear_regression

from dealt_infra.runner.context import Call
from dealt_infra.runner.services.engine import size
from dealt_infra.runner.stack import Stack
from tools.bench import games
from tools.bench.meter import Invoked, metered, seeded_stack

MATCHES = 6
# Plays, calls and `ready`s. Between players who pick at random, 300 matches took so many on
# average, with a standard deviation of 179.
MEAN_MATCH = 305
GB, MONTH = 2**30, 30 * 86400
ONE_CPU_MEGABYTES = 1769  # Lambda gives a smaller function its share of one
PLATFORM_LOG_BYTES = 300  # Lambda's own START, END and REPORT lines
ITEM_OVERHEAD_BYTES = 100

# Assumed, since nothing here can time AWS: how long a function waits for each call.
WAIT_MS = {
    "dynamodb": 6,
    "TransactWriteItems": 20,
    "apigatewaymanagementapi": 20,
    "sns": 40,
    "scheduler": 60,
    "sesv2": 150,
}


class Use(Enum):
    MESSAGES = auto()
    CONNECTION_MINUTES = auto()
    CONNECTIONS = auto()
    PLAY_FRAMES = auto()
    MOVE_FRAMES = auto()
    REQUESTS = auto()
    INVOCATIONS = auto()
    OUTBOX_SECONDS = auto()
    GB_SECONDS = auto()
    WAITING_GB_SECONDS = auto()  # the part of those that is assumed
    READ_UNITS = auto()
    WRITE_UNITS = auto()
    STORED_GB_MONTHS = auto()
    LOG_GB = auto()
    SENT_GB = auto()
    PUSHES = auto()
    SCHEDULES = auto()
    MAILS = auto()
    CODE_DAYS = auto()


Usage = defaultdict[Use, float]

_BY_OPERATION = {
    "PostToConnection": Use.MESSAGES,
    "Publish": Use.PUSHES,
    "CreateSchedule": Use.SCHEDULES,
    "SendEmail": Use.MAILS,
}


def of_a_match(
    frames: int = MEAN_MATCH, pace: float = games.SECONDS_A_FRAME, watchers: int = 0
) -> Usage:
    """Between friends, from the invite to the closing of both sockets.

    Lengths vary too much for a mean of a few, so each use is a line fitted to their lengths.
    """
    matches, usage = _matches(pace, watchers), defaultdict[Use, float](float)
    lengths = [match[Use.MOVE_FRAMES] for match in matches]
    for use in Use:
        slope, fixed = linear_regression(lengths, [match[use] for match in matches])
        usage[use] = fixed + slope * frames
    return usage


@cache
def _matches(pace: float, watchers: int) -> list[Usage]:
    with seeded_stack() as stack:
        host, guest, *others = games.sign_up(stack, 2 + watchers)
        rng = Random(0)
        return _each(stack, lambda: games.play_match(host, guest, rng, pace, others), MATCHES)


@cache
def of_a_table() -> Usage:
    """Four players for a weekend, each with a phone for pushes and an address for the summary."""
    with seeded_stack() as stack:
        players = games.sign_up(stack, 4)
        for player in players:
            games.make_reachable(player)
        return _each(stack, lambda: games.play_weekend(players), 1)[0]


def of(invoked: Iterable[Invoked]) -> Usage:
    usage: Usage = defaultdict(float)
    for one in invoked:
        _add(usage, one)
    return usage


def wait_ms(call: Call) -> int:
    return WAIT_MS.get(call.operation) or WAIT_MS[call.service]


def _each(stack: Stack, play: Callable[[], None], times: int) -> list[Usage]:
    play()  # so that imports and new clients are not counted as every game's
    usages = []
    for _ in range(times):
        began = stack.now.timestamp()
        before = {(item["pk"]["S"], item["sk"]["S"]) for item in stack.items()}
        with metered(stack) as invoked:
            play()
        usages.append(usage := of(invoked))
        for item in stack.items():
            if (item["pk"]["S"], item["sk"]["S"]) not in before:
                kept = float(item["ttl"]["N"]) - began if "ttl" in item else MONTH
                stored = (size(item) + ITEM_OVERHEAD_BYTES) / GB
                usage[Use.STORED_GB_MONTHS] += stored * kept / MONTH
                usage[Use.CODE_DAYS] += (item["kind"]["S"] == "code") * kept / 86400
    return usages


def _add(usage: Usage, one: Invoked) -> None:
    waited = sum(map(wait_ms, one.calls))
    computing = one.cpu_seconds * 1000 / min(one.function.memory / ONE_CPU_MEGABYTES, 1)
    seconds = ceil(computing + waited) / 1000
    posted = sum(len(post.request["Data"]) for post in one.posts)
    usage[Use.INVOCATIONS] += 1
    usage[Use.OUTBOX_SECONDS] += seconds * ("Records" in one.event)
    usage[Use.GB_SECONDS] += seconds * one.function.memory / 1024
    usage[Use.WAITING_GB_SECONDS] += waited / 1000 * one.function.memory / 1024
    usage[Use.MESSAGES] += one.is_frame
    usage[Use.PLAY_FRAMES] += one.trigger == "play"
    usage[Use.MOVE_FRAMES] += one.trigger in ("play", "ready", "claim")
    usage[Use.REQUESTS] += one.is_request
    usage[Use.READ_UNITS] += one.read_units
    usage[Use.WRITE_UNITS] += one.write_units
    usage[Use.LOG_GB] += (one.log_bytes + PLATFORM_LOG_BYTES) / GB
    usage[Use.SENT_GB] += (one.answer_bytes + posted) / GB
    for call in one.calls:
        if use := _BY_OPERATION.get(call.operation):
            usage[use] += 1
    if one.trigger == "$disconnect":
        context = one.event["requestContext"]
        usage[Use.CONNECTIONS] += 1
        open_for = context["requestTimeEpoch"] - context["connectedAt"]
        usage[Use.CONNECTION_MINUTES] += ceil(open_for / 60_000)
