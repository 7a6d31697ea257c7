"""A copy of the web function, to bundle as a build does or to change as a new release would."""

import os
import shutil
from pathlib import Path

import pytest

import dealt_web
from dealt_infra.build.bundle import CLIENTS, bundle
from tests.support.server import HoldableServer

ROOT = Path(__file__).parents[2]


def bundled_server(folder):
    """Serves the client as `make build` leaves it. `server.client` is the copy's folder."""
    if not (ROOT / "node_modules/.bin/esbuild").exists():
        pytest.skip("esbuild is missing: install node, then run `npm ci`")
    copy = shutil.copytree(Path(dealt_web.__file__).parent, folder / "code/dealt_web")
    for client in CLIENTS:
        shutil.copytree(ROOT / client, copy / client)
    bundle(ROOT, copy)
    path = os.pathsep.join(filter(None, [str(copy.parent), os.environ.get("PYTHONPATH")]))
    server = HoldableServer(folder / "data", env={**os.environ, "PYTHONPATH": path})
    server.client = copy
    return server
