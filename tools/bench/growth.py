"""The same actions, and the runner's start, with 1, 10 and 100 times the tables in the store."""

import asyncio
import json
import re
import shutil
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

import aiohttp

from dealt_infra.demo.client import Api
from dealt_infra.runner.journal import Journal, Row
from dealt_infra.runner.services.dynamodb import ITEMS
from dealt_infra.runner.services.scheduler import SCHEDULES
from tools.bench import games, servers
from tools.bench.findings import BenchError, Findings, Spread, Verdict, table
from tools.bench.games import Table
from tools.bench.meter import seeded_stack

TABLES = (20, 200, 2000)
PLAYED, WARM_UP = 3, 40  # tables, and actions
STARTS = 3
MOST_TIMES = 1.2


@dataclass(frozen=True)
class Action:
    path: str
    token: str
    body: dict[str, str] | None


@dataclass(frozen=True)
class Start:
    data_megabytes: float
    seconds: float
    megabytes: float


def measure(scratch: Path) -> Findings:
    actions = _lay_tables(scratch / "played")
    folders = [scratch / str(count) for count in TABLES]
    for folder, count in zip(folders, TABLES, strict=True):
        shutil.copytree(scratch / "played", folder)
        fill(folder, count - PLAYED)
    starts = [_start(folder) for folder in folders]
    with ExitStack() as running:
        runners = [running.enter_context(servers.runner(folder)) for folder in folders]
        spreads = asyncio.run(_time([runner.url for runner in runners], actions))
        if errors := [error for runner in runners for error in runner.errors]:
            raise BenchError("\n".join(errors))

    times = [spread.median / spreads[0].median for spread in spreads[1:]]
    first, last = starts[0], starts[-1]
    verdicts = [
        Verdict(
            "An action with 10 / 100 × the tables",
            f"at most {MOST_TIMES} ×",
            f"{times[0]:.2f} / {times[1]:.2f} ×",
            max(times) <= MOST_TIMES,
        ),
        Verdict(
            "The runner's start-up / memory",
            "grow no faster than its data",
            f"{last.seconds / first.seconds:.1f} / {last.megabytes / first.megabytes:.1f} ×"
            f" for {last.data_megabytes / first.data_megabytes:.0f} × the data",
            all(
                max(b.seconds / a.seconds, b.megabytes / a.megabytes)
                <= b.data_megabytes / a.data_megabytes
                for a, b in pairwise(starts)
            ),
        ),
    ]
    heads = ("tables", "action, median / p99", "data, MB", "start-up, s", "memory, MB")
    rows = (
        (count, spread, f"{s.data_megabytes:.1f}", f"{s.seconds:.2f}", round(s.megabytes))
        for count, spread, s in zip(TABLES, spreads, starts, strict=True)
    )
    return Findings(verdicts, [table(heads, rows)])


def fill(folder: Path, count: int) -> None:
    """Add copies of one running table, each with its own players, notices and schedules."""
    with seeded_stack(seed=None) as stack:
        players = games.sign_up(stack, 4)
        game = Table(players).open("weekend")
        for at, sender in enumerate(players):
            game.act(sender, "serve", game.view(sender)["hand"][0]["id"], to=players[at - 1].id)
        shelves = {
            name: dict(stack.stack_context.journal.shelf(name)) for name in (ITEMS, SCHEDULES)
        }
    # What is not theirs, such as an address's tally, would only be written over itself.
    ids = re.compile("|".join([game.id, *(player.id for player in players), r"(?<=CODE#)\w+"]))
    rows = [(name, *row) for name, shelf in shelves.items() for row in shelf.items()]
    text = json.dumps([row for row in rows if ids.search(row[1])])
    with closing(Journal(folder)) as journal:
        for number in range(count):
            copy = ids.sub(rf"\g<0>{number}", text)
            journal.commit(*(Row(*row) for row in json.loads(copy)))


def _lay_tables(folder: Path) -> list[Action]:
    """Tables on which every card can be served and accepted, and the requests that do so."""
    actions = []
    with seeded_stack(seed=None, data=folder) as stack:
        for _ in range(PLAYED):
            players = games.sign_up(stack, 4)
            game = Table(players).open("month")
            for at, sender in enumerate(players):
                target = players[at - 1]
                for card in game.view(sender)["hand"]:
                    path = games.CARD.format(table=game.id, card=card["id"])
                    actions.append(Action(f"{path}/serve", sender.token, {"to": target.id}))
                    actions.append(Action(f"{path}/accept", target.token, None))
    return actions


def _start(folder: Path) -> Start:
    data = sum(file.stat().st_size for file in folder.iterdir()) / 2**20
    seconds, megabytes = [], []
    for _ in range(STARTS):
        with servers.runner(folder) as runner:
            seconds.append(runner.seconds_to_start)
            megabytes.append(runner.peak_megabytes)
    return Start(data, median(seconds), median(megabytes))


async def _time(urls: list[str], actions: list[Action]) -> list[Spread]:
    """Each action goes to every runner in turn, so that noise falls on all alike."""
    ms: dict[str, list[float]] = {url: [] for url in urls}
    async with aiohttp.ClientSession() as session:
        for number, action in enumerate(actions):
            first = number // 2 % len(urls)
            for url in (*urls[first:], *urls[:first]):
                api, began = Api(session, url), time.perf_counter()
                await api.call("POST", action.path, action.body, action.token)
                ms[url].append((time.perf_counter() - began) * 1000)
                await api.leap(0)  # until the outbox is done
    return [Spread.of(ms[url][WARM_UP:]) for url in urls]
