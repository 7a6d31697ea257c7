"""The hand-written calls beside botocore's clients, on a server that keeps what it is sent."""

import json
import socket
import ssl
import threading
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import botocore.auth
import pytest
import trustme
from botocore.exceptions import ClientError, HTTPClientError

from dealt_core.platform import aws, prepared, store
from dealt_core.platform.store.calls import translated_errors

UPDATE = {
    "TableName": "store",
    "Key": {"pk": {"S": "MATCH#ñ"}, "sk": {"S": "MATCH"}},
    "UpdateExpression": "SET hands.#me.heard = :now",
    "ExpressionAttributeNames": {"#me": "L0SM9cOFvHcCIhw="},
    "ExpressionAttributeValues": {":now": {"N": "1"}},
}
# They number the client's attempts, and are not signed.
RETRY_HEADERS = ("amz-sdk-invocation-id", "amz-sdk-request")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {k: v for k, v in self.headers.items() if k not in RETRY_HEADERS}
        headers["User-Agent"] = headers["User-Agent"].split()[0]  # Powertools adds its own name
        self.server.seen.append((self.path, headers, body))
        self.server.ports.append(self.client_address[1])
        self.server.connection = self.connection
        if self.server.hang_ups:
            self.server.hang_ups -= 1
            self.close_connection = True
            return
        status, extra, answer = self.server.answer
        self.send_response_only(status)
        for name, value in {**extra, "Content-Length": len(answer)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer)


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.answer, server.hang_ups = [], (200, {}, b"{}"), 0
        server.ports = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("AWS_ENDPOINT_URL", server.url)
        monkeypatch.setenv("AWS_ACCESS_KEY_ID", "ASIADUMMY")
        monkeypatch.setenv("AWS_SESSION_TOKEN", "dummy/session+token")
        # Lambda's layer has no awscrt, whose signer would take this one's place.
        monkeypatch.setitem(botocore.auth.AUTH_TYPE_MAPS, "v4", botocore.auth.SigV4Auth)
        monkeypatch.setattr(botocore.auth, "get_current_datetime", lambda: datetime(2027, 1, 1))  # noqa: DTZ001
        aws.dynamodb.cache_clear()
        aws.client.cache_clear()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
    aws.dynamodb.cache_clear()
    aws.client.cache_clear()


def updates():
    return (
        lambda: aws.dynamodb().client.update_item(**UPDATE),
        lambda: prepared.update_item(**UPDATE),
    )


def posts(server, connection="L0SM9cOFvHcCIhw="):
    endpoint, data = f"{server.url}/live", '{"name":"Íñigo"}'.encode()
    client = aws.client("apigatewaymanagementapi", endpoint)
    return (
        lambda: client.post_to_connection(ConnectionId=connection, Data=data),
        lambda: prepared.post_to_connection(endpoint, connection, data),
    )


def test_an_update_is_the_clients_to_the_signature(server):
    server.answer = (200, {}, json.dumps({"Attributes": UPDATE["Key"]}).encode())
    assert [call()["Attributes"] for call in updates()] == [UPDATE["Key"]] * 2
    theirs, ours = server.seen
    assert ours == theirs
    assert "/dynamodb/aws4_request" in ours[1]["Authorization"]


@pytest.mark.parametrize("connection", ["L0SM9cOFvHcCIhw=", "a/b+c_d-e~"])
def test_a_post_is_the_clients_to_the_signature(server, connection):
    for call in posts(server, connection):
        call()
    theirs, ours = server.seen
    assert ours == theirs
    assert "/execute-api/aws4_request" in ours[1]["Authorization"]


FAILED = {
    "__type": "com.amazonaws.dynamodb.v20120810#ConditionalCheckFailedException",
    "Item": UPDATE["Key"],
}


@pytest.mark.parametrize(
    ("post", "answer"),
    [
        (False, (400, {}, json.dumps(FAILED).encode())),
        (False, (503, {}, b"<html><body>Unavailable</body></html>")),
        (True, (410, {"x-amzn-ErrorType": "GoneException:http://internal/"}, b"")),
        (True, (429, {"x-amzn-ErrorType": "LimitExceededException"}, b'{"message":null}')),
    ],
)
def test_a_refusal_reads_as_the_clients(server, post, answer):
    server.answer, read = answer, []
    for call in posts(server) if post else updates():
        with pytest.raises(ClientError) as refusal:
            call()
        parsed = refusal.value.response
        status = parsed["ResponseMetadata"]["HTTPStatusCode"]
        read.append((parsed["Error"]["Code"], status, parsed.get("Item")))
    assert read[0] == read[1]


def test_a_post_on_a_dropped_connection_is_sent_once_more(server):
    server.hang_ups = 1
    posts(server)[1]()
    assert len(server.seen) == 2


def test_an_update_is_never_sent_twice_since_it_may_have_landed(server):
    server.hang_ups = 1
    with pytest.raises(store.TransientStoreError), translated_errors():
        prepared.update_item(**UPDATE)
    assert len(server.seen) == 1


def test_a_server_that_cannot_prove_who_it_is_gets_nothing(server):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as impostor:
        impostor.socket = context.wrap_socket(impostor.socket, server_side=True)
        threading.Thread(target=impostor.handle_request, daemon=True).start()
        with pytest.raises(HTTPClientError, match="CERTIFICATE_VERIFY_FAILED"):
            prepared.post_to_connection(f"https://127.0.0.1:{impostor.server_port}", "a", b"{}")


def test_a_connection_is_kept_and_one_that_was_closed_meanwhile_is_replaced(server):
    for _ in range(2):
        prepared.update_item(**UPDATE)
    server.connection.shutdown(socket.SHUT_RDWR)
    prepared.update_item(**UPDATE)
    assert server.ports[0] == server.ports[1] != server.ports[2]


def test_a_server_that_does_not_answer_is_given_up_on(server, monkeypatch):
    monkeypatch.setattr(aws, "READ_SECONDS", 0.01)
    with (
        socket.create_server(("127.0.0.1", 0)) as mute,
        pytest.raises(HTTPClientError, match="timed out"),
    ):
        prepared.post_to_connection(f"http://127.0.0.1:{mute.getsockname()[1]}", "a", b"{}")
