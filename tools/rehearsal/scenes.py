"""What is tried on a deployed stack."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TypeVar

import aiohttp
from botocore.exceptions import ClientError

from dealt_infra.demo.client import Api, DemoFailed, Player, expect
from dealt_infra.demo.match import play_match
from dealt_infra.demo.table import play_table
from tools.artifact import Artifact
from tools.rehearsal.deployed import Deployed

T = TypeVar("T")

PATIENCE_SECONDS = 120


async def first_deployment(stack: Deployed, artifact: Artifact) -> None:
    print("\n== A first deployment ==\n")
    stack.deploy(artifact)
    async with _api(stack) as api:
        ana, bea, cai = [await api.sign_up(name) for name in ("Ana", "Bea", "Cai")]
        await _require_running(api, artifact)
        await _confirm_email(stack, ana)
        await play_table(api, [ana, bea, cai], can_leap=False)
        await play_match(ana, bea)
        schedule, *_ = await _awaited("no schedule was made", stack.schedules)
        expect(schedule["Target"]["Arn"].endswith(":live"), "the schedule names no alias")
        print(f"The table has a schedule, {schedule['ScheduleExpression']}.")
        for page in ("/", "/docs"):
            async with api.session.get(api.url + page) as reply:
                expect("<html" in await reply.text(), f"{page} answered {reply.status}")
    _require_no_errors(stack)


async def upgrade(stack: Deployed, earlier: Artifact, present: Artifact, sources: Path) -> None:
    """`sources` are the earlier release's."""
    print("\n== An upgrade ==\n")
    stack.deploy(earlier, pinning=False)
    async with _api(stack) as api:
        ana, bea = [await api.sign_up(name) for name in ("Ana", "Bea")]
        lobby = await ana.post("/v1/tables", deck="piso", term="weekend")
        table = f"/v1/tables/{lobby['id']}"
        await bea.post("/v1/tables/join", link=lobby["invite"]["link"])
        first, second, *_ = (card["id"] for card in (await ana.post(f"{table}/start"))["hand"])
        await ana.post(f"{table}/cards/{first}/serve", to=bea.id)
        await bea.told("served")
        schedule, *_ = await _awaited("no schedule was made", stack.schedules)
        print("On the earlier release, Ana serves Bea a card.")
        backup = stack.back_up()

        stack.deploy(present)
        await _require_running(api, present)
        throttle = stack.parameters["RequestsPerSecond"]
        expect(throttle == "100", f"the throttle is {throttle}, and not the new default")
        await bea.post(f"{table}/cards/{first}/accept")
        await ana.told("accepted")
        view = await ana.post(f"{table}/cards/{second}/serve", to=bea.id)
        states = [card["state"] for card in view["cards"]]
        expect(sorted(states) == ["pending", "waiting"], f"the cards are {states}")
        print("After the upgrade, Bea accepts it. Ana is told, and serves another.")
        await _fire(stack, schedule)
        await play_match(ana, bea)
        await _change_a_parameter(stack, api, present)
        _require_no_errors(stack)

        print("\n== Going back ==\n")
        stack.deploy(earlier, pinning=False)
        await _require_running(api, earlier)
        answer = await api.send("GET", table, None, bea.token)
        print(f"The earlier release answers {answer['http_status']} {answer.get('code', '')}.")
        stack.admin(sources, "roll-back", backup, "--yes")
        await bea.post(f"{table}/cards/{first}/refuse")
        await ana.told("refused")
        print("With the backup copied in, the card waits again. Bea refuses it, and Ana is told.")


@asynccontextmanager
async def _api(stack: Deployed) -> AsyncIterator[Api]:
    timeout = aiohttp.ClientTimeout(sock_read=PATIENCE_SECONDS)
    # A deployment outlasts the server's patience with an idle connection.
    connector = aiohttp.TCPConnector(force_close=True)
    async with aiohttp.ClientSession(timeout=timeout, connector=connector) as session:
        yield Api(session, stack.url, first_poll_seconds=PATIENCE_SECONDS)


async def _require_running(api: Api, artifact: Artifact) -> None:
    built = artifact.folder / "DocsFunction/dealt_docs/openapi.json"
    async with api.session.get(f"{api.url}/openapi.json") as reply:
        expect(await reply.read() == built.read_bytes(), "another release is answering")


async def _change_a_parameter(stack: Deployed, api: Api, artifact: Artifact) -> None:
    try:
        stack.change_in_the_console("TermsVersion", "2")
    except ClientError as refusal:
        expect("make deploy" in str(refusal), f"the console's refusal gives no reason: {refusal}")
    else:
        raise DemoFailed("the console took a parameter that would not reach the functions")
    stack.deploy(artifact, TermsVersion="2")
    version = (await api.call("GET", "/v1/config"))["terms_version"]
    expect(version == "2", f"the terms' version is still {version}")
    print("A new parameter is refused in the console, and takes effect when it is deployed.")


async def _confirm_email(stack: Deployed, player: Player) -> None:
    address = f"{player.id}@example.com"
    await player.post("/v1/me/email", email=address)
    (mail,) = await _awaited("no mail was sent", lambda: stack.mail_to(address))
    code = re.search(r"\b\d{6}\b", mail["BodyText"])
    await player.post("/v1/me/email/confirm", code=code and code[0])
    print(f"{player.name} confirms her address with a code that SES was given.")


async def _fire(stack: Deployed, schedule: dict[str, object]) -> None:
    """The emulator's clock cannot leap, so the schedule is brought forward instead."""

    def runs() -> int:
        return sum('"service":"deadlines"' in line for line in stack.log())

    before, soon = runs(), datetime.now(UTC) + timedelta(seconds=2)
    kept = ("Name", "GroupName", "Target", "FlexibleTimeWindow", "ActionAfterCompletion")
    stack.emulator.client("scheduler").update_schedule(
        ScheduleExpression=f"at({soon:%Y-%m-%dT%H:%M:%S})",
        **{part: schedule[part] for part in kept},
    )
    await _awaited("the earlier release's schedule did not fire", lambda: runs() > before)
    print("A schedule that the earlier release made fires.")


def _require_no_errors(stack: Deployed) -> None:
    lines = stack.log()
    expect(lines, "the functions logged nothing")
    errors = [line for line in lines if re.search(r'"level": ?"ERROR"|Traceback', line)]
    expect(not errors, "a function logged an error:\n" + "\n".join(errors[:3]))


async def _awaited(otherwise: str, look: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if found := look():
            return found
        await asyncio.sleep(0.5)
    raise DemoFailed(otherwise)
