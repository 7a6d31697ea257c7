"""The committed documents agree with the code, the template, and what the stack really sends."""

import json
import re
from dataclasses import dataclass

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator
from pydantic import create_model

from dealt_core.http.api import Api
from dealt_core.http.contract import described
from dealt_core.platform.problems import error_codes, status_of
from dealt_docs.handler import ASYNCAPI, OPENAPI
from dealt_infra.runner.stack import Stack
from dealt_infra.runner.template import blueprint, source
from tests.support.player import Player
from tools.contract import openapi
from tools.contract.documents import documents
from tools.contract.examples import EXAMPLES, renewed, stale, validator
from tools.contract.schemas import ContractError
from tools.contract.template_routes import with_routes
from tools.contract.tour import tour

HTTP, SOCKET = (json.loads(path.read_bytes()) for path in (OPENAPI, ASYNCAPI))
OPERATIONS = dict(openapi.routes(HTTP))
MESSAGES = SOCKET["components"]["messages"]


def conform(value, schema, document):
    validator(schema, document).validate(value)


@pytest.fixture(scope="module")
def toured():
    with Stack(seed=7) as stack:
        recording = tour(stack)
        assert stack.troubles == []
        return recording


def test_the_documents_are_what_the_code_generates():
    for path, document in documents(json.loads(EXAMPLES.read_bytes())).items():
        same = json.loads(path.read_bytes()) == document
        assert same, f"{path.name} has drifted: run `make contract`"


def test_the_templates_routes_are_what_the_code_generates():
    template = source.find().read_text(encoding="utf-8")
    assert with_routes(template) == template, "run `make contract`"


def test_a_route_that_the_template_lacks_is_added_and_the_others_keep_their_names():
    template = source.find().read_text(encoding="utf-8")
    lacking = re.sub(r".*(SignUp: .*|RouteKey: ping.*|- SocketPingRoute)\n", "", template)
    assert with_routes(lacking) == template
    renamed = template.replace("SignUp:", "Released:")
    assert with_routes(renamed) == renamed


def test_only_the_examples_that_no_longer_fit_are_renewed():
    kept, fresh = (json.loads(EXAMPLES.read_bytes()) for _ in range(2))
    del kept["routes"]["GET /v1/me"]["200"]["name"], kept["frames"]["pong"]
    kept["routes"]["PATCH /v1/me"]["200"]["name"] = "Kept"
    names = stale(kept, *documents(kept).values())
    assert names == {"GET /v1/me", "pong"}
    new = renewed(kept, fresh, names)
    assert stale(new, *documents(new).values()) == set()
    assert new["routes"]["PATCH /v1/me"]["200"]["name"] == "Kept"


def test_the_openapi_document_is_valid():
    OpenAPIV31SpecValidator(HTTP).validate()


def test_the_routes_are_the_templates_each_in_its_own_function():
    deployed = {
        route: function.handler.partition(".")[0]
        for route, function in blueprint.load(None, None).http_routes.items()
        if " /v1/" in route
    }
    coded = {
        route: f"dealt_{name}"
        for name, app in zip(openapi.FUNCTIONS, openapi.apps(), strict=True)
        for route, _ in openapi.routes(json.loads(app.get_openapi_json_schema()))
    }
    assert coded == deployed
    assert OPERATIONS.keys() == deployed.keys()


def test_the_clients_frames_are_the_templates_socket_routes():
    routes = blueprint.load(None, None).all("AWS::ApiGatewayV2::Route").values()
    actions = {route["RouteKey"] for route in routes if not route["RouteKey"].startswith("$")}
    listed = SOCKET["operations"]["fromClient"]["messages"]
    assert {message["$ref"].rpartition("/")[2] for message in listed} == actions


def test_every_error_code_is_documented_under_its_status():
    listed = {
        (code, int(status))
        for operation in OPERATIONS.values()
        for status, answer in operation["responses"].items()
        for code in answer.get("x-codes", ())
    }
    assert all(status == status_of(code) for code, status in listed)
    assert {code for code, _ in listed} | MESSAGES["error"]["x-codes"].keys() == set(error_codes())


@pytest.mark.parametrize("route", OPERATIONS)
def test_each_json_body_has_an_example_that_fits_its_schema(route):
    operation = OPERATIONS[route]
    for part in (operation.get("requestBody", {}), *operation["responses"].values()):
        for kind, content in part.get("content", {}).items():
            if kind == "application/json":
                conform(content["example"], content["schema"], HTTP)
    assert any(status.startswith("2") for status in operation["responses"])


def test_the_examples_of_errors_and_frames_fit_their_schemas():
    for example in HTTP["components"]["examples"].values():
        conform(example["value"], {"$ref": "#/components/schemas/Problem"}, HTTP)
    for message in MESSAGES.values():
        (example,) = message["examples"]
        conform(example["payload"], message["payload"], SOCKET)


def test_every_route_really_answers_as_documented(toured):
    assert {made.route for made in toured.exchanges} == OPERATIONS.keys()
    for made in toured.exchanges:
        content = OPERATIONS[made.route]["responses"][str(made.status)].get("content", {})
        assert list(content) == ([made.content_type] if made.content_type else []), made.route
        if made.answer is not None:
            conform(made.answer, content[made.content_type]["schema"], HTTP)


def test_every_real_frame_is_as_documented(toured):
    names = [frame.get("action") or frame["type"] for frame in toured.frames]
    assert set(names) == MESSAGES.keys()
    for name, frame in zip(names, toured.frames, strict=True):
        conform(frame, MESSAGES[name]["payload"], SOCKET)


def test_a_bots_view_and_the_answers_to_bad_frames_are_as_documented(stack):
    ana = Player(stack)
    match, socket = ana.ok("POST", "/v1/matches", {"opponent": "bot"})["id"], ana.connect()
    for frame in ({"action": "sync", "match": match}, "{", {"action": "sync", "match": "no"}):
        answer, *probes = socket.send(frame)
        assert [probe["type"] for probe in probes] == ["probe"] * (answer["type"] == "match")
        for each in (answer, *probes):
            conform(each, MESSAGES[each["type"]]["payload"], SOCKET)


def test_a_token_is_asked_for_exactly_where_the_document_says(stack):
    for route, operation in OPERATIONS.items():
        method, path = route.split()
        reply = stack.request(method, path.replace("{", "").replace("}", ""))
        assert (reply.status == 401) == ("security" not in operation), route


def app_answering(model, name):
    def route():
        raise NotImplementedError

    route.__annotations__["return"] = model
    app = Api()
    app.get(f"/v1/{name}", **described(name, "A route", tag="Dealt"))(route)
    return app


def test_two_models_of_one_name_fail_the_generation():
    one, other = create_model("Hand", size=int), create_model("Hand", owner=str)
    with pytest.raises(ContractError, match="Two different models are named Hand"):
        openapi.openapi({}, [app_answering(one, "one"), app_answering(other, "other")])

    @dataclass
    class Both:
        mine: one
        yours: other

    with pytest.raises(ContractError, match="share a name"):
        openapi.openapi({}, [app_answering(Both, "both")])


def test_two_routes_of_one_name_fail_the_generation():
    with pytest.raises(ContractError, match="list_decks"):
        openapi.openapi({}, [*openapi.apps(), app_answering(create_model("Hand"), "list_decks")])
