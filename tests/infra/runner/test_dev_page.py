import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.player import Player
from tests.support.tables import Table
from tests.support.web_push import Subscription

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
PATIENCE_MS = 30_000


@pytest.fixture
def page():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    if not AXE.exists():
        pytest.skip("axe-core is missing: install node, then run `npm ci`")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        opened, errors = browser.new_page(viewport={"width": 360, "height": 740}), []
        opened.on("console", lambda line: line.type == "error" and errors.append(line.text))
        opened.on("pageerror", errors.append)
        yield opened
        browser.close()
    assert errors == []


def test_a_months_table_is_tried_with_one_button(server, page):
    ana, bea = Player(server, locale="en"), Player(server, "<b>x</b>")
    ana.confirm_email("ana@example.com")
    ana.ok("POST", "/v1/me/devices", {"platform": "apns", "token": "0f" * 32})
    Subscription().register(bea)
    table = Table(ana, bea, term="month", name="Flat 3B")
    server.drain()

    page.goto(f"{server.url}/_dev")
    expect(page.locator("#schedules")).to_contain_text(table.id)
    expect(page.locator("#push")).to_contain_text("An encrypted push")
    expect(page.locator("#push")).to_contain_text("<b>x</b>")
    for left in (2, 1):  # the last call, and the end
        expect(page.locator("#schedules").get_by_text(table.id)).to_have_count(left)
        page.get_by_role("button", name="To the next schedule").click()

    expect(page.locator("#subject")).to_contain_text("Flat 3B")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("<b>x</b>")
    assert "allow-scripts" not in page.locator("iframe").get_attribute("sandbox")
    assert table.view()["status"] == "ended"

    page.get_by_role("button", name="Headers").click()
    expect(page.locator("#sheet")).to_contain_text("List-Unsubscribe")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate("axe.run({preload: false})")["violations"]
        assert [(one["id"], one["nodes"][0]["html"]) for one in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_email_opened_by_itself_is_still_sandboxed(shared_server):
    Player(shared_server).confirm_email("sandboxed@example.com")
    reply = shared_server.request("GET", f"/_dev/mail/{len(shared_server.mail) - 1}")
    assert reply.headers["Content-Security-Policy"].startswith("sandbox ")
    assert shared_server.request("GET", "/_dev/mail/999999").status == 404
