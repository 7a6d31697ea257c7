"""A phone's network: a SOCKS proxy on loopback that leads to one server, and is slow or dead."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

_NO_AUTHENTICATION = b"\5\0"
_GRANTED, _REFUSED = (b"\5%c\0\1" % code + bytes(6) for code in (0, 5))


class Network:
    def __init__(self, server, *, round_trip_ms=0):
        self._port, self._delay = server.port, round_trip_ms / 2000
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._signal = [self._listener], threading.Event()
        self._signal.set()
        self.proxy = {"server": f"socks5://127.0.0.1:{self._listener.getsockname()[1]}"}
        _spawn(self._accept)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
        self._signal.set()

    def enter_tunnel(self):
        """Nothing gets through, not even a close. As TCP does, it is all sent again afterwards."""
        self._signal.clear()

    def leave_tunnel(self):
        self._signal.set()

    def _accept(self):
        while True:
            near, _ = self._listener.accept()
            self._sockets.append(near)
            _spawn(self._relay, near)

    def _relay(self, near):
        near.recv(257)
        near.sendall(_NO_AUTHENTICATION)
        port = int.from_bytes(near.recv(262)[-2:])
        self._signal.wait()
        far = socket.socket()
        self._sockets.append(far)
        if port != self._port or far.connect_ex(("127.0.0.1", self._port)):
            near.sendall(_REFUSED)
            return
        near.sendall(_GRANTED)
        for source, target in ((near, far), (far, near)):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            packets = SimpleQueue()
            _spawn(self._read, source, packets)
            _spawn(self._write, target, packets)

    def _read(self, source, packets):
        with suppress(OSError):
            while data := source.recv(65536):
                packets.put((time.monotonic() + self._delay, data))
        packets.put((0, b""))

    def _write(self, target, packets):
        while True:
            due, data = packets.get()
            time.sleep(max(0, due - time.monotonic()))
            self._signal.wait()
            if not data:
                target.shutdown(socket.SHUT_WR)
                return
            target.sendall(data)


def _spawn(work, *arguments):
    def until_closed():
        with suppress(OSError):
            work(*arguments)

    threading.Thread(target=until_closed, daemon=True).start()
