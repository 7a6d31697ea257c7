"""The door of the console. Every request but those that sign in needs a moderator's session."""

from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from aws_lambda_powertools.event_handler.middlewares import NextMiddleware
from aws_lambda_powertools.utilities.typing import LambdaContext

from dealt_console import actions, pages, replies, sessions, sign_in
from dealt_console.forms import within_console
from dealt_console.replies import Reply
from dealt_core.admin import log
from dealt_core.admin.answers import Refusal
from dealt_core.http.request import CURRENT, Request, current
from dealt_core.platform import logs
from dealt_core.platform.problems import as_problem
from dealt_core.texts import Locale

ROUTES = ("GET /operator", "GET /operator/{proxy+}", "POST /operator/{proxy+}")

MOST_BYTES = 64 * 1024


def _guard(resolver: APIGatewayHttpResolver, route: NextMiddleware) -> Reply:
    request = current()
    request.require_size(MOST_BYTES)
    changing = request.route.startswith("POST ")
    if changing and not request.same_origin:
        return replies.trouble("Only the console's own pages can do that.", HTTPStatus.FORBIDDEN)
    if request.path in sign_in.PATHS:
        return route(resolver)
    if moderator := sessions.moderator():
        request.signed_in = True
        with log.signed(moderator):
            return route(resolver)
    if changing:
        return replies.trouble("You are not signed in, so nothing was done.", HTTPStatus.FORBIDDEN)
    return replies.redirect(f"{sign_in.ASK}?{urlencode({'then': within_console(request.path)})}")


def _explain(error: Exception) -> Reply:
    if isinstance(error, Refusal):
        reading = current().route.startswith("GET ")
        return replies.trouble(str(error), HTTPStatus(404 if reading else 422))
    problem = as_problem(error)
    return replies.trouble(problem.detail(Locale.EN), HTTPStatus(problem.status))


resolver = APIGatewayHttpResolver()
resolver.use([_guard])
resolver.exception_handler(Exception)(_explain)
resolver.not_found(lambda _: _explain(Refusal("The console has no such page.")))
for _routes in (sign_in, pages, actions):
    resolver.include_router(_routes.router)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    request = Request.of(event)
    CURRENT.set(request)
    logs.correlate(request.id)
    answer = resolver.resolve(event, context)
    answer["cookies"] = request.set_cookies
    logs.logger.info("answered", route=request.route, status=answer["statusCode"])
    return answer
