"""The request in hand, read from API Gateway's event (payload 2.0)."""

import base64
import json
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from dealt_core import chance
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.settings import env
from dealt_core.texts import Locale

MOST_BYTES = 1024 * 1024
MOST_DECK_BYTES = 3 * MOST_BYTES
MOST_NESTING = 16


@dataclass
class Request:
    id: str
    route: str
    path: str
    query: str
    headers: dict[str, str]
    body: bytes
    ip: str
    base_url: str
    locale: Locale  # Accept-Language's, until the caller is known
    signed_in: bool = False
    attempts: int = 0
    cookies: dict[str, str] = field(default_factory=dict)
    set_cookies: list[str] = field(default_factory=list)  # for the answer, as Set-Cookie's values

    @classmethod
    def of(cls, event: dict[str, Any]) -> "Request":
        """Not through Powertools' event class, since the web function starts without Powertools."""
        context, headers = event["requestContext"], event.get("headers") or {}
        body = event.get("body") or ""
        # A function cannot refer to the API that routes to it, so its URL comes from the event.
        seen_at = f"{headers.get('x-forwarded-proto', 'https')}://{context['domainName']}"
        pairs = (cookie.strip().partition("=") for cookie in event.get("cookies") or ())
        return cls(
            id=context["requestId"],
            route=event["routeKey"],
            path=event["rawPath"],
            query=event.get("rawQueryString", ""),
            headers=headers,
            body=(
                base64.b64decode(body)
                if event.get("isBase64Encoded")
                else body.encode("utf-8", "surrogatepass")
            ),
            ip=_without_port(context["http"]["sourceIp"]),
            base_url=env.custom_url or seen_at,
            locale=Locale.accepted(headers.get("accept-language")),
            cookies={name: value for name, _, value in pairs},
        )

    @property
    def same_origin(self) -> bool:
        """Whether a browser says that our own page sent this. No other page can say so."""
        if site := self.headers.get("sec-fetch-site"):
            return site == "same-origin"
        return self.headers.get("origin") == self.base_url

    @property
    def bearer(self) -> str:
        scheme, _, token = self.headers.get("authorization", "").strip().partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @property
    def player(self) -> str:
        """Whom the token claims to be: good for naming keys to read along with it, and no more."""
        return self.bearer.partition(".")[0]

    @property
    def fingerprint(self) -> str:
        return chance.digest(f"{self.route} {self.path}?{self.query} {self.body.hex()}")[:32]

    def require_size(self, most: int) -> None:
        if len(self.body) > most:
            raise Problem("too_large", facts={"most": most})

    def read_json(self) -> str:
        """Check the body and put it in one spelling, so that equal requests look equal."""
        try:
            parsed = json.loads(self.body.decode("utf-8-sig").strip() or "{}")
        except RecursionError:
            raise invalid("body", "nested", most=MOST_NESTING) from None
        except ValueError:
            raise invalid("body", "json") from None
        if not isinstance(parsed, dict):
            raise invalid("body", "json")
        _require_shallow(parsed)
        text = json.dumps(parsed, sort_keys=True)
        self.body = text.encode()
        return text


def _without_port(source: str) -> str:
    """Behind a proxy it has been seen as `1.2.3.4:5678` and `[::1]:5678`."""
    if source.startswith("["):
        return source[1:].partition("]")[0]
    return source.partition(":")[0] if source.count(":") == 1 else source


def _require_shallow(parsed: Any) -> None:
    level = [parsed]
    for _ in range(MOST_NESTING):
        values = (v for node in level for v in (node.values() if isinstance(node, dict) else node))
        level = [value for value in values if isinstance(value, dict | list)]
    if level:
        raise invalid("body", "nested", most=MOST_NESTING)


CURRENT: ContextVar[Request] = ContextVar("request")


def current() -> Request:
    return CURRENT.get()
