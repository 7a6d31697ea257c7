"""The OpenAPI document: each function's own, as Powertools writes it, merged and completed."""

import json
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from importlib import import_module
from importlib.metadata import version

from dealt_core.http.api import Api
from dealt_core.http.auth import LONGEST_KEY
from dealt_infra.contract import errors, glossary
from dealt_infra.contract.schemas import Catalogue, ContractError, Json, ref, tidied

FUNCTIONS = ("players", "decks", "tables", "cards", "matches")
JSON = "application/json"

_POWERTOOLS_OWN = {"HTTPValidationError", "ValidationError", "ResponseValidationError"}
_WITHOUT_A_KEY = {"POST /v1/tickets", "DELETE /v1/me"}
_EVEN_IF_BANNED = {"GET /v1/me/export", "DELETE /v1/me", "POST /v1/sign-out"}

_PAGE = {
    "description": "A page for people.",
    "content": {"text/html": {"schema": {"type": "string"}}},
}
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
# What a route's signature cannot say: answers of several kinds, and bodies that are not JSON.
_ANSWERS: dict[str, dict[str, Json]] = {
    "POST /v1/tables/join": {
        "200": {"description": "You are seated.", "content": {JSON: {"schema": ref("TableView")}}},
        "202": {"description": "You have knocked.", "content": {JSON: {"schema": ref("Knocked")}}},
    },
    "GET /v1/unsubscribe/{token}": {"200": _PAGE, "404": _PAGE},
    "POST /v1/unsubscribe/{token}": {"200": _PAGE, "404": _PAGE},
}
_BODIES: dict[str, Json] = {"POST /v1/decks/import": {"required": True, "content": _FILE}}

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": glossary.IDEMPOTENCY_KEY,
    "schema": {"type": "string", "maxLength": LONGEST_KEY},
}


def apps() -> list[Api]:
    return [import_module(f"dealt_{name}.handler").app for name in FUNCTIONS]


def openapi(examples: Json, functions: Sequence[Api] | None = None) -> Json:
    """`examples` has what was sent and answered on each route, as `tour` records it."""
    catalogue = Catalogue()
    catalogue.add(errors.SCHEMAS)
    operations: dict[str, Json] = {}
    for app in functions or apps():
        own = json.loads(app.get_openapi_json_schema(openapi_version="3.1.0"))
        schemas = own["components"]["schemas"]
        catalogue.add({name: s for name, s in schemas.items() if name not in _POWERTOOLS_OWN})
        for route, drafted in routes(own):
            operation = _operation(route, drafted, public=route in app.public)
            _illustrate(operation, examples.get(route, {}))
            operations[route] = operation
    names = [operation["operationId"] for operation in operations.values()]
    if twice := {name for name in names if names.count(name) > 1}:
        raise ContractError(f"Two routes have one name: {sorted(twice)}")

    paths: dict[str, Json] = {}
    # In the order of the tour, which is that of a game.
    for route in dict.fromkeys([*(r for r in examples if r in operations), *operations]):
        method, path = route.split()
        paths.setdefault(path, {})[method.lower()] = operations[route]
    answers = (a for operation in operations.values() for a in operation["responses"].values())
    codes = sorted({code for answer in answers for code in answer.get("x-codes", ())})
    return {
        "openapi": "3.1.0",
        "info": {"title": "Dealt", "version": version("dealt"), "description": glossary.HTTP_API},
        "servers": [{"url": "/", "description": "Wherever this document is served."}],
        "tags": [{"name": name, "description": about} for name, about in glossary.TAGS.items()],
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": glossary.TOKEN}
            },
            "parameters": {"IdempotencyKey": _IDEMPOTENCY_KEY},
            "schemas": catalogue.described(),
            "examples": {code: {"value": errors.sample(code)} for code in codes},
        },
    }


def routes(document: Json) -> Iterator[tuple[str, Json]]:
    """Each operation, with its route as the template names it."""
    for path, methods in document["paths"].items():
        yield from ((f"{method.upper()} {path}", found) for method, found in methods.items())


def _operation(route: str, drafted: Json, *, public: bool) -> Json:
    if "x-errors" not in drafted or drafted["tags"][0] not in glossary.TAGS:
        raise ContractError(f"{route} needs described(...), with one of the glossary's tags.")
    operation = {key: drafted[key] for key in ("operationId", "summary", "tags")}
    if more := glossary.OPERATIONS.get(drafted["operationId"]):
        operation["description"] = more
    parameters = [_parameter(parameter) for parameter in drafted.get("parameters", ())]
    codes = [*drafted["x-errors"], *errors.ANYWHERE, *(["not_found"] if "{" in route else [])]
    if public:
        operation["security"] = []
    else:
        codes += ["unauthorized", *([] if route in _EVEN_IF_BANNED else ["banned"])]
        if not route.startswith("GET ") and route not in _WITHOUT_A_KEY:
            parameters.append({"$ref": "#/components/parameters/IdempotencyKey"})
            codes.append("idempotency_key_reused")
    if parameters:
        operation["parameters"] = parameters
    if body := _BODIES.get(route) or _body(drafted):
        operation["requestBody"] = body
    answers = {**errors.responses(codes), **(_ANSWERS.get(route) or _answers(route, drafted))}
    operation["responses"] = dict(sorted(answers.items()))
    return dict(json.loads(json.dumps(operation)))  # a copy, since routes share some parts


def _parameter(drafted: Json) -> Json:
    name = drafted["name"]
    return {
        "name": name,
        "in": drafted["in"],
        "required": drafted["required"],
        "description": drafted.get("description") or glossary.PATH_PARAMETERS[name],
        "schema": {"type": "string"},  # a query has no null: the parameter is left out
    }


def _body(drafted: Json) -> Json | None:
    if "requestBody" not in drafted:
        return None
    return {"required": True, "content": _tidy_content(drafted["requestBody"])}


def _answers(route: str, drafted: Json) -> dict[str, Json]:
    (status,) = (status for status in drafted["responses"] if status.startswith("2"))
    answer: Json = {"description": HTTPStatus(int(status)).phrase}
    if int(status) != HTTPStatus.NO_CONTENT:
        answer["content"] = _tidy_content(drafted["responses"][status])
        if "$ref" not in answer["content"][JSON]["schema"]:
            raise ContractError(f"{route} must answer with one model, or be listed in _ANSWERS.")
    return {status: answer}


def _tidy_content(part: Json) -> Json:
    return {JSON: {"schema": tidied(part["content"][JSON]["schema"])}}


def _illustrate(operation: Json, seen: Json) -> None:
    for parameter in operation.get("parameters", ()):
        if example := seen.get("parameters", {}).get(parameter.get("name")):
            parameter["example"] = example
    parts = {"body": operation.get("requestBody", {}), **operation["responses"]}
    for name, part in parts.items():
        if seen.get(name) is not None:
            for content in part.get("content", {}).values():
                content["example"] = seen[name]
