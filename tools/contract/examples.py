"""The recorded examples. Each is kept while it fits, so a new shuffle changes no document."""

from collections.abc import Iterator
from pathlib import Path

from jsonschema import Draft202012Validator

from tools.contract import enums
from tools.contract.openapi import routes
from tools.contract.subject import JSON, Json

EXAMPLES = Path(__file__).with_name("examples.json")


def validator(schema: Json, document: Json) -> Draft202012Validator:
    """Stricter than a client should be: a field or a value that the document lacks fails too."""
    named = enums.closed(document["components"]["schemas"])
    closed = {name: {"additionalProperties": False, **part} for name, part in named.items()}
    return Draft202012Validator({**schema, "components": {"schemas": closed}})


def stale(kept: Json, http: Json, socket: Json) -> set[str]:
    """The routes and frames whose example is missing, does not fit, or is of something gone."""
    operations, messages = dict(routes(http)), socket["components"]["messages"]
    found: set[str] = kept["routes"].keys() ^ operations.keys()
    found |= kept["frames"].keys() ^ messages.keys()
    for route, operation in operations.items():
        for body in _json_bodies(operation):
            if not validator(body["schema"], http).is_valid(body.get("example")):
                found.add(route)
    for name, message in messages.items():
        if not validator(message["payload"], socket).is_valid(kept["frames"].get(name)):
            found.add(name)
    return found


def renewed(kept: Json, fresh: Json, names: set[str]) -> Json:
    """In the order of the fresh ones, of which only those named are taken."""
    return {
        part: {name: one if name in names else kept[part][name] for name, one in examples.items()}
        for part, examples in fresh.items()
    }


def _json_bodies(operation: Json) -> Iterator[Json]:
    for part in (operation.get("requestBody", {}), *operation["responses"].values()):
        if body := part.get("content", {}).get(JSON):
            yield body
