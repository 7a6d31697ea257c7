"""The OpenAPI document: each function's own, as Powertools writes it, merged and completed."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from http import HTTPStatus
from importlib import import_module
from importlib.metadata import version

from dealt_core.http.api import Api
from dealt_core.http.commands import LONGEST_KEY
from tools.contract import enums, errors
from tools.contract.schemas import Catalogue, ContractError, tidied
from tools.contract.subject import JSON, Json
from tools.contract.subjects import ALL, overview

FUNCTIONS = ("players", "decks", "tables", "cards", "matches")

_POWERTOOLS_OWN = {"HTTPValidationError", "ValidationError", "ResponseValidationError"}

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": overview.IDEMPOTENCY_KEY,
    "schema": {"type": "string", "maxLength": LONGEST_KEY},
}


def apps() -> list[Api]:
    return [import_module(f"dealt_{name}.handler").app for name in FUNCTIONS]


@cache
def draft(app: Api) -> Json:
    app.include()
    return dict(json.loads(app.get_openapi_json_schema(openapi_version="3.1.0")))


def openapi(examples: Json, functions: Sequence[Api] | None = None) -> Json:
    """`examples` has what was sent and answered on each route, as `tour` records it."""
    catalogue = Catalogue()
    catalogue.add(errors.SCHEMAS)
    operations: dict[str, Json] = {}
    for app in functions or apps():
        own = draft(app)
        schemas = own["components"]["schemas"]
        catalogue.add({name: s for name, s in schemas.items() if name not in _POWERTOOLS_OWN})
        for route, drafted in routes(own):
            operation = _operation(route, drafted, public=route in app.public)
            _mark_optional_body(operation, schemas)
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
    requests = [operation.get("requestBody") for operation in operations.values()]
    codes = sorted({code for answer in answers for code in answer.get("x-codes", ())})
    return {
        "openapi": "3.1.0",
        "info": {"title": "Dealt", "version": version("dealt"), "description": overview.HTTP_API},
        "servers": [{"url": "/", "description": "Wherever this document is served."}],
        "tags": [{"name": name, "description": about} for name, about in ALL.tags.items()],
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": overview.TOKEN}
            },
            "parameters": {"IdempotencyKey": _IDEMPOTENCY_KEY},
            "schemas": enums.opened(catalogue.described(), requests),
            "examples": {code: {"value": errors.sample(code)} for code in codes},
        },
    }


def routes(document: Json) -> Iterator[tuple[str, Json]]:
    """Each operation, with its route as the template names it."""
    for path, methods in document["paths"].items():
        yield from ((f"{method.upper()} {path}", found) for method, found in methods.items())


def _operation(route: str, drafted: Json, *, public: bool) -> Json:
    if "x-errors" not in drafted or drafted["tags"][0] not in ALL.tags:
        raise ContractError(f"{route} needs described(...), with a subject's tag.")
    operation = {key: drafted[key] for key in ("operationId", "summary", "tags")}
    if more := ALL.operations.get(drafted["operationId"]):
        operation["description"] = more
    parameters = [_parameter(parameter) for parameter in drafted.get("parameters", ())]
    codes = [*drafted["x-errors"], *errors.ANYWHERE, *(["not_found"] if "{" in route else [])]
    if public:
        operation["security"] = []
    else:
        codes += [
            "unauthorized",
            "rate_limited",
            *([] if route in ALL.even_if_banned else ["banned"]),
        ]
    changes = not public and not route.startswith("GET ") and route not in ALL.without_a_key
    if changes or route in ALL.signing_in:
        parameters.append({"$ref": "#/components/parameters/IdempotencyKey"})
        codes.append("idempotency_key_reused")
    if parameters:
        operation["parameters"] = parameters
    if body := ALL.bodies.get(route) or _body(drafted):
        operation["requestBody"] = body
    answers = {**errors.responses(codes), **(ALL.answers.get(route) or _answers(route, drafted))}
    operation["responses"] = dict(sorted(answers.items()))
    return dict(json.loads(json.dumps(operation)))  # a copy, since routes share some parts


def _parameter(drafted: Json) -> Json:
    name = drafted["name"]
    return {
        "name": name,
        "in": drafted["in"],
        "required": drafted["required"],
        "description": drafted.get("description") or ALL.path_parameters[name],
        "schema": _without_null(tidied(drafted["schema"])),
    }


def _without_null(schema: Json) -> Json:
    """A query has no null: the parameter is left out."""
    kind = schema.get("anyOf", [schema])[0].get("type")
    return {"type": kind if kind in ("integer", "boolean") else "string"}


def _body(drafted: Json) -> Json | None:
    if "requestBody" not in drafted:
        return None
    return {"required": True, "content": _tidy_content(drafted["requestBody"])}


def _mark_optional_body(operation: Json, schemas: Json) -> None:
    """No body is read as `{}`, which will do if every field has a value by default."""
    body = operation.get("requestBody", {})
    name = body.get("content", {}).get(JSON, {}).get("schema", {}).get("$ref", "")
    fields = schemas.get(name.rpartition("/")[2], {}).get("properties", {}).values()
    if fields and all(field.get("default") is not None for field in fields):
        body["required"] = False


def _answers(route: str, drafted: Json) -> dict[str, Json]:
    (status,) = (status for status in drafted["responses"] if status.startswith("2"))
    answer: Json = {"description": HTTPStatus(int(status)).phrase}
    if int(status) != HTTPStatus.NO_CONTENT:
        answer["content"] = _tidy_content(drafted["responses"][status])
        if "$ref" not in answer["content"][JSON]["schema"]:
            raise ContractError(
                f"{route} must answer with one model, or be in its subject's `answers`."
            )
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
