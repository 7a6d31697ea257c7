"""Clients of a stack that keep everything that they send and are sent."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from dealt_infra.runner.stack import Stack
from tools.contract.subject import Json


@dataclass(frozen=True)
class Exchange:
    route: str
    parameters: dict[str, str]
    body: Any
    status: int
    content_type: str
    answer: Any  # None unless it is JSON


@dataclass
class Recording:
    stack: Stack
    exchanges: list[Exchange] = field(default_factory=list)
    frames: list[Json] = field(default_factory=list)
    cast: list["Client"] = field(default_factory=list)  # Ana, Bea, Cris and Dani

    def mailed(self, pattern: str) -> str:
        """What a pattern's group finds in the newest mail."""
        found = re.search(pattern, self.stack.mail[-1]["text"])
        assert found, f"the newest mail holds nothing like {pattern}"
        return found[1]

    def examples(self) -> Json:
        """The first of each kind."""
        routes: Json = {}
        for made in self.exchanges:
            seen = routes.setdefault(made.route, {"parameters": made.parameters, "body": made.body})
            seen.setdefault(str(made.status), made.answer)
        frames: Json = {}
        for frame in self.frames:
            # A view says most in the middle of a round.
            if frame.get("type") != "match" or frame["match"]["phase"] == "playing":
                frames.setdefault(frame.get("action") or frame["type"], frame)
        return {"routes": routes, "frames": frames}


class Client:
    """Nobody, until `sign_up`."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.id = self.token = ""

    def sign_up(self, name: str, **profile: object) -> "Client":
        answer = self("POST /v1/players", {"name": name, "locale": "en", **profile})
        self.id, self.token = answer["player"]["id"], answer["token"]
        return self

    def __call__(self, route: str, body: Json | str | None = None, **parameters: str) -> Any:
        """`route` is as in the template. Parameters that its path does not name are the query."""
        method, path = route.split()
        query = urlencode({name: v for name, v in parameters.items() if f"{{{name}}}" not in path})
        reply = self.recording.stack.request(
            method,
            path.format(**parameters) + (f"?{query}" if query else ""),
            json=body if isinstance(body, dict) else None,
            body=body if isinstance(body, str) else b"",
            headers={"Authorization": f"Bearer {self.token}", "Accept-Language": "en"},
        )
        assert reply.status < 300, f"{route}: {reply.text}"
        kind = reply.headers.get("Content-Type", "").partition(";")[0]
        answer = reply.json if kind == "application/json" else None
        self.recording.exchanges.append(
            Exchange(route, parameters, body, reply.status, kind, answer)
        )
        return answer


class RecordedSocket:
    """A client's socket."""

    def __init__(self, client: Client) -> None:
        self._recording = client.recording
        self._socket = client.recording.stack.connect(client("POST /v1/tickets")["url"])

    def send(self, action: str, **fields: object) -> None:
        frame = {"action": action, **fields}
        self._recording.frames.append(frame)
        self._socket.send(frame)

    @property
    def view(self) -> Json:
        views = (frame for frame in reversed(self._socket.received) if frame["type"] == "match")
        return dict(next(views)["match"])

    def close(self) -> None:
        self._socket.close()
        self._recording.frames += self._socket.received
