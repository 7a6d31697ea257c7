import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from datetime import datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from dealt_core.players.rate_limits import SIGN_UPS_BY_IP
from dealt_infra.runner.services.socket_gateway import Refused
from dealt_infra.runner.serving.dev import is_own_user
from dealt_infra.runner.serving.terminal import harmless
from tests.support.pins import ROOT
from tests.support.player import Player
from tests.support.raw_aws import TABLE, item, operators_client, refused
from tests.support.server import PATIENCE, Server

pytestmark = pytest.mark.xdist_group("serving")


def failed_start(*arguments):
    command = [sys.executable, "-m", "dealt_infra", "serve", *map(str, arguments)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 1
    (line,) = ended.stderr.splitlines()
    return line


def raw_status(server, request):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(request)
        return int(connection.recv(100).split()[1])


def ping(client):
    seen = len(client.received)
    client.send({"action": "ping"})
    client.wait_for(lambda frame: frame["type"] == "pong", after=seen)


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def sign_ups(server):
    tries = range(SIGN_UPS_BY_IP.most + 1)
    return {server.request("POST", "/v1/players", json={"name": "Ana"}).status for _ in tries}


def test_a_port_in_use_is_told_in_one_line(shared_server, tmp_path):
    line = failed_start("--port", shared_server.port, "--data", tmp_path / "data")
    assert f"Port {shared_server.port} is in use" in line
    assert not (tmp_path / "data").exists()


def test_a_second_runner_on_one_folder_is_told_in_one_line(shared_server):
    assert "Another runner is using" in failed_start("--port", 0, "--data", shared_server.data)
    Player(shared_server)


def test_loopback_escapes_the_limits_by_address(shared_server):
    assert sign_ups(shared_server) == {201}


def test_the_options_and_a_clean_stop(tmp_path):
    options = ["--limit-loopback", "--socket-idle", "1", "--parameter", "SenderAddress=a@b.example"]
    with Server(tmp_path, *options) as server:
        ana = Player(server)
        ana.confirm_email("ana@example.com")
        assert "a@b.example" in server.mail[0]["from"]
        assert ana.connect().wait_closed() == 1001
        assert sign_ups(server) == {201, 429}
        assert server.stop() == 0
    assert "202 POST /v1/me/email " in "".join(server.output)
    assert not server.troubles


def test_a_socket_is_cut_at_the_end_of_its_life_however_busy(tmp_path):
    with Server(tmp_path, "--socket-life", "1") as server:
        client = Player(server).connect()

        def cut_while_talking():
            with suppress(ConnectionClosed):
                client.send({"action": "ping"})
            return client.closed

        eventually(cut_while_talking)
        assert client.close_code == 1001


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has 127.0.0.2 without set-up")
def test_on_another_address_links_use_it_and_dev_stays_on_127_0_0_1(tmp_path):
    with Server(tmp_path, "--host", "127.0.0.2") as server:
        assert Player(server).ok("POST", "/v1/tickets")["url"].startswith("ws://127.0.0.2:")
        assert server.request("GET", "/_dev/outputs").json["Url"].startswith("http://127.0.0.2:")
        assert raw_status(server, b"GET /_dev/health HTTP/1.1\r\nHost: localhost\r\n\r\n") == 200


def test_a_leap_cuts_no_socket_but_the_gateways_cut_does(shared_server):
    client = Player(shared_server).connect()
    shared_server.advance(3 * 3600)
    ping(client)
    shared_server.cut_sockets()
    assert client.wait_closed() == 1001


@pytest.mark.parametrize(
    ("frame", "code"),
    [(b"{}", 1003), ("x" * 32_769, 1009), ("x" * 140_000, 1009)],
    ids=["binary", "over a frame", "over a message"],
)
def test_a_real_socket_closes_with_the_gateways_codes(shared_server, frame, code):
    client = Player(shared_server).connect()
    client.send("x" * 32_768)
    client.wait_for(lambda answer: answer["type"] == "error")
    client.send(frame)
    assert client.wait_closed() == code


def test_every_frame_of_a_burst_is_answered(shared_server):
    client = Player(shared_server).connect()
    for _ in range(100):
        client.send({"action": "ping"})
    client.wait_for(lambda _: len(client.received) == 100)
    assert client.received == [{"type": "pong"}] * 100


def test_a_bad_ticket_is_refused_in_the_handshake(shared_server):
    with pytest.raises(Refused, match="401"):
        shared_server.connect(f"ws://127.0.0.1:{shared_server.port}/live?ticket=wrong")


def test_a_broken_connection_is_a_disconnect(shared_server):
    ana, bea = Player(shared_server), Player(shared_server, "Bea")
    match = ana.ok("POST", "/v1/matches", {})
    bea.ok("POST", "/v1/matches/join", {"code": match["invite"]["code"]})
    staying, leaving = ana.connect(), bea.connect()

    def connected(frame):
        return frame["type"] == "match" and [p["connected"] for p in frame["match"]["players"]]

    for client in (staying, leaving):
        client.send({"action": "sync", "match": match["id"]})
    both = staying.wait_for(lambda frame: connected(frame) == [True, True])["match"]["version"]
    leaving.drop()
    staying.wait_for(lambda f: connected(f) == [True, False] and f["match"]["version"] > both)


def test_the_clock_runs_by_itself_and_fires_what_falls_due(shared_server):
    ana, bea = Player(shared_server), Player(shared_server, "Bea")
    ana.confirm_email("by-itself@example.com")
    table = ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "weekend"})
    bea.ok("POST", "/v1/tables/join", {"code": table["invite"]["code"]})
    ana.ok("POST", f"/v1/tables/{table['id']}/start")
    shared_server.drain()
    at = max(s["at"] for s in shared_server.schedules if s["input"].get("table") == table["id"])
    nearly = datetime.fromisoformat(at) - timedelta(seconds=1)
    shared_server.advance((nearly - shared_server.now).total_seconds())
    eventually(lambda: [m["to"] for m in shared_server.mail].count("by-itself@example.com") == 2)


@pytest.mark.parametrize("seconds", ["-1", '"60"', "true", "NaN", "1e99", "null", ""])
def test_a_bad_leap_is_refused(shared_server, seconds):
    reply = shared_server.request("POST", "/_dev/clock", body=f'{{"advance_seconds": {seconds}}}')
    assert (reply.status, reply.json["field"]) == (422, "advance_seconds")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.test"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_no_page_elsewhere_reaches_dev(shared_server, headers):
    for route in ("GET ", "GET /health", "GET /mail", "POST /clock", "POST /aws", "GET /x"):
        method, path = route.split(" ")
        assert shared_server.request(method, f"/_dev{path}", headers=headers).status == 403


@pytest.mark.parametrize(
    ("peer", "host", "allowed"),
    [
        ("127.0.0.1", "localhost:8000", True),
        ("::1", "[::1]:8000", True),
        ("::ffff:127.0.0.1", "127.0.0.1", True),
        ("192.0.2.7", "localhost:8000", False),
    ],
)
def test_dev_answers_only_on_loopback(peer, host, allowed):
    assert is_own_user(peer, {"Host": host, "Origin": f"http://{host}"}) is allowed


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"\x16\x03\x01 not HTTP\r\n\r\n", 400),
        (b'GET / HTTP/1.1\r\nHost: a"b; script-src *\r\n\r\n', 400),
        (b"GET /v1/me HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer \xff\r\n\r\n", 401),
        (b"GET /%0A%ff HTTP/1.1\r\nHost: a\r\n\r\n", 404),
        (b"POST /v1/players HTTP/1.1\r\nHost: a\r\nContent-Length: 9000000\r\n\r\n", 413),
        (b"GET /live HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\n\r\n", 400),
    ],
)
def test_a_malformed_request_is_refused_with_no_traceback(shared_server, request_, status):
    assert raw_status(shared_server, request_) == status


def test_the_terminal_is_sent_no_control_characters():
    assert harmless("Íñigo\x1b[2J\u202e\n") == "Íñigo\\x1b[2J\\u202e\n"


def test_boto3_reaches_the_stack_as_the_operator(shared_server):
    formation = operators_client(shared_server, "cloudformation")
    (described,) = formation.describe_stacks(StackName="dealt-local")["Stacks"]
    outputs = {one["OutputKey"]: one["OutputValue"] for one in described["Outputs"]}
    assert outputs == shared_server.request("GET", "/_dev/outputs").json
    assert (outputs["Url"], outputs["StoreName"]) == (shared_server.url, TABLE)

    table = operators_client(shared_server, "dynamodb")
    table.put_item(TableName=TABLE, Item=item("operator"))
    assert table.get_item(TableName=TABLE, Key=item("operator"))["Item"] == item("operator")
    with refused("UnknownOperationException"):
        table.delete_table(TableName=TABLE)

    which = {"StackName": "dealt-local", "LogicalResourceId": "OutboxFunction"}
    (outbox,) = formation.describe_stack_resources(**which)["StackResources"]
    answer = operators_client(shared_server, "lambda").invoke(
        FunctionName=outbox["PhysicalResourceId"],
        Payload=(ROOT / "events/stream-outbox-job.json").read_bytes(),
    )
    assert json.load(answer["Payload"]) == {"batchItemFailures": []}

    with refused("GoneException"):
        operators_client(shared_server, "apigatewaymanagementapi", "/live").delete_connection(
            ConnectionId="none="
        )
    assert shared_server.request("POST", "/_dev/aws", body="junk").status == 400
