"""What stands between a served card and its target: calls in the outbox, then cold starts."""

import json
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import Browser, Page, sync_playwright

from dealt_infra.runner.context import Json
from dealt_infra.runner.stack import Stack
from tools.bench import games, servers
from tools.bench.cold_proxy import ColdProxy
from tools.bench.findings import BenchError, Findings, Verdict
from tools.bench.meter import seeded_stack

QUIET_SECONDS = 2  # for the page to ask for all that it can without an answer
SURE_SECONDS = 7  # before a stop that nobody expects is counted, since the machine may be slow
READING_SECONDS = 4
MOST_SECONDS = 60
NAME = "The cold table"


@dataclass(frozen=True)
class ColdStartsInARow:
    to_last_known_table: int
    to_new_card: int
    to_accept: int


def measure(scratch: Path) -> Findings:
    with seeded_stack() as stack:
        calls = calls_for_a_card(stack)
    rows = [
        ("Outbox calls before the target's socket hears", 2, calls.index("PostToConnection")),
        ("Outbox calls for a card, to one socket and one phone", 8, len(calls)),
    ]
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if chromium is None:
        raise BenchError("Counting cold starts in a row needs `chromium` on PATH.")
    with servers.runner(scratch / "data") as server, sync_playwright() as playwright:
        met = cold_starts_in_a_row(playwright.chromium.launch(executable_path=chromium), server.url)
    rows += [
        ("Cold starts in a row, until the last known table shows", 0, met.to_last_known_table),
        ("Cold starts in a row, from a table's link to its new card", 1, met.to_new_card),
        ("Cold starts in a row, from Accept until it has landed", 0, met.to_accept),
    ]
    verdicts = [Verdict(what, f"at most {most}", str(n), n <= most) for what, most, n in rows]
    return Findings(verdicts, [f"The outbox's calls for a card: {', '.join(calls)}."])


def calls_for_a_card(stack: Stack) -> list[str]:
    """Of a table's second card, since the first also sets the timer that they share."""
    ana, bea = games.sign_up(stack, 2)
    games.make_reachable(bea)
    table = games.Table([ana, bea]).open("weekend")
    first, second = (card["id"] for card in table.view(ana)["hand"][:2])
    table.act(ana, "serve", first, to=bea.id)
    table.act(bea, "accept", first)
    games.connect(bea)
    stack.calls.clear()
    table.act(ana, "serve", second, to=bea.id)
    return [call.operation for call in stack.calls if call.function == "OutboxFunction"]


def cold_starts_in_a_row(browser: Browser, url: str) -> ColdStartsInARow:
    """Bea has been at her table before. She is served, opens the link, reads and accepts."""
    ana, bea = (_ask(url, "/v1/players", {"name": n, "locale": "en"}) for n in ("Ana", "Bea"))
    lobby = _ask(url, "/v1/tables", {"deck": "piso", "term": "weekend", "name": NAME}, ana)
    table, link = f"/v1/tables/{lobby['id']}", f"{url}/#/table/{lobby['id']}"
    _ask(url, "/v1/tables/join", {"link": lobby["invite"]["link"]}, bea)
    card = _ask(url, f"{table}/start", {}, ana)["hand"][0]

    with ColdProxy(url) as proxy, browser.new_context(proxy={"server": proxy.url}) as context:
        context.add_init_script(f"localStorage['dealt.token'] ??= {json.dumps(bea['token'])}")
        page = context.new_page()
        page.goto(link)
        _count(page, proxy, lambda: _shows(page, NAME))
        _count(page, proxy, lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
        page.goto("about:blank")
        _ask(url, f"{table}/cards/{card['id']}/serve", {"to": bea["player"]["id"]}, ana)

        proxy.go_cold()
        page.evaluate("(link) => void setTimeout(() => location.assign(link))", link)
        page.wait_for_url(link, wait_until="commit")
        to_table = _count(page, proxy, lambda: _shows(page, NAME))
        to_card = to_table + _count(page, proxy, lambda: _shows(page, card["text"]), expected=1)
        for _ in range(READING_SECONDS):  # a cold start takes about a second
            page.wait_for_timeout(1000)
            proxy.start_functions()
        page.get_by_role("button", name="Accept").first.click()
        to_accept = _count(
            page, proxy, lambda: _ask(url, table, None, ana)["cards"][0]["state"] == "pending"
        )
    return ColdStartsInARow(to_table, to_card, to_accept)


def _count(page: Page, proxy: ColdProxy, done: Callable[[], bool], expected: int = 0) -> int:
    """How often the page came to a stop, with nothing to do but wait for a function to start."""
    count, began = 0, time.monotonic()
    since = began
    while not done():
        if time.monotonic() > began + MOST_SECONDS:
            raise BenchError(f"The page never got there. It shows:\n{page.inner_text('body')}")
        page.wait_for_timeout(100)
        if not proxy.waited_for:
            since = time.monotonic()
        elif time.monotonic() > since + (QUIET_SECONDS if count < expected else SURE_SECONDS):
            proxy.start_functions()
            count, since = count + 1, time.monotonic()
    return count


def _shows(page: Page, text: str) -> bool:
    return page.get_by_text(text).locator("visible=true").count() > 0


def _ask(url: str, path: str, body: Json | None, who: Json | None = None) -> Json:
    headers = {"Authorization": f"Bearer {who['token']}"} if who else {}
    data = None if body is None else json.dumps(body).encode()
    with build_opener(ProxyHandler({})).open(Request(url + path, data, headers)) as answer:
        return dict(json.load(answer))
