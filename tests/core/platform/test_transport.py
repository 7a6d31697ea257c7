"""The clients on a real connection, to a server that keeps what it is sent."""

import json
import socket
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme
from botocore.exceptions import ReadTimeoutError, SSLError

from dealt_core.platform import aws, store

UPDATE = {
    "TableName": "store",
    "Key": {"pk": {"S": "MATCH#ñ"}, "sk": {"S": "MATCH"}},
    "UpdateExpression": "SET hands.#me.heard = :now",
    "ExpressionAttributeNames": {"#me": "L0SM9cOFvHcCIhw="},
    "ExpressionAttributeValues": {":now": {"N": "1"}},
}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.seen.append((self.path, self.headers, body))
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
        aws.dynamodb.cache_clear()
        aws.client.cache_clear()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
    aws.dynamodb.cache_clear()
    aws.client.cache_clear()


def update():
    return store.call("update_item", **UPDATE)


def post(url):
    aws.client(aws.GATEWAY, url).post_to_connection(ConnectionId="L0SM9cOFvHcCIhw=", Data=b"{}")


def test_a_failed_condition_brings_its_item_and_a_page_of_html_is_a_passing_fault(server):
    item = UPDATE["Key"] | {"format": {"N": "1"}}
    failed = {"__type": "dynamodb#ConditionalCheckFailedException", "Item": item}
    server.answer = (400, {}, json.dumps(failed).encode())
    with pytest.raises(store.ConditionFailed) as refusal:
        update()
    assert refusal.value.old == item

    server.answer = (503, {}, b"<html><body>Unavailable</body></html>")
    with pytest.raises(store.TransientStoreError):
        update()


def test_a_post_on_a_dropped_connection_is_sent_once_more(server):
    server.hang_ups = 1
    post(server.url)
    assert len(server.seen) == 2


def test_an_update_is_never_sent_twice_since_it_may_have_landed(server):
    server.hang_ups = 1
    with pytest.raises(store.TransientStoreError):
        update()
    assert len(server.seen) == 1


def test_a_server_is_trusted_only_by_the_certificates_in_the_bundle(server, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    url = server.url.replace("http:", "https:")
    with pytest.raises(SSLError, match="CERTIFICATE_VERIFY_FAILED"):
        post(url)
    assert server.seen == []

    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("AWS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    aws.client.cache_clear()
    post(url)
    assert len(server.seen) == 1


def test_a_proxy_is_given_its_password(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url.replace("//", "//ana:secret@"))
    monkeypatch.setenv("no_proxy", "")
    update()
    ((path, headers, _),) = server.seen
    assert path == f"{server.url}/"
    assert headers["Proxy-Authorization"] == "Basic YW5hOnNlY3JldA=="


def test_a_connection_is_kept_and_one_that_was_closed_meanwhile_is_replaced(server):
    for _ in range(2):
        update()
    server.connection.shutdown(socket.SHUT_RDWR)
    update()
    assert server.ports[0] == server.ports[1] != server.ports[2]


def test_a_server_that_does_not_answer_is_given_up_on(server):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        gateway = aws.client(aws.GATEWAY, f"http://127.0.0.1:{mute.getsockname()[1]}", 0.01)
        with pytest.raises(ReadTimeoutError):
            gateway.post_to_connection(ConnectionId="a", Data=b"{}")
