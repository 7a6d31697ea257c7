import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import pytest
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver

from dealt_core import chance, clock
from dealt_core.platform import aws, logs
from dealt_infra.runner.clocks import RunningClock
from dealt_infra.runner.errors import Killed
from dealt_infra.runner.services.lambdas import Invocation
from tests.support.faults import failing
from tests.support.player import Player
from tests.support.raw_aws import TABLE, key, stand_in


def test_a_function_sees_its_own_variables_and_none_of_the_users(stack, monkeypatch):
    monkeypatch.setenv("AWS_PROFILE", "production")
    stand_in(stack, "CardsFunction", lambda _: dict(os.environ))
    seen = stack.invoke("CardsFunction", {})
    assert seen["POWERTOOLS_SERVICE_NAME"] == "cards"
    assert seen["AWS_SHARED_CREDENTIALS_FILE"] == os.devnull
    assert not {"AWS_PROFILE", "PATH", "SCHEDULE_GROUP"} & seen.keys()
    assert "STORE_NAME" not in os.environ


def test_public_addresses_are_the_runners(stack):
    ticket = Player(stack).ok("POST", "/v1/tickets", headers={"Host": "laptop.test:81"})
    assert ticket["url"].startswith("ws://laptop.test:81/live?")
    stand_in(stack, "OutboxFunction", lambda _: os.environ["PUBLIC_URL"])
    assert stack.invoke("OutboxFunction", {}) == stack.url


def test_invocations_overlap_and_each_keeps_its_own_event(stack):
    app, together = APIGatewayHttpResolver(), threading.Barrier(4, timeout=30)

    @app.get("/v1/tables/<table>")
    def look(table):
        app.append_context(table=table)
        logs.correlate(table)
        together.wait()
        path, request_id = app.current_event.path, app.lambda_context.aws_request_id
        return {"seen": [path[-1], app.context["table"], logs.correlation_id()], "id": request_id}

    stack.lambdas.stand_ins["TablesFunction"] = app.resolve
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda t: stack.request("GET", f"/v1/tables/{t}").json, "abcd"))
    assert [answer["seen"] for answer in answers] == [[table] * 3 for table in "abcd"]
    assert len({answer["id"] for answer in answers}) == 4


def test_a_functions_client_sends_nothing_from_outside_its_invocation(stack):
    # The endpoint is a closed port on this machine, in case the guard fails.
    with stack.acting_as("CardsFunction"):
        client = aws.client("dynamodb", "http://127.0.0.1:1")
    with pytest.raises(RuntimeError, match="outside any invocation"):
        client.get_item(TableName=TABLE, Key=key("a"))


def test_logs_and_metrics_are_kept_and_not_printed(stack, capsys):
    stand_in(stack, "CardsFunction", lambda _: (logs.logger.info("hello"), logs.count("Things")))
    stack.invoke("CardsFunction", {})
    (line,), (metric,) = stack.logs, stack.metrics
    assert (line["message"], line["service"]) == ("hello", "cards")
    assert (metric["Things"], metric["service"]) == ([1], "cards")
    assert capsys.readouterr().out == ""


def test_a_logged_error_is_a_trouble(stack):
    stand_in(stack, "CardsFunction", lambda _: logs.logger.error("oh no"))
    stack.invoke("CardsFunction", {})
    assert "CardsFunction logged 'oh no'" in stack.troubles.pop()


def test_an_invocation_can_be_killed_after_its_write_has_landed(stack):
    with failing(stack, "TransactWriteItems", Killed("by the test"), landed=True):
        reply = stack.request("POST", "/v1/players", json={"name": "Ana"})
    assert (reply.status, reply.json) == (500, {"message": "Internal Server Error"})
    assert any(item["sk"]["S"] == "PROFILE" for item in stack.items())
    assert "killed" in stack.troubles[0]
    stack.troubles.clear()


def test_an_invocation_past_its_timeout_dies_at_its_next_call(make_stack, monkeypatch):
    stack = make_stack(clock=RunningClock())
    monkeypatch.setattr(Invocation, "get_remaining_time_in_millis", lambda _: -1)
    assert stack.request("POST", "/v1/players", json={"name": "Ana"}).status == 500
    assert "timed out" in stack.troubles[0]
    assert stack.items() == []
    stack.troubles.clear()


def a_weekend(stack):
    ana, bea = Player(stack, "Ana"), Player(stack, "Bea")
    ana.confirm_email("ana@example.com")
    ana.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "phone"})
    socket = ana.connect()
    table = ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "weekend"})
    bea.ok("POST", "/v1/tables/join", {"code": table["invite"]["code"]})
    ana.ok("POST", f"/v1/tables/{table['id']}/start")
    stack.advance(3 * 86400)
    calls = [asdict(call) for call in stack.calls]
    return calls, stack.items(), stack.mail, stack.pushes, stack.logs, socket.received


def test_one_seed_gives_one_history(make_stack):
    first = a_weekend(make_stack(seed=7))
    assert all(first)
    assert a_weekend(make_stack(seed=7)) == first
    assert a_weekend(make_stack(seed=8))[1] != first[1]


def test_two_stacks_share_neither_items_nor_time(make_stack):
    one, other = make_stack(), make_stack()
    one.advance(3600)
    Player(one)
    assert other.items() == []
    for stack in (one, other):
        with stack.acting_as():
            assert (clock.now(), chance.rng()) == (stack.now, stack.rng)
    assert one.now != other.now


def test_the_example_in_the_docs_runs(stack):
    page = (Path(__file__).parents[3] / "docs/local.md").read_text(encoding="utf-8")
    names = {"failing": failing, "Player": Player}
    exec(page.split("```python")[1].split("```")[0], names)
    (example,) = (value for name, value in names.items() if name.startswith("test_"))
    example(stack)
