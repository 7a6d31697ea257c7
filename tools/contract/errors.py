"""Every error code, by route and by status."""

import json
from collections.abc import Iterable
from http import HTTPStatus
from itertools import groupby

from dealt_core.http.errors import CONTENT_TYPE, problem_response
from dealt_core.platform.problems import Problem, error_codes, invalid, status_of
from dealt_core.texts import Locale
from tools.contract.schemas import ContractError
from tools.contract.subject import Json, ref
from tools.contract.subjects import ALL

ANYWHERE = ("too_large", "invalid", "internal", "busy", "newer_format")

_WAIT = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}

SCHEMAS: dict[str, Json] = {
    "Problem": {
        "description": "An error, as RFC 9457 has it. Act on `code`, and show `detail`.",
        "type": "object",
        "properties": {
            "type": {"type": "string"},
            "title": {"type": "string"},
            "status": {"type": "integer"},
            "code": ref("ErrorCode"),
            "detail": {"type": "string", "description": "In the player's language."},
            "field": {"type": "string", "description": "With `invalid`: `name`, `cards.3.text`."},
            "reason": {"type": "string", "description": "With `banned`: why."},
            "until": {
                "type": "string",
                "format": "date-time",
                "description": "With `banned`: when the ban ends by itself, if it does.",
            },
            "appeal": {"type": "string", "description": "With `banned`: how to appeal."},
            "line": {"type": "integer", "description": "The line of an imported file."},
            "word": {"type": "string", "description": "What was wrong on that line."},
        },
        "required": ["type", "title", "status", "code", "detail"],
    },
    "ErrorCode": {"type": "string", "enum": sorted(error_codes())},
}


def sample(code: str) -> Json:
    """The body that the functions send for it."""
    problem = Problem(code, retry_after=60, facts=ALL.sample_facts.get(code))
    problem = invalid("name", "missing") if code == "invalid" else problem
    return dict(json.loads(problem_response(problem, Locale.EN).body or ""))


def responses(codes: Iterable[str]) -> dict[str, Json]:
    ordered = sorted(dict.fromkeys(codes), key=status_of)
    if unknown := [code for code in ordered if code not in error_codes()]:
        raise ContractError(f"A route names errors that do not exist: {unknown}")
    return {str(status): _response(status, list(g)) for status, g in groupby(ordered, status_of)}


def _response(status: int, codes: list[str]) -> Json:
    examples = {code: {"$ref": f"#/components/examples/{code}"} for code in codes}
    waits = status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
    return {
        "description": ", ".join(f"`{code}`" for code in codes),
        **({"headers": _WAIT} if waits else {}),
        "content": {CONTENT_TYPE: {"schema": ref("Problem"), "examples": examples}},
        "x-codes": codes,
    }
