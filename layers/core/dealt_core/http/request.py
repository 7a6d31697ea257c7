"""The request in hand, read from API Gateway's event (payload 2.0)."""

import base64
import json
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from dealt_core.platform import chance, settings
from dealt_core.platform.problems import Problem, invalid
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
    awaits_receipt: bool = False  # none was found, but a twin or an earlier attempt may write one
    attempts: int = 0

    @classmethod
    def of(cls, event: dict[str, Any]) -> "Request":
        context, headers = event["requestContext"], event.get("headers") or {}
        body = event.get("body") or ""
        # A function cannot refer to the API that routes to it, so its URL comes from the event.
        seen_at = f"{headers.get('x-forwarded-proto', 'https')}://{context['domainName']}"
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
            ip=context["http"]["sourceIp"],
            base_url=settings.optional("CUSTOM_URL") or seen_at,
            locale=Locale.accepted(headers.get("accept-language")),
        )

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


def _require_shallow(parsed: Any) -> None:
    level = [parsed]
    for _ in range(MOST_NESTING):
        values = (v for node in level for v in (node.values() if isinstance(node, dict) else node))
        level = [value for value in values if isinstance(value, dict | list)]
    if level:
        raise invalid("body", "nested", most=MOST_NESTING)


in_hand: ContextVar[Request] = ContextVar("request")


def current() -> Request:
    return in_hand.get()
