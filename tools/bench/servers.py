"""Servers in processes of their own, on loopback, that end with the benchmark."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from dealt_infra.runner.serving import operator
from dealt_infra.runner.stack import Stack
from tools.bench.findings import BenchError

MOST_SECONDS_TO_START = 120
NODE_ENVIRONMENT = {**os.environ, "NODE_ENV": "production"}


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    seconds_to_start: float
    log: Path

    @property
    def errors(self) -> list[str]:
        """What the runner has printed of crashes, 5xx answers and logged errors."""
        return re.findall(
            r"^error: .*(?:\n    .*)*", self.log.read_text(errors="replace"), re.MULTILINE
        )

    @property
    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def runner(data: Path, *options: str | Path) -> AbstractContextManager[Server]:
    serve = (sys.executable, "-m", "dealt_infra", "serve", "--port", "0")
    return started(*serve, "--data", data, *options)


@contextmanager
def started(*command: str | Path) -> Iterator[Server]:
    """A server that prints its address once it is up."""
    with tempfile.NamedTemporaryFile(prefix="dealt-bench-") as output:
        log, began = Path(output.name), time.perf_counter()
        with subprocess.Popen(
            command, stdout=output, stderr=output, env=NODE_ENVIRONMENT
        ) as process:
            try:
                while not (found := re.search(rb"http://127\.0\.0\.1:\d+(?=\s)", log.read_bytes())):
                    late = time.perf_counter() - began > MOST_SECONDS_TO_START
                    if late or process.poll() is not None:
                        raise BenchError(f"A server did not start:\n{log.read_text()}")
                    time.sleep(0.01)
                yield Server(found[0].decode(), process.pid, time.perf_counter() - began, log)
            finally:
                process.kill()


@contextmanager
def aws_on_loopback(stack: Stack) -> Iterator[str]:
    """An endpoint at which another process reaches the stack's services."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            answer = operator.answer(stack, "POST", self.path, dict(self.headers), body)
            self.send_response_only(answer.status)
            for name, value in (*answer.headers.items(), ("Content-Length", len(answer.body))):
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(answer.body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
