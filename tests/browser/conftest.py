import shutil
from functools import partial
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import AXE, Phone
from tests.support.releases import bundled_server
from tests.support.server import PATIENCE

# Otherwise most of the suite's CPU goes on an address bar that nobody sees.
LEAN = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]


@pytest.fixture(scope="session")
def _session_server(tmp_path_factory):
    """`shared_server` serves the client as a build leaves it."""
    with bundled_server(tmp_path_factory.mktemp("bundled")) as started:
        yield started


# Not for the whole session: while Playwright is open, no other test can run an event loop.
@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    if not AXE.exists():
        pytest.skip("axe-core is missing: install node, then run `npm ci`")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=LEAN)
        yield launched
        launched.close()


def handing_out(screen, server, *other_sites):
    """Makes Phones or Apps. None may log an error, or ask another host for anything."""
    made = []
    # All the tests sign up from one address, which has an hourly limit.
    server.advance(3600)

    def make(player=None, **options):
        made.append(screen(player, **options))
        return made[-1]

    yield make
    server.release_clock()
    errors = [error for each in made for error in each.errors]
    for each in made:
        each.context.close()
    assert errors == []
    ours = {urlsplit(site.url).netloc for site in (server, *other_sites)}
    assert {host for each in made for host in each.hosts} == ours


@pytest.fixture
def phone(browser, shared_server):
    yield from handing_out(partial(Phone, browser, shared_server), shared_server)
