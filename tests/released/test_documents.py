"""A client written against the released documents, which are kept here, goes on working."""

import json
from pathlib import Path

import pytest

from dealt_docs.handler import ASYNCAPI, OPENAPI
from tests.released.changelog import unannounced
from tests.released.documents import http_breaks, socket_breaks

CHECKS = {OPENAPI: http_breaks, ASYNCAPI: socket_breaks}
GONE = object()
TYPES, JOIN = "components schemas", "paths /v1/tables/join post"
TEXT_OR_NULL = {"anyOf": [{"type": "string"}, {"type": "null"}]}


def released(document):
    return json.loads(Path(__file__).with_name(document.name).read_bytes())


def breaks_after(document, place, value):
    changed = part = released(document)
    *way, last = place.split()
    for step in way:
        part = part[step]
    if value is GONE:
        del part[last]
    else:
        part[last] = value(part[last]) if callable(value) else value
    return "\n".join(CHECKS[document](released(document), changed))


@pytest.mark.parametrize("document", CHECKS, ids=lambda path: path.name)
def test_nothing_that_was_released_is_broken(document):
    found = CHECKS[document](released(document), json.loads(document.read_bytes()))
    assert unannounced(found) == []


@pytest.mark.parametrize(
    ("finding", "name"),
    [
        ("POST /v1/tables/join is gone", "POST /v1/tables/join"),
        ("GET /v1/me: 200.name is gone", "name"),
        ("GET /v1/me: 401 no longer has the code banned", "banned"),
        ("POST /v1/tables: body.term may no longer be month", "month"),
        ("dealt serve --port is gone", "--port"),
    ],
)
def test_a_break_is_accepted_only_if_the_upgrade_steps_name_it(finding, name):
    assert unannounced([finding], f"### Upgrading\n`{name}` went.\n### New\n") == []
    assert unannounced([finding], f"### Upgrading\n`other` went.\n### New\n`{name}`") == [finding]


@pytest.mark.parametrize(
    ("document", "place", "value", "told"),
    [
        (OPENAPI, JOIN, GONE, "POST /v1/tables/join is gone"),
        (OPENAPI, f"{JOIN} operationId", "sit", "operationId changed"),
        (OPENAPI, f"{JOIN} responses 202", GONE, "202 is gone"),
        (OPENAPI, f"{JOIN} responses 404 x-codes", [], "no longer has the code not_found"),
        (OPENAPI, f"{JOIN} parameters", [{"name": "x", "required": True}], "x is required"),
        (OPENAPI, "paths /v1/players post security", GONE, "needs a token"),
        (OPENAPI, "paths /v1/sign-out post requestBody", {"required": True}, "needs a body"),
        (OPENAPI, f"{TYPES} TableView properties hand", GONE, "200.hand is gone"),
        (OPENAPI, f"{TYPES} TableView required", [], "200.hand may be missing"),
        (OPENAPI, f"{TYPES} HandCard properties id", TEXT_OR_NULL, "hand[].id may now be null"),
        (OPENAPI, f"{TYPES} TableView properties version type", "string", "may now be string"),
        (OPENAPI, f"{TYPES} Term enum", ["night"], "body.term may no longer be month"),
        (OPENAPI, f"{TYPES} NewDeck required", lambda r: [*r, "x"], "body.x is required"),
        (OPENAPI, f"{TYPES} NewDeck properties cards maxItems", 9, "tighter maxItems"),
        (ASYNCAPI, "operations fromClient messages", lambda m: m[1:], "the frame sync is gone"),
        (ASYNCAPI, f"{TYPES} SyncFrame required", lambda r: [*r, "x"], "sync.x is required"),
        (ASYNCAPI, f"{TYPES} Heap properties size", GONE, "piles[].size is gone"),
        (ASYNCAPI, f"{TYPES} Notice properties table", TEXT_OR_NULL, "table may now be null"),
        (ASYNCAPI, "components messages error x-codes busy", GONE, "the code busy"),
    ],
)
def test_a_breaking_change_is_found(document, place, value, told):
    assert told in breaks_after(document, place, value)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (f"{TYPES} TableView properties more", {"type": "string"}),
        (f"{TYPES} NewDeck properties more", {"type": "string"}),
        (f"{TYPES} NewDeck required", []),
        (f"{TYPES} NewDeck properties cards maxItems", 10**6),
        (f"{TYPES} Term enum", lambda terms: [*terms, "year"]),
    ],
)
def test_an_addition_is_no_break(place, value):
    assert breaks_after(OPENAPI, place, value) == ""
