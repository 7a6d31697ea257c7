"""The two busiest services, reached without botocore's signing, serializing and parsing.

That work is over half of a run's time and decides nothing: a test holds that a run's trace is
the same with and without it.
"""

import json
from contextlib import AbstractContextManager
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch
from urllib.parse import quote

from botocore.client import BaseClient


def taken() -> AbstractContextManager[Any]:
    long_way = BaseClient._make_api_call  # type: ignore[attr-defined]

    def call(client: BaseClient, operation: str, request: dict[str, Any]) -> Any:
        service, url = client.meta.service_model.service_name, client.meta.endpoint_url
        if service == "dynamodb":
            body = json.dumps(request).encode()
        elif operation == "PostToConnection":
            body, url = request["Data"], f"{url}/@connections/{quote(request['ConnectionId'])}"
        else:
            return long_way(client, operation, request)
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

    return patch.object(BaseClient, "_make_api_call", call)
