"""A client's WebSocket with no network under it."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from dealt_infra.runner.services.socket_gateway import ABNORMAL, NORMAL, SocketGateway


class LocalSocket:
    def __init__(
        self,
        gateway: SocketGateway,
        url: str,
        headers: Mapping[str, str],
        ip: str,
        afterwards: Callable[[], None],
    ) -> None:
        self._gateway, self._afterwards = gateway, afterwards
        self.received: list[Any] = []
        self.close_code: int | None = None
        self.connection = gateway.connect(url, headers, ip, self)
        self.id = self.connection.id
        afterwards()

    @property
    def closed(self) -> bool:
        return self.close_code is not None

    def send(self, frame: Any) -> list[Any]:
        """Text and bytes go as they are, anything else as JSON. Gives what came meanwhile."""
        if self.closed:
            raise ConnectionError("the socket is closed")
        seen = len(self.received)
        data = frame if isinstance(frame, str | bytes) else json.dumps(frame)
        self._gateway.receive(self.connection, data)
        self._afterwards()
        return self.received[seen:]

    def close(self) -> None:
        if self._gateway.forget(self.connection):
            self.close_code = NORMAL
            self.disconnect()

    def drop(self) -> None:
        """Vanish, with no $disconnect."""
        if self._gateway.forget(self.connection):
            self.close_code = ABNORMAL

    def disconnect(self) -> None:
        """Deliver a $disconnect: after `drop`, a late one."""
        self._gateway.disconnect(self.connection, self.close_code or ABNORMAL)
        self._afterwards()

    def deliver(self, text: str) -> None:
        self.received.append(json.loads(text))

    def hang_up(self, code: int) -> None:
        self.close_code = code
