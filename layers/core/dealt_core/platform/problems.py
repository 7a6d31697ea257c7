"""The error map: each code's HTTP status, and its explanation in the player's language."""

from http import HTTPStatus

from dealt_core.platform.formats import NewerFormat
from dealt_core.platform.logs import logger
from dealt_core.platform.retries import RetryableError
from dealt_core.texts import Locale, Text, catalogue
from dealt_rules.illegal import IllegalMove

# Any other code is a broken rule: 409.
_STATUSES = {
    "unauthorized": 401,
    "not_host": 403,
    "not_your_card": 403,
    "removed": 403,
    "sent_away": 403,
    "too_many_knocks": 403,
    "adults_only": 403,
    "banned": 403,
    "sign_ups_paused": 403,
    "not_found": 404,
    "too_large": 413,
    "invalid": 422,
    "idempotency_key_reused": 422,
    "rate_limited": 429,
    "internal": 500,
    "busy": 503,
    "newer_format": 503,
}


def error_codes() -> list[str]:
    """Any subject of the catalogue can declare codes, under `[errors]`."""
    return list(catalogue.section("errors"))


def status_of(code: str) -> int:
    return _STATUSES.get(code, 409)


class Problem(Exception):
    """A refusal with a stable code.

    `facts` fill the blanks in its detail. `detail` replaces that with a text of its own,
    and `extra` adds members to the problem's JSON.
    """

    def __init__(
        self,
        code: str,
        *,
        field: str | None = None,
        retry_after: int | None = None,
        detail: Text | None = None,
        facts: dict[str, str | int] | None = None,
        extra: dict[str, str | int] | None = None,
    ) -> None:
        super().__init__(code)
        self.code = code
        self.field = field
        self.retry_after = retry_after
        self.extra = extra or {}
        self._detail = detail
        self._facts = facts or {}

    @classmethod
    def of(cls, move: IllegalMove) -> "Problem":
        if field := move.facts.get("field"):
            return invalid(str(field), "another_player")
        return cls(move.reason.value, facts=move.facts)

    @property
    def status(self) -> int:
        return status_of(self.code)

    def detail(self, locale: Locale) -> str:
        if self._detail:
            return locale.say(self._detail)
        key = catalogue.section("errors")[self.code]
        return locale.text(key, wait=wait(self.retry_after or 1), **self._facts)

    def body(self, locale: Locale) -> dict[str, str | int]:
        """As RFC 9457 has it."""
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": self.detail(locale),
            **self.extra,
            **({"field": self.field} if self.field else {}),
        }


def as_problem(error: Exception) -> Problem:
    """Whatever went wrong, as a player is told of it: over HTTP or on a socket."""
    match error:
        case Problem():
            return error
        case IllegalMove():
            return Problem.of(error)
        case RetryableError():
            logger.warning("gave up retrying", cause=str(error))
            return Problem("busy", retry_after=1)
        case NewerFormat():
            logger.error("refused an item", cause=str(error))
            return Problem("newer_format", retry_after=60)
    logger.error("request failed", exc_info=error)
    return Problem("internal")


def wait(seconds: int) -> Text:
    """Rounded up, in the unit that a person would use."""
    if seconds < 90:
        return Text("core.wait.seconds", amount=seconds)
    if seconds < 90 * 60:
        return Text("core.wait.minutes", amount=-(-seconds // 60))
    return Text("core.wait.hours", amount=-(-seconds // 3600))


def invalid(field: str, cause: str = "value", **facts: str | int) -> Problem:
    """422, naming the field and what is wrong with it."""
    detail = Text("core.field_fault", field=field, fault=fault(cause, **facts))
    return Problem("invalid", field=field, detail=detail)


def fault(cause: str, **facts: str | int) -> Text:
    """Any subject of the catalogue can declare causes, under `[causes]`."""
    return Text(catalogue.section("causes")[cause], **facts)
