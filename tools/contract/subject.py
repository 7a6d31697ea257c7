"""What the documents say of one subject, beyond what its routes and models say of themselves."""

from dataclasses import dataclass, field, fields
from typing import Any

Json = dict[str, Any]

JSON = "application/json"
PREFIX = "#/components/schemas/"

PAGE = {
    "description": "A page for people.",
    "content": {"text/html": {"schema": {"type": "string"}}},
}
FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}

# Fields that both games' views have.
INVITE = "For the one who invites. Null for anybody else, and once nobody can join."
NOW = "The server's clock. Measure deadlines against this, not against the phone's."
VERSION = "It only grows. Of two views, keep the higher."


def ref(name: str) -> Json:
    return {"$ref": PREFIX + name}


def answer(description: str, schema: str) -> Json:
    return {"description": description, "content": {JSON: {"schema": ref(schema)}}}


@dataclass(frozen=True)
class Subject:
    """Routes are named as in the template, such as "POST /v1/players"."""

    tags: dict[str, str] = field(default_factory=dict)
    path_parameters: dict[str, str] = field(default_factory=dict)
    # More on a route than its summary says, by operation id.
    operations: dict[str, str] = field(default_factory=dict)
    # What each field means. The key "" replaces the model's docstring.
    schemas: dict[str, dict[str, str]] = field(default_factory=dict)
    # Models whose names are clear in their own module, but not among those of both games.
    renamed: dict[str, str] = field(default_factory=dict)
    # What a signature cannot say: answers of several kinds, and bodies that are not JSON.
    answers: dict[str, dict[str, Json]] = field(default_factory=dict)
    bodies: dict[str, Json] = field(default_factory=dict)
    # Routes that take no Idempotency-Key.
    without_a_key: set[str] = field(default_factory=set)
    # Routes that need no token and give one.
    signing_in: set[str] = field(default_factory=set)
    # Routes that a banned player may still call.
    even_if_banned: set[str] = field(default_factory=set)
    # What fills the blanks in the example of each error code.
    sample_facts: dict[str, dict[str, str | int]] = field(default_factory=dict)

    def __or__(self, other: "Subject") -> "Subject":
        names = (part.name for part in fields(self))
        return Subject(**{name: getattr(self, name) | getattr(other, name) for name in names})
