"""Each change that the runner makes to a library. A failure here means that the library moved."""

import marshal
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context

import pytest
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from ministack.services import dynamodb as ministack

from dealt_core.platform import logs
from dealt_infra.runner import process
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.patching import patch
from tests.support.raw_aws import TABLE, call, key, put, stand_in


def update(stack):
    put(stack, "a", n=1)
    change = {"UpdateExpression": "ADD n :one", "ConditionExpression": "n = :one"}
    values = {"ExpressionAttributeValues": {":one": {"N": "1"}}}
    call(stack, "dynamodb", "update_item", TableName=TABLE, Key=key("a"), **change, **values)


def test_a_patch_of_something_that_is_gone_names_it():
    with pytest.raises(RunnerError, match=r"ministack.* has no _renamed to patch"):
        patch(ministack, "_renamed", None)


@pytest.mark.parametrize(
    "parser",
    ["_condition_syntax_error", "_tokenize", "_ddb_canonicalize_number", "_number_size_bytes"],
)
def test_ministack_parses_expressions_through_our_cache(stack, parser):
    cache = getattr(ministack, parser)
    cache.cache_clear()
    update(stack)
    assert cache.cache_info().currsize, f"ministack no longer calls {parser}: see engine.py"


def test_ministack_copies_items_our_quick_way(stack, monkeypatch):
    copied = []
    monkeypatch.setattr(
        marshal, "loads", lambda b, loads=marshal.loads: copied.append(b) or loads(b)
    )
    update(stack)
    assert any(b"pk" in data for data in copied), "ministack no longer uses copy.deepcopy"


def test_ministack_tells_us_of_each_change(stack):
    update(stack)
    saved = [item["n"] for item in stack.items()]
    assert saved == [{"N": "2"}], "ministack no longer calls _emit_stream_event: see engine.py"


def test_ministack_leaves_a_transactions_size_to_us(stack):
    writes = [
        {"Put": {"TableName": TABLE, "Item": key(str(n)) | {"x": {"S": "\x01" * 100_000}}}}
        for n in range(8)
    ]
    call(stack, "dynamodb", "transact_write_items", TransactItems=writes)
    assert len(stack.items()) == 8, "ministack no longer reads _DDB_TXN_MAX_BYTES: see engine.py"


def test_every_way_of_reading_the_environment_follows_the_actor():
    with process.acting(process.Actor({"ONLY": "this"})):
        seen = [
            os.environ.copy(),
            dict(os.environ.items()),
            os.getenv("ONLY"),
            "PATH" in os.environ,
        ]
    assert seen == [{"ONLY": "this"}, {"ONLY": "this"}, "this", False], "see process.py"


def test_powertools_keeps_nothing_of_one_invocation_for_another(stack):
    app = APIGatewayHttpResolver()

    @app.get("/v1/me")
    def look():
        app.append_context(mine=True)
        return Context().run(lambda: [app.current_event, app.lambda_context, app.context])

    stack.lambdas.stand_ins["PlayersFunction"] = app.resolve
    moved = "Powertools keeps its resolver's state elsewhere: see runner/powertools.py"
    assert stack.request("GET", "/v1/me").json == [None, None, {}], moved


def test_powertools_wraps_a_route_in_its_middleware_once(stack):
    app, together, passes = APIGatewayHttpResolver(), threading.Barrier(2, timeout=30), []

    class Middleware(list):
        def __add__(self, more):  # Powertools adds a route's own to these as it builds
            with suppress(threading.BrokenBarrierError):
                together.wait(0.2)
            return list(self) + more

    app.get("/v1/me")(dict)
    app._router_middlewares = Middleware([lambda app, inner: passes.append(1) or inner(app)])
    stack.lambdas.stand_ins["PlayersFunction"] = app.resolve
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: stack.request("GET", "/v1/me"), range(2)))
    assert together.broken, "two requests built one route's middleware: see runner/powertools.py"
    assert len(passes) == 2


def test_powertools_prints_its_metrics_to_the_runner(stack):
    stand_in(stack, "CardsFunction", lambda _: logs.count("Things"))
    stack.invoke("CardsFunction", {})
    assert stack.metrics, "Powertools prints metrics elsewhere: see runner/powertools.py"
