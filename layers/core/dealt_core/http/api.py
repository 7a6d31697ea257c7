"""The resolver that every HTTP function is built on."""

import json
import threading
from collections.abc import Collection, Sequence
from functools import partial
from http import HTTPStatus
from importlib import import_module
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from aws_lambda_powertools.event_handler.middlewares import NextMiddleware
from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_core.http.auth import authenticate
from dealt_core.http.errors import as_problem, problem_response
from dealt_core.http.request import CURRENT, MOST_BYTES, MOST_DECK_BYTES, Request, current
from dealt_core.platform import logs
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import RetryableError, retry_on_conflict
from dealt_core.players import budgets

_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class Api(APIGatewayHttpResolver):
    """A route that loses a race runs again from its start, so it must read all that it needs.

    `modules` each have a `router`. They are imported in turn, and only until one has the route
    that was asked for, so list first those that a player waits for on a cold start.

    The other arguments name routes as the template does, such as "POST /v1/players": those that
    need no token, those whose body is not JSON, and those whose body may be a whole deck.
    """

    def __init__(
        self,
        modules: Sequence[str] = (),
        *,
        public: Collection[str] = (),
        raw: Collection[str] = (),
        large: Collection[str] = (),
    ) -> None:
        compact = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
        super().__init__(enable_validation=True, serializer=compact)
        self.public, self.raw, self.large = public, raw, large
        self._unread, self._known = list(modules), set[str]()
        self._including = threading.Lock()
        self.use([_retrying])
        self.exception_handler(Exception)(self._explain)
        self.not_found(lambda _: self._explain(Problem("not_found")))

    def handle(self, event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
        request = Request.of(event)
        CURRENT.set(request)
        logs.correlate(request.id)
        self.include(until=request.route)
        try:
            answer = self.resolve(self._checked(event, request), context)
            if request.signed_in and request.route.startswith("GET "):
                budgets.charge_for_sending(request.player, answer["body"] or "")
        except (Problem, RetryableError) as problem:
            refusal = self._explain(problem)
            answer = {
                "statusCode": refusal.status_code,
                "headers": refusal.headers,
                "body": refusal.body,
            }
        answer["headers"] = {**_HEADERS, "X-Request-Id": request.id, **answer["headers"]}
        if answer["statusCode"] == HTTPStatus.NO_CONTENT:
            answer["body"] = ""
            answer["headers"].pop("Content-Type", None)
        if request.set_cookies:
            answer["cookies"] = request.set_cookies
        logs.logger.info("answered", route=request.route, status=answer["statusCode"])
        return answer

    def include(self, *, until: str | None = None) -> None:
        """Import modules until this route is known, or all of them."""
        with self._including:
            while self._unread and until not in self._known:
                self.include_router(import_module(self._unread[0]).router)
                del self._unread[0]
                routes = (*self._static_routes, *self._dynamic_routes)
                self._known = {f"{route.method} {route.openapi_path}" for route in routes}

    def _checked(self, event: dict[str, Any], request: Request) -> dict[str, Any]:
        request.require_size(MOST_DECK_BYTES if request.route in self.large else MOST_BYTES)
        if request.route in self.raw:
            return event
        # JSON whatever the header says: `curl -d` calls it a form.
        headers = {**request.headers, "content-type": "application/json"}
        return {**event, "headers": headers, "body": request.read_json(), "isBase64Encoded": False}

    def _explain(self, error: Exception) -> Response[str]:
        request, problem = current(), as_problem(error)
        malformed = problem.code in ("invalid", "too_large")
        if malformed and not request.signed_in and request.route not in self.public:
            # Who you are is told first, and the rest in your own language.
            try:
                authenticate()
            except Exception as first:
                problem = as_problem(first)
        logs.logger.info("refused", route=request.route, code=problem.code)
        return problem_response(problem, request.locale)


def _retrying(app: APIGatewayHttpResolver, route: NextMiddleware) -> Response[Any]:
    request = current()

    def attempt() -> Response[Any]:
        request.attempts += 1
        request.set_cookies.clear()
        return route(app)

    return retry_on_conflict(attempt)
