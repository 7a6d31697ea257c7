"""Fixtures for every test: a stack in this process, and a real `dealt serve`."""

import gc
import os
from contextlib import ExitStack

import pytest

from dealt_infra.runner.process import DUMMY_AWS
from dealt_infra.runner.stack import Stack
from tests.support.server import Server
from tools.simulation.command import COLLECT_EVERY

collect_ignore = ["mobile"]  # `make test-mobile` builds the app, and then names that folder

# No test, and nothing that a test starts, may find a real AWS account.
for _name in [name for name in os.environ if name.startswith("AWS_")]:
    del os.environ[_name]
os.environ.update(DUMMY_AWS, AWS_ACCESS_KEY_ID="testing", SAM_CLI_TELEMETRY="0")


def pytest_collection_finish():
    """What has been imported lives to the end, so the collector need not keep looking at it."""
    gc.freeze()
    gc.set_threshold(COLLECT_EVERY)


def require_no_trouble(*stacks):
    """A test that expects a 5xx, a logged error or a denied call clears `troubles` itself."""
    if troubles := [trouble for stack in stacks for trouble in stack.troubles]:
        pytest.fail("\n\n".join(troubles[:5]), pytrace=False)


@pytest.fixture
def make_stack():
    """Takes Stack's arguments. The stacks are seeded, closed and checked like `stack`."""
    made = []
    with ExitStack() as closing:

        def make(**options):
            made.append(closing.enter_context(Stack(**{"seed": 1, **options})))
            return made[-1]

        yield make
    require_no_trouble(*made)


@pytest.fixture
def stack(make_stack):
    return make_stack()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as started:
        yield started
    require_no_trouble(started)


@pytest.fixture(scope="session")
def _session_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as started:
        yield started


@pytest.fixture
def shared_server(_session_server):
    """Saves a start, for tests that don't mind other tests' players, mail and leaps."""
    _session_server.troubles.clear()
    yield _session_server
    _session_server.close_sockets()
    require_no_trouble(_session_server)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A failed assertion on a 500 says little, so show what the stack saw."""
    report = yield
    if call.when == "call" and report.failed:
        for value in getattr(item, "funcargs", {}).values():
            if isinstance(value, Stack | Server) and value.troubles:
                report.sections.append(("The stack's troubles", "\n\n".join(value.troubles[:5])))
                value.troubles.clear()
    return report
