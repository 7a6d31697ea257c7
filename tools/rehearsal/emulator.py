"""ministack's full server, on Lambda's Python, reachable from this machine alone."""

import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from signal import SIGKILL
from typing import Any

import boto3
from botocore.config import Config

from dealt_infra.build.tools import BuildError, Sam, checkout, environment_for, lambda_python
from dealt_infra.runner.process import DUMMY_AWS, REGION

MOST_SECONDS_TO_START = 120


@dataclass(frozen=True)
class Emulator:
    port: int
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def environment(self) -> dict[str, str]:
        """For any program: nothing of the user's AWS set-up, and every call comes here."""
        others = {n: v for n, v in os.environ.items() if not n.startswith(("AWS_", "PYTHON"))}
        here = {"AWS_ENDPOINT_URL": self.url, "NO_PROXY": "*", "no_proxy": "*"}
        return others | DUMMY_AWS | {"AWS_ACCESS_KEY_ID": "test"} | here

    def client(self, service: str) -> Any:
        session: Any = boto3.Session("test", "dummy", region_name=REGION)
        return session.client(service, endpoint_url=self.url, config=Config(proxies={}))

    def get(self, path: str) -> Any:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request("GET", path)
            return json.load(connection.getresponse())


def install_tools() -> Path:
    """The SAM CLI and ministack. Gives ministack's environment."""
    root = checkout()
    Sam(root)
    return environment_for(root, "rehearse", "ministack", lambda_python(root))


@contextmanager
def running(folder: Path) -> Iterator[Emulator]:
    home = install_tools()
    with socket.create_server(("127.0.0.1", 0)) as free:
        emulator = Emulator(free.getsockname()[1], folder / "ministack.log")
    # By default it listens everywhere, on three ports, and removes Docker's containers.
    confined = {
        "BIND_HOST": "127.0.0.1",
        "GATEWAY_PORT": str(emulator.port),
        "IOT_MTLS_ENABLED": "0",
        "SFTP_ENABLED": "0",
        "DOCKER_HOST": f"unix://{folder}/no-docker",
        "TMPDIR": str(folder),
        "PATH": os.pathsep.join([str(home / "bin"), os.defpath]),
    }
    aws = {name: value for name, value in emulator.environment.items() if "AWS_" in name}
    with (
        emulator.log.open("wb") as log,
        subprocess.Popen(
            [home / "bin/ministack"],
            env=aws | confined,
            cwd=folder,
            stdout=log,
            stderr=log,
            start_new_session=True,
        ) as server,
    ):
        try:
            _await(emulator, server)
            yield emulator
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, SIGKILL)  # with the functions' processes


def _await(emulator: Emulator, server: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + MOST_SECONDS_TO_START
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            emulator.get("/_ministack/health")
            return
        time.sleep(0.1)
    raise BuildError(f"ministack did not start:\n{emulator.log.read_text(errors='replace')}")
