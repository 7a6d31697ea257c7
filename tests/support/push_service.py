"""A push service on loopback, which keeps what it is sent."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue


class PushService(ThreadingHTTPServer):
    """It answers /gone with 410, and /slow only once `released` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.arrivals, self.released = Queue(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.arrivals.put((self.path, self.headers, body))
        if self.path == "/slow":
            self.server.released.wait(60)
        self.send_response_only(410 if self.path == "/gone" else 201)
        self.end_headers()
