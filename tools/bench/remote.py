"""`--url`: a play's latency on a deployment, through its public API alone."""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random

import aiohttp

from dealt_infra.demo.client import Api, DemoFailed
from tools.bench import match_players
from tools.bench.findings import BenchError, Findings, Spread, Verdict
from tools.bench.match_players import Ledger, MatchPlayer

PLAYS, WARM_UP, PINGS = 300, 20, 50
THINK_SECONDS = (0.02, 0.1)
MOST_SECONDS = 240


def measure(url: str, plays: int = PLAYS) -> Findings:
    try:
        ms, pings = asyncio.run(_measure(url, plays))
    except (DemoFailed, aiohttp.ClientError, OSError) as error:
        raise BenchError(f"{url} could not be measured: {error or 'it went quiet'}") from None
    return Findings(
        [
            Verdict(f"Play to opponent, median / p99 of {len(ms)}", "", str(Spread.of(ms)), None),
            Verdict(f"Ping to pong, median / p99 of {PINGS}", "", str(Spread.of(pings)), None),
        ]
    )


async def _measure(url: str, plays: int) -> tuple[list[float], list[float]]:
    ledger, rng, deadline = Ledger(), Random(), time.monotonic() + MOST_SECONDS

    def enough() -> bool:
        return len(ledger.ms) >= WARM_UP + plays or time.monotonic() > deadline

    async with AsyncExitStack() as tidying:
        patience = aiohttp.ClientTimeout(sock_connect=10, sock_read=40)
        api = Api(await tidying.enter_async_context(aiohttp.ClientSession(timeout=patience)), url)
        players = []
        for name in ("Ana", "Bea"):
            players.append(await api.sign_up(name))
            tidying.push_async_callback(players[-1].delete_account)
        while not enough():
            seats = await match_players.seat(players[0], players[1], ledger)
            for seated in seats:
                tidying.push_async_callback(seated.close)
            await asyncio.gather(
                *(seated.play(lambda: rng.uniform(*THINK_SECONDS), rng, enough) for seated in seats)
            )
        pings = [await _ping(seats[0]) for _ in range(PINGS)]
    if ledger.faults or len(ledger.ms) <= WARM_UP:
        raise DemoFailed(next(iter(ledger.faults), "too few plays stood"))
    return ledger.ms[WARM_UP:], pings


async def _ping(seated: MatchPlayer) -> float:
    pongs, began = seated.pongs, time.perf_counter()
    await seated.socket.send_json({"action": "ping"})
    await seated.until(lambda: seated.pongs > pongs)
    return (time.perf_counter() - began) * 1000
