"""Both games at once on one runner, for a bounded time, and an audit of what came of it."""

import asyncio
import time
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeVar

import aiohttp

from dealt_infra.demo.client import Api, DemoFailed
from tools.bench import match_players, servers, table_players
from tools.bench.findings import Findings, Spread, Verdict, table
from tools.bench.match_players import Ledger

T = TypeVar("T")

AT_A_TABLE = 4
SET_UP_AT_ONCE = 4


@dataclass(frozen=True)
class Crowd:
    matches: int = 100
    tables: int = 50
    seconds: float = 20
    match_thinks: tuple[float, float] = (0.5, 2.5)
    table_thinks: tuple[float, float] = (1, 19)


@dataclass(frozen=True)
class Outcome:
    plays: Ledger
    actions: list[float]
    faults: list[str]


def measure(scratch: Path) -> Findings:
    crowd = Crowd()
    with servers.runner(scratch / "data") as runner:
        outcome = asyncio.run(bear(runner.url, crowd))
        faults = [*outcome.faults, *runner.errors]
    games = {"plays, to the opponent": outcome.plays.ms, "Dealt actions": outcome.actions}
    rows = [
        (what, len(ms), f"{len(ms) / crowd.seconds:.0f}", Spread.of(ms) if ms else "")
        for what, ms in games.items()
    ]
    verdict = Verdict(
        f"Load: {2 * crowd.matches} sockets and {AT_A_TABLE * crowd.tables} Dealt players",
        "no error, nothing lost",
        f"{len(faults)} faults; {rows[0][2]} plays a second, in {rows[0][3]}",
        not faults,
    )
    heads = (f"in {crowd.seconds:g} s", "stood", "a second", "median / p99")
    late = f"{outcome.plays.refused} more plays were too late, and were told so."
    return Findings([verdict], [table(heads, rows), late, *faults[:10]])


async def bear(url: str, crowd: Crowd) -> Outcome:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        api, ledger, rng = Api(session, url), Ledger(), Random(0)

        async def open_match() -> list[match_players.MatchPlayer]:
            return await match_players.seat(
                await api.sign_up("Ana"), await api.sign_up("Bea"), ledger
            )

        async def open_table() -> table_players.Table:
            return await table_players.Table.open(
                [await api.sign_up("Cris") for _ in range(AT_A_TABLE)]
            )

        pairs = await _few_at_once(open_match() for _ in range(crowd.matches))
        seats = [seated for pair in pairs for seated in pair]
        tables = await _few_at_once(open_table() for _ in range(crowd.tables))
        await api.leap(0)

        end = time.monotonic() + crowd.seconds

        def over() -> bool:
            return time.monotonic() > end

        def match_thinks() -> float:
            return rng.uniform(*crowd.match_thinks)

        def table_thinks() -> float:
            return min(rng.uniform(*crowd.table_thinks), end - time.monotonic() + 0.01)

        ends = await asyncio.gather(
            *(seated.play(match_thinks, rng, over) for seated in seats),
            *(t.play(player, table_thinks, rng, over) for t in tables for player in t.players),
            return_exceptions=True,
        )
        for error in ends:
            if isinstance(error, DemoFailed | aiohttp.ClientError | OSError):
                ledger.faults.append(str(error) or "a frame was never answered")
            elif error:
                raise error

        await api.leap(0)
        audits = await _few_at_once(
            [*map(match_players.audit, seats), *(t.audit() for t in tables)]
        )
        if unaccounted := ledger.sent - ledger.refused - len(ledger.ms):
            ledger.faults.append(f"{unaccounted} plays neither stood nor were refused")
        await asyncio.gather(*(seated.close() for seated in seats))
    faults = [*ledger.faults, *(fault for audit in audits for fault in audit)]
    return Outcome(ledger, [ms for each in tables for ms in each.ms], faults)


async def _few_at_once(jobs: Iterable[Awaitable[T]]) -> list[T]:
    turns = asyncio.Semaphore(SET_UP_AT_ONCE)

    async def in_turn(job: Awaitable[T]) -> T:
        async with turns:
            return await job

    return await asyncio.gather(*map(in_turn, jobs))
