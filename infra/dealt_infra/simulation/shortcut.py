"""Work that decides nothing, left out. A test holds that a run's trace is the same without this.

The two busiest services are reached without botocore's serializing and parsing, and capacity
units are not counted.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch
from urllib.parse import quote

from botocore.client import BaseClient

from dealt_infra.runner.stack import Stack

_long_way = BaseClient._make_api_call  # type: ignore[attr-defined]


@contextmanager
def taken(stack: Stack) -> Iterator[None]:
    with (
        patch.object(BaseClient, "_make_api_call", _call),
        patch.object(stack.table, "_metered", False),
    ):
        yield


def _call(client: Any, operation: str, request: dict[str, Any]) -> Any:
    service, url = client.meta.service_model.service_name, client.meta.endpoint_url
    if service == "dynamodb":
        body = json.dumps(request).encode()
    elif operation == "PostToConnection":
        body, url = request["Data"], f"{url}/@connections/{quote(request['ConnectionId'])}"
    else:
        return _long_way(client, operation, request)
    _, response = client.meta.events.emit_until_response(
        f"before-send.{service}.{operation}",
        request=SimpleNamespace(url=url, headers={}, body=body),
    )
    answer = json.loads(response.content)
    answer["ResponseMetadata"] = {"HTTPStatusCode": response.status_code}
    if response.status_code < 300:
        return answer
    answer["Error"] = {"Code": answer.pop("__type"), "Message": answer.pop("message")}
    raise client.exceptions.from_code(answer["Error"]["Code"])(answer, operation)
