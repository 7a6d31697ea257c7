"""The runner's stack, with every invocation a cold start of the built function on Python 3.13."""

import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from dealt_infra.runner.serving import operator
from dealt_infra.runner.template import blueprint
from tests.support.admin import notices, serve, started_table
from tests.support.deck_files import xlsx
from tests.support.pins import ROOT
from tests.support.player import Player
from tests.support.push_service import PushService
from tests.support.web_push import Subscription

# The first test waits for the tools to be installed.
pytestmark = [pytest.mark.xdist_group("artifact"), pytest.mark.timeout(900)]


@pytest.fixture
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture
def built(runnable, make_stack, request):
    """A process of its own has the real clock, and sends its web pushes for real."""
    parameters = {}
    if "push_service" in request.fixturenames:
        parameters["WebPushHosts"] = request.getfixturevalue("push_service").host
    stack = make_stack(seed=None, parameters=parameters)
    starts = []

    class Aws(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            answer = operator.answer(stack, self.command, self.path, self.headers, body)
            self.send_response_only(answer.status)
            for header in {**answer.headers, "Content-Length": len(answer.body)}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(answer.body)

        do_DELETE = do_POST

    def cold_start(event, context):
        endpoint = f"http://127.0.0.1:{aws.server_port}"
        # Within an invocation, the environment is the function's own from the template.
        env = {**os.environ, "AWS_ENDPOINT_URL": endpoint}
        env["SOCKET_ENDPOINT"] = f"{endpoint}/{stack.blueprint.socket_stage}"
        starts.append(runnable.invoke(context.function.logical, event, env=env))
        require_clean(starts[-1], runnable)
        return starts[-1].answers[0]

    stack.lambdas.stand_ins.update(dict.fromkeys(stack.blueprint.functions, cold_start))
    with HTTPServer(("127.0.0.1", 0), Aws) as aws:
        threading.Thread(target=aws.serve_forever, args=(0.02,), daemon=True).start()
        yield stack
        aws.shutdown()
    assert starts, "no built function ran"


def require_clean(start, artifact):
    assert not re.search(r'"level": ?"ERROR"', start.log), start.log
    library = os.path.dirname(start.modules["os"])
    for file in start.modules.values():
        assert file.startswith((str(artifact.folder), library)), file
        assert "site-packages" not in file
    assert [file for file in start.compiled if file.startswith(str(artifact.folder))] == []


def events_for(function):
    """The files in events/ that AWS would send to this function."""
    routes = blueprint.load()
    for path in sorted(ROOT.glob("events/*.json")):
        event = json.loads(path.read_text(encoding="utf-8"))
        if "routeKey" in event:
            taker = routes.http_routes[event["routeKey"]].logical
        elif "requestContext" in event:
            taker = routes.socket_routes[event["requestContext"]["routeKey"]].logical
        elif "Records" in event and "Sns" in event["Records"][0]:
            topic = event["Records"][0]["Sns"]["TopicArn"].rpartition("-")[2]
            subscriptions = routes.all("AWS::SNS::Subscription").values()
            (one,) = (s for s in subscriptions if s["TopicArn"] == routes.attribute(topic))
            taker = routes.function(one["Endpoint"]).logical
        elif "Records" in event:
            taker = "OutboxFunction"
        else:
            taker = "DeadlinesFunction"
        if taker == function:
            yield event


@pytest.mark.parametrize("function", blueprint.load().functions)
def test_each_built_handler_takes_its_sample_events(built, function):
    events = list(events_for(function))
    assert events, "events/ has no sample for it"
    for event in events:
        answer = built.invoke(function, event) or {}
        assert answer.get("statusCode", 200) < 500
        assert not answer.get("batchItemFailures")


def test_the_built_functions_reach_every_service_library_and_data_file(built, push_service):
    ana = Player(built, "Íñigo", time_zone="Europe/Madrid")
    ana.confirm_email("inigo@example.com")
    ana.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "a-phone"})
    browser = Subscription(f"http://{push_service.host}/ana").register(ana)
    socket = ana.connect()
    built.deliver = False  # so that one cold start of the outbox takes it all
    ana, bea, table = started_table(built, host=ana)
    card = serve(bea, ana, table)
    built.drain()

    assert card["text"]
    assert "served" in notices(ana)
    assert "served" in [frame["notice"]["kind"] for frame in socket.received if "notice" in frame]
    assert built.pushes
    assert built.schedules
    assert "served" in [browser.open(body)["kind"] for _, _, body in push_service.arrivals.queue]
    sheet = xlsx(Retos=[[f"Canta la canción {n}", "suave"] for n in range(5)])
    assert ana.ok("POST", "/v1/decks/import?name=Hoja", body=sheet)["size"] == 5
    listed = "".join(f"- Llama a tu **tía** {n}\n" for n in range(5)).encode("mac_roman")
    imported = ana.ok("POST", "/v1/decks/import?name=Lista&intensity=suave", body=listed)
    assert (imported["size"], imported["encoding"]) == (5, "macintosh")
    assert "<h1" in built.request("GET", "/terms").text
    assert built.request("GET", f"/j/{'a' * 16}-{'0' * 32}/qr.svg").text.startswith("<svg")
    assert "/v1/tables" in built.request("GET", "/openapi.json").json["paths"]


def test_a_module_without_its_bytecode_would_be_noticed(runnable):
    (bytecode,) = runnable.folder.glob("DocsFunction/*/__pycache__/handler.*.pyc")
    aside = bytecode.rename(bytecode.with_suffix(".aside"))
    try:
        start = runnable.invoke("DocsFunction", env={})
    finally:
        aside.rename(bytecode)
    with pytest.raises(AssertionError, match=r"handler\.py"):
        require_clean(start, runnable)
