"""A browser's proxy that makes the runner look cold: it holds requests until their function starts.

It leads to one server on loopback, and nowhere else.
"""

import shutil
import socket
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from dealt_infra.runner.services.http_gateway import route_patterns
from dealt_infra.runner.template import blueprint

SOCKET_FUNCTION = "CrapetteFunction"


class ColdProxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, url: str) -> None:
        super().__init__(("127.0.0.1", 0), _Relay)
        self.host, self._plan = urlsplit(url).netloc, blueprint.load()
        self._changed = threading.Condition()
        self._cold: set[str] = set()
        self.waited_for: set[str] = set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_address[1]}"

    def go_cold(self) -> None:
        with self._changed:
            self._cold = set(self._plan.functions)

    def start_functions(self) -> set[str]:
        """One cold start passes, for every function that has been asked for. Gives those."""
        with self._changed:
            started, self.waited_for = self.waited_for, set()
            self._cold -= started
            self._changed.notify_all()
        return started

    def wait_for_function(self, method: str, path: str) -> None:
        routes = (
            r for r, pattern in route_patterns(self._plan) if pattern.fullmatch(f"{method} {path}")
        )
        behind = (self._plan.http_routes[route].logical for route in routes)
        function = SOCKET_FUNCTION if method == "CONNECT" else next(behind, None)
        with self._changed:
            if function in self._cold:
                self.waited_for.add(function)
                self._changed.wait_for(lambda: function not in self._cold)

    def server_close(self) -> None:
        self.shutdown()
        self.waited_for |= self._cold
        self.start_functions()
        super().server_close()


class _Relay(StreamRequestHandler):
    server: ColdProxy
    rbufsize = 0

    def handle(self) -> None:
        with suppress(OSError, ValueError):
            self._relay()

    def _relay(self) -> None:
        method, target, version = self.rfile.readline().decode().split()
        headers = list(iter(lambda: self.rfile.readline().strip().decode(), ""))
        url = urlsplit(f"//{target}" if method == "CONNECT" else target)
        if url.netloc != self.server.host:
            return
        self.server.wait_for_function(method, url.path)
        with socket.create_connection(("127.0.0.1", url.port or 80)) as far:
            if method == "CONNECT":
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                # One request to a connection, so that each is seen.
                line = f"{method} {target.removeprefix(f'http://{url.netloc}')} {version}"
                kept = (header for header in headers if not header.lower().startswith("proxy-"))
                far.sendall("\r\n".join((line, *kept, "Connection: close", "", "")).encode())
            threading.Thread(target=self._upload, args=(far,), daemon=True).start()
            shutil.copyfileobj(far.makefile("rb", buffering=0), self.wfile)

    def _upload(self, far: socket.socket) -> None:
        with suppress(OSError):
            while data := self.connection.recv(65536):
                far.sendall(data)
            far.shutdown(socket.SHUT_WR)
