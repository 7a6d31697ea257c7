"""A real `dealt serve` on a free port, with the same methods as a Stack where it can."""

import http.client
import json as jsonlib
import re
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from socket import SHUT_RDWR
from urllib.parse import urlsplit

from multidict import CIMultiDict
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from dealt_infra.runner.services.http_gateway import Reply
from dealt_infra.runner.services.socket_gateway import Refused

PATIENCE = 60  # seconds; only a failing test waits that long


class Server:
    program = ("-m", "dealt_infra")

    def __init__(self, data, *arguments, **popen):
        """`arguments` go to `dealt serve`, and `popen` to subprocess.Popen."""
        self.data, self._arguments, self._popen = data, arguments, popen
        self.output, self.troubles, self._sockets = [], [], []
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self, port=0):
        serve = [sys.executable, *self.program, "serve", "--data", str(self.data)]
        self.process = subprocess.Popen(
            [*serve, "--port", str(port), *self._arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **self._popen,
        )
        for line in self.process.stdout:
            self.output.append(line)
            if found := re.search(r"(?:Play at|Tunnel to) +(http://\S+:(\d+))", line):
                self.url, self.port = found[1], int(found[2])
            if found := re.search(r"Mail and clock +(http://\S+)/_dev", line):
                self.dev_url = found[1]
                break
        else:
            self.process.wait()
            raise RuntimeError(f"dealt serve did not start:\n{''.join(self.output)}")
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def stop(self, *, kill=False):
        """Gives the exit status."""
        if kill:
            self.process.kill()
        self.close_sockets()
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        self._reader.join(PATIENCE)
        self.process.stdout.close()
        return self.process.returncode

    def request(self, method, path, *, json=None, body=b"", headers=None):
        head = CIMultiDict(headers or {})
        if json is not None:
            body = jsonlib.dumps(json)
            head.setdefault("Content-Type", "application/json")
        data = body.encode() if isinstance(body, str) else body
        url = self.dev_url if path.startswith(self.dev_url) else self.url
        connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
        try:
            connection.request(method, path.removeprefix(url), data or None, dict(head))
            response = connection.getresponse()
            return Reply(response.status, CIMultiDict(response.getheaders()), response.read())
        finally:
            connection.close()

    def connect(self, url):
        self._sockets.append(RealSocket(url))
        return self._sockets[-1]

    def close_sockets(self):
        while self._sockets:
            self._sockets.pop().close()

    def advance(self, seconds):
        reply = self.request(
            "POST", f"{self.dev_url}/_dev/clock", json={"advance_seconds": seconds}
        )
        assert reply.status == 200, reply.text
        return datetime.fromisoformat(reply.json["now"])

    def drain(self):
        self.advance(0)

    def cut_sockets(self):
        """As the gateway does after ten idle minutes, or two hours."""
        assert self.request("POST", f"{self.dev_url}/_dev/sockets/cut").status == 200

    now = property(lambda self: self.advance(0))
    mail = property(lambda self: self._listed("mail"))
    pushes = property(lambda self: self._listed("push"))
    alerts = property(lambda self: self._listed("alerts"))
    schedules = property(lambda self: self._listed("schedules"))

    def _listed(self, name):
        return self.request("GET", f"{self.dev_url}/_dev/{name}").json["items"]

    def _read(self):
        for line in self.process.stdout:
            self.output.append(line)
            if line.startswith(("error: ", "Traceback")):
                self.troubles.append(line)
            elif line.startswith("    ") and self.troubles:
                self.troubles[-1] += line


class HoldableServer(Server):
    """While its clock is held only a leap moves it, so a slow machine misses no deadline."""

    def __init__(self, data, *arguments, **popen):
        self._flag = data.with_name("clock-held")
        self.program = ("-P", str(Path(__file__).with_name("serve_with_a_hold.py")), self._flag)
        super().__init__(data, *arguments, **popen)

    def hold_clock(self):
        self._flag.touch()
        assert self.now == self.now

    def release_clock(self):
        self._flag.unlink(missing_ok=True)


class RealSocket:
    """Frames gather in `received` as they come."""

    def __init__(self, url):
        try:
            self._socket = connect(
                url, proxy=None, open_timeout=PATIENCE, ping_interval=None, legacy=True
            )
        except InvalidStatus as refusal:
            raise Refused(refusal.response.status_code) from None
        self.received, self.close_code = [], None
        self._changed = threading.Condition()
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def closed(self):
        return self.close_code is not None

    def send(self, frame):
        self._socket.send(frame if isinstance(frame, str | bytes) else jsonlib.dumps(frame))

    def wait_for(self, wanted, *, after=0):
        """The first frame from position `after` on for which `wanted(frame)` holds."""
        with self._changed:
            self._changed.wait_for(
                lambda: self.closed or any(map(wanted, self.received[after:])), PATIENCE
            )
            found = [frame for frame in self.received[after:] if wanted(frame)]
        assert found, f"no such frame among {self.received[after:]}"
        return found[0]

    def wait_closed(self):
        """Gives the close code."""
        with self._changed:
            assert self._changed.wait_for(lambda: self.closed, PATIENCE), "it is still open"
        return self.close_code

    def close(self):
        self._socket.close()

    def drop(self):
        """End the TCP connection with no closing handshake."""
        self._socket.socket.shutdown(SHUT_RDWR)

    def _read(self):
        with suppress(ConnectionClosed):
            for text in self._socket:
                with self._changed:
                    self.received.append(jsonlib.loads(text))
                    self._changed.notify_all()
        with self._changed:
            self.close_code = self._socket.close_code or 1006
            self._changed.notify_all()
