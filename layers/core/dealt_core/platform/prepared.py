"""The calls that a play makes, written out by hand and only signed by botocore.

A client would validate, resolve an endpoint, serialize and parse, which is much of a play's
CPU. A test holds each request here equal to the client's, and each failure too.
"""

import json
from functools import cache
from typing import Any
from urllib.parse import quote, urlsplit

from botocore.awsrequest import AWSPreparedRequest
from botocore.exceptions import ClientError, ConnectionClosedError
from botocore.model import ServiceId
from botocore.signers import RequestSigner

from dealt_core.platform import aws
from dealt_core.platform.keep_alive import KeepAlive

_UPDATE_ITEM = {
    "X-Amz-Target": "DynamoDB_20120810.UpdateItem",
    "Content-Type": "application/x-amz-json-1.0",
}


class _Request(AWSPreparedRequest):
    """With the two things more that botocore's signer reads, and none of AWSRequest's work."""

    params = None

    def __init__(self, url: str, headers: Any, body: bytes) -> None:
        super().__init__("POST", url, headers, body, stream_output=False)
        self.context: dict[str, Any] = {}


class _Endpoint:
    """One service at one address, with all that does not change from call to call."""

    def __init__(self, client: Any, service: str, signing_name: str, url: str) -> None:
        self._events, self._service = client.meta.events, service
        credentials: Any = aws.dynamodb().session.get_credentials()
        self._signer: Any = RequestSigner(
            ServiceId(service),
            client.meta.region_name,
            signing_name,
            "v4",
            credentials,
            self._events,
        )
        address = urlsplit(url)
        self._origin, self._base = f"{address.scheme}://{address.netloc}", address.path.rstrip("/")
        self._headers = {"Host": address.netloc, "User-Agent": aws.USER_AGENT}
        self._line = KeepAlive(url)

    def post(self, operation: str, path: str, headers: dict[str, str], body: bytes) -> bytes:
        path = self._base + path
        headers = self._headers | headers  # the signer adds to them
        request = _Request(self._origin + path, headers, body)
        self._signer.sign(operation, request)
        # Whatever stands in for AWS, be it the local runner or moto, answers this event.
        event = f"before-send.{self._service}.{operation}"
        _, stand_in = self._events.emit_until_response(event, request=request)
        if stand_in:
            status, answer_headers, content = (
                stand_in.status_code,
                stand_in.headers,
                stand_in.content,
            )
        else:
            answer, content = self._line.post(path, headers, body)
            status, answer_headers = answer.status, answer.headers
        if status >= 300:
            raise _refusal(operation, status, answer_headers.get("x-amzn-errortype"), content)
        return bytes(content)


_endpoint = cache(_Endpoint)


def update_item(**request: Any) -> dict[str, Any]:
    client = aws.dynamodb().client
    store = _endpoint(client, "dynamodb", "dynamodb", client.meta.endpoint_url)
    body = json.dumps(request).encode()
    answer: dict[str, Any] = json.loads(store.post("UpdateItem", "/", _UPDATE_ITEM, body))
    return answer


def post_to_connection(endpoint: str, connection: str, data: bytes) -> None:
    gateway = _endpoint(aws.dynamodb().client, "apigatewaymanagementapi", "execute-api", endpoint)
    path = f"/@connections/{quote(connection, safe='')}"
    try:
        gateway.post("PostToConnection", path, {}, data)
    except ConnectionClosedError:
        # A thawed instance may reuse a connection that the other end has dropped meanwhile.
        gateway.post("PostToConnection", path, {}, data)


def _refusal(operation: str, status: int, named: str | None, content: bytes) -> ClientError:
    try:
        fields = dict(json.loads(content))
    except (ValueError, TypeError):
        fields = {}
    named = named or fields.get("__type") or ""
    error = {
        "Code": named.partition(":")[0].rpartition("#")[2] or str(status),
        "Message": fields.get("message") or fields.get("Message") or "",
    }
    parsed: Any = fields | {"Error": error, "ResponseMetadata": {"HTTPStatusCode": status}}
    return ClientError(parsed, operation)
