"""Turning any failure into an RFC 9457 problem."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.openapi.exceptions import RequestValidationError

from dealt_core.platform import problems
from dealt_core.platform.problems import Problem, invalid
from dealt_core.players.user_text import BadText
from dealt_core.texts import Locale

CONTENT_TYPE = "application/problem+json"

# pydantic's kinds of error, as the catalogue's causes, and the names that it gives their facts.
_CAUSES = {
    "missing": "missing",
    "enum": "choice",
    "literal_error": "choice",
    "string_type": "string",
    "string_unicode": "control",
    "bool_type": "boolean",
    "int_type": "integer",
    "list_type": "list",
    "model_type": "object",
    "model_attributes_type": "object",
    "too_short": "at_least",
    "string_too_short": "at_least",
    "greater_than_equal": "at_least",
    "too_long": "at_most",
    "string_too_long": "long",
    "less_than_equal": "at_most",
}
_FACTS = {"min_length": "least", "ge": "least", "max_length": "most", "le": "most"}


def as_problem(error: Exception) -> Problem:
    if isinstance(error, RequestValidationError):
        return _invalid_field(error.errors()[0])
    return problems.as_problem(error)


def problem_response(problem: Problem, locale: Locale) -> Response[str]:
    headers = {"Content-Language": locale.value}
    if problem.retry_after:
        headers["Retry-After"] = str(problem.retry_after)
    if problem.status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    return Response(problem.status, CONTENT_TYPE, json.dumps(problem.body(locale)), headers)


def _invalid_field(error: Mapping[str, Any]) -> Problem:
    field = ".".join(str(part) for part in error["loc"][1:]) or "body"
    context = error.get("ctx") or {}
    if isinstance(bad := context.get("error"), BadText):
        return invalid(field, bad.cause, **bad.facts)
    facts = {_FACTS.get(name, name): str(value) for name, value in context.items()}
    if "expected" in facts:
        facts["expected"] = facts["expected"].replace(" or ", ", ")
    return invalid(field, _CAUSES.get(error["type"], "value"), **facts)
