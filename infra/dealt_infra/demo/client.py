"""A small client of the public API."""

import asyncio
import json
import time
import uuid
from dataclasses import dataclass
from typing import Any

import aiohttp

ATTEMPTS = 4
PATIENCE_SECONDS = 30  # enough for a cold start
FIRST_POLL_SECONDS = 15 * 60  # Lambda can take several minutes to start reading a new stream

Json = dict[str, Any]


class DemoFailed(Exception):
    """The stack did not do what the API promises."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise DemoFailed(otherwise)


@dataclass(frozen=True)
class Api:
    session: aiohttp.ClientSession
    url: str
    first_poll_seconds: int = FIRST_POLL_SECONDS

    async def send(self, method: str, path: str, body: Json | None, token: str = "") -> Json:
        """The answer's JSON, with its `http_status`. Retries what any app should retry."""
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        for attempt in range(ATTEMPTS):
            await asyncio.sleep(attempt / 2)
            url = self.url + path
            async with self.session.request(method, url, json=body, headers=headers) as reply:
                status, text = reply.status, await reply.text(errors="replace")
            if status < 500:
                break
        try:
            return {**json.loads(text or "{}"), "http_status": status}
        except (ValueError, TypeError):
            return {"http_status": status, "detail": "the answer is not JSON"}

    async def call(self, method: str, path: str, body: Json | None = None, token: str = "") -> Json:
        answer = await self.send(method, path, body, token)
        said = answer.get("detail") or answer.get("message")
        status = answer["http_status"]
        expect(status < 300, f"{method} {path} answered {status}: {said}")
        return answer

    async def open_invite(self, link: str) -> None:
        """Its page and its QR code, which a gateway that lost a route would not have."""
        path = "/" + "/".join(link.split("/")[-2:])
        for page, wanted in ((path, "<html"), (f"{path}/qr.svg", "<svg")):
            async with self.session.get(self.url + page) as reply:
                whole = reply.status == 200 and wanted in await reply.text(errors="replace")
            what = "page" if page == path else "QR code"
            expect(whole, f"an invite's {what} under {path[:3]} answered {reply.status}")

    async def is_local(self) -> bool:
        """A runner with no real players, whose games a leap of the clock would end."""
        return (await self.send("GET", "/_dev/hosting", None)).get("public") is False

    async def leap(self, hours: float) -> None:
        await self.call("POST", "/_dev/clock", {"advance_seconds": int(hours * 3600)})

    async def mail_to(self, address: str) -> list[Json]:
        await self.leap(0)
        return [m for m in (await self.call("GET", "/_dev/mail"))["items"] if m["to"] == address]

    async def sign_up(self, name: str, **fields: Any) -> "Player":
        made = await self.call("POST", "/v1/players", {"name": name, "locale": "en", **fields})
        return Player(self, made["player"]["id"], name, made["token"])


@dataclass(frozen=True)
class Player:
    api: Api
    id: str
    name: str
    token: str

    async def get(self, path: str) -> Json:
        return await self.api.call("GET", path, None, self.token)

    async def post(self, path: str, **body: Any) -> Json:
        return await self.api.call("POST", path, body, self.token)

    async def delete_account(self) -> None:
        await self.api.call("DELETE", "/v1/me", None, self.token)

    async def told(self, kind: str) -> None:
        """Wait for a notice, which proves the stream and the outbox."""
        patience = PATIENCE_SECONDS if await self.api.is_local() else self.api.first_poll_seconds
        began, warned = time.monotonic(), False
        while (waited := time.monotonic() - began) < patience:
            if any(n["kind"] == kind for n in (await self.get("/v1/me/notices"))["items"]):
                return
            if waited > PATIENCE_SECONDS and not warned:
                print("  (Waiting. A new stack can take several minutes over its first notice.)")
                warned = True
            await asyncio.sleep(min(0.25 + waited / 10, 5))
        raise DemoFailed(f"{self.name} got no `{kind}` notice: is the outbox running?")
