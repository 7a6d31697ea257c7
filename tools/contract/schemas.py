"""The named schemas of a document, gathered from several sources and tidied for generators."""

import re
from collections.abc import Mapping

from pydantic import TypeAdapter

from tools.contract.subject import PREFIX, Json, ref
from tools.contract.subjects import ALL


class ContractError(Exception):
    """The code cannot be described as it stands."""


def public_name(name: str) -> str:
    if page := re.fullmatch(r"Page_(\w+)_", name):
        name = re.sub("(Line|View)$", "", page[1]) + "Page"
    name = ALL.renamed.get(name, name)
    if not re.fullmatch("[A-Z][A-Za-z]+", name):
        # pydantic puts the module in front of each when two models share a name.
        raise ContractError(f"{name} is no name for a client's type. Do two models share a name?")
    return name


def tidied(schema: Json) -> Json:
    """Without pydantic's titles, of which generators would make a type for each field."""
    tidy = {key: value for key, value in schema.items() if key != "title"}
    if tidy.get("default", ...) is None:
        del tidy["default"]
    if "$ref" in tidy:
        tidy["$ref"] = PREFIX + public_name(tidy["$ref"].rpartition("/")[2])
    if "properties" in tidy:
        tidy["properties"] = {name: tidied(part) for name, part in tidy["properties"].items()}
    if "items" in tidy:
        tidy["items"] = tidied(tidy["items"])
    if parts := [tidied(part) for part in tidy.pop("prefixItems", ())]:
        assert all(part == parts[0] for part in parts), "generators know no mixed tuples"
        tidy["items"] = parts[0]
    if "anyOf" in tidy:
        tidy["anyOf"] = [tidied(part) for part in tidy["anyOf"]]
        if described := tidy["anyOf"][0].pop("description", None):
            tidy.setdefault("description", described)
    return tidy


class Catalogue:
    def __init__(self) -> None:
        self._schemas: dict[str, Json] = {}

    def add(self, schemas: Mapping[str, Json]) -> None:
        for given, schema in schemas.items():
            name, tidy = public_name(given), tidied(schema)
            if self._schemas.setdefault(name, tidy) != tidy:
                raise ContractError(f"Two different models are named {name}. Rename one.")

    def add_type(self, model: type) -> Json:
        """Returns a reference to it."""
        schema = TypeAdapter(model).json_schema()
        self.add({**schema.pop("$defs", {}), model.__name__: schema})
        return ref(public_name(model.__name__))

    def described(self) -> dict[str, Json]:
        return {name: _described(name, self._schemas[name]) for name in sorted(self._schemas)}


def _described(name: str, schema: Json) -> Json:
    words = dict(ALL.schemas.get(name, {}))
    if about := words.pop("", None):
        schema = {**schema, "description": about}
    if unknown := words.keys() - schema.get("properties", {}).keys():
        raise ContractError(f"The glossary explains fields that {name} lacks: {sorted(unknown)}")
    for field, meaning in words.items():
        explained = {**schema["properties"][field], "description": meaning}
        schema = {**schema, "properties": {**schema["properties"], field: explained}}
    return schema
