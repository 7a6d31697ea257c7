"""Enums that can grow are open, so that a generated client does not fail on a new value."""

from collections.abc import Callable
from typing import Any

from tools.contract.subject import PREFIX, Json

OPEN = "x-extensible-enum"

# A new value of any of these would be a new game, or a new version of the API.
_FIXED = {"Audience", "Intensity", "Move", "TableStatus", "Term"}


def opened(schemas: dict[str, Json], requests: Any) -> dict[str, Json]:
    """What `requests` refer to keeps its lists closed, since the server takes no other value."""
    asked = _reached(requests, schemas)
    growing = {name for name in asked - _FIXED if "enum" in schemas[name]}
    kept = {name: _inlined(schemas[name], {n: schemas[n] for n in growing}) for name in asked}
    return {
        name: kept[name] if name in asked - growing else part if name in _FIXED else _open(part)
        for name, part in schemas.items()
    }


def closed(part: Any) -> Any:
    """With today's values as the only ones, to check what the server sends."""
    return _mapped(part, lambda one: {**one, "enum": one[OPEN]} if OPEN in one else one)


def _open(part: Json) -> Any:
    def one(schema: Json) -> Json:
        return {OPEN if key == "enum" else key: value for key, value in schema.items()}

    return _mapped(part, one)


def _inlined(part: Json, enums: dict[str, Json]) -> Any:
    def one(schema: Json) -> Json:
        found = enums.get(str(schema.get("$ref")).removeprefix(PREFIX))
        rest = {key: value for key, value in schema.items() if key != "$ref"}
        return {**found, **rest} if found else schema

    return _mapped(part, one)


def _reached(part: Any, schemas: dict[str, Json]) -> set[str]:
    names: set[str] = set()

    def note(schema: Json) -> Json:
        name = str(schema.get("$ref")).removeprefix(PREFIX)
        if name in schemas and name not in names:
            names.add(name)
            _mapped(schemas[name], note)
        return schema

    _mapped(part, note)
    return names


def _mapped(part: Any, change: Callable[[Json], Json]) -> Any:
    if isinstance(part, dict):
        return change({key: _mapped(value, change) for key, value in part.items()})
    return [_mapped(value, change) for value in part] if isinstance(part, list) else part
