"""`make test-mobile` runs these, once it has built the app."""

from functools import partial

import pytest

from tests.browser.conftest import browser, handing_out, phone  # noqa: F401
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
    yield from handing_out(partial(App, browser, site), shared_server, site)
