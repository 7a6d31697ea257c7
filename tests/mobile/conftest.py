"""`make test-mobile` runs these, once it has built the app."""

from urllib.parse import urlsplit

import pytest

from tests.browser.conftest import browser, phone  # noqa: F401
from tests.support.app import App, served_build
from tests.support.server import HoldableServer


@pytest.fixture(scope="session")
def site():
    with served_build() as served:
        yield served


@pytest.fixture(scope="session")
def _session_server(site, tmp_path_factory):
    data = tmp_path_factory.mktemp("server") / "data"
    with HoldableServer(data, "--parameter", f"AllowedOrigins={site.url}") as started:
        site.runner = started.url
        yield started


@pytest.fixture
def app(browser, site, shared_server):  # noqa: F811
    """Makes Apps. None may log an error, or ask another host for anything."""
    made = []
    # All the tests sign up from one address, which has an hourly limit.
    shared_server.advance(3600)

    def make(player=None, **options):
        made.append(App(browser, site, player, **options))
        return made[-1]

    yield make
    shared_server.release_clock()
    errors = [error for each in made for error in each.errors]
    for each in made:
        each.context.close()
    assert errors == []
    ours = {urlsplit(site.url).netloc, urlsplit(site.runner).netloc}
    assert {host for each in made for host in each.hosts} == ours
