"""The calls that a play makes, written out by hand and only signed and sent by botocore.

A client would validate, resolve an endpoint, serialize and parse, which is over half of a play's
CPU. A test holds each request here equal to the client's, and each failure too.
"""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import quote

from botocore.awsrequest import AWSRequest, AWSResponse
from botocore.exceptions import ClientError, ConnectionClosedError
from botocore.model import ServiceId
from botocore.signers import RequestSigner

from dealt_core.platform import aws


@dataclass(frozen=True)
class _Service:
    id: str
    signing_name: str


_DYNAMODB = _Service("dynamodb", "dynamodb")
_GATEWAY = _Service("apigatewaymanagementapi", "execute-api")
_UPDATE_ITEM = {
    "X-Amz-Target": "DynamoDB_20120810.UpdateItem",
    "Content-Type": "application/x-amz-json-1.0",
}


def update_item(**request: Any) -> dict[str, Any]:
    url = f"{aws.dynamodb().client.meta.endpoint_url.rstrip('/')}/"
    body = json.dumps(request).encode()
    answer: dict[str, Any] = json.loads(_call(_DYNAMODB, "UpdateItem", url, _UPDATE_ITEM, body))
    return answer


def post_to_connection(endpoint: str, connection: str, data: bytes) -> None:
    url = f"{endpoint.rstrip('/')}/@connections/{quote(connection, safe='')}"
    try:
        _call(_GATEWAY, "PostToConnection", url, {}, data)
    except ConnectionClosedError:
        # A thawed instance may reuse a connection that the other end has dropped meanwhile.
        _call(_GATEWAY, "PostToConnection", url, {}, data)


def _call(
    service: _Service, operation: str, url: str, headers: dict[str, str], body: bytes
) -> bytes:
    client: Any = aws.dynamodb().client
    request = AWSRequest("POST", url, {**headers, "User-Agent": aws.USER_AGENT}, body)
    _signer(client, service).sign(operation, request)
    prepared = request.prepare()
    # Whatever stands in for AWS, be it the local runner or moto, answers this event.
    event = f"before-send.{service.id}.{operation}"
    _, response = client.meta.events.emit_until_response(event, request=prepared)
    # The client's own pool, so that a play finds the connection that any other call has opened.
    response = response or _pool(client).send(prepared)
    if response.status_code >= 300:
        raise _refusal(response, operation)
    content: bytes = response.content
    return content


def _pool(client: Any) -> Any:
    return client._endpoint.http_session


@cache
def _signer(client: Any, service: _Service) -> RequestSigner:
    credentials: Any = aws.dynamodb().session.get_credentials()
    region, events = client.meta.region_name, client.meta.events
    return RequestSigner(
        ServiceId(service.id), region, service.signing_name, "v4", credentials, events
    )


def _refusal(response: AWSResponse, operation: str) -> ClientError:
    try:
        fields = dict(json.loads(response.content))
    except (ValueError, TypeError):
        fields = {}
    named = response.headers.get("x-amzn-errortype") or fields.get("__type") or ""
    error = {
        "Code": named.partition(":")[0].rpartition("#")[2] or str(response.status_code),
        "Message": fields.get("message") or fields.get("Message") or "",
    }
    status = {"HTTPStatusCode": response.status_code}
    parsed: Any = fields | {"Error": error, "ResponseMetadata": status}
    return ClientError(parsed, operation)
