"""Work that decides nothing, left out. A test holds that a run's trace is the same without this.

The two busiest services are reached without botocore's serializing and parsing, capacity units
are not counted, an item that is read is not first made empty, and equal tables are unpacked once.
"""

import marshal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any
from unittest.mock import patch
from urllib.parse import quote

from botocore.client import BaseClient
from pydantic_core import from_json, to_json

from dealt_core.games.tables import packing
from dealt_core.platform.store import Item, RawItem
from dealt_infra.runner import process, wire
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.stack import Stack
from dealt_rules.dealt.state import Table

_long_way = BaseClient._make_api_call  # type: ignore[attr-defined]
_unpack = packing.unpack


@contextmanager
def taken(stack: Stack) -> Iterator[None]:
    with (
        patch.object(BaseClient, "_make_api_call", _call),
        patch.object(stack.table, "_metered", False),
        patch.object(Item, "_instantiate", classmethod(_item)),
        patch.object(packing, "unpack", lambda *stored: _unpacked(marshal.dumps(stored, 2))),
    ):
        yield


def _item(model: Any, raw: RawItem) -> Any:
    kind = model._get_discriminator_class(raw) or model
    if not issubclass(kind, model):
        raise ValueError(f"a {kind.__name__} is no {model.__name__}")
    item = object.__new__(kind)
    item._container_deserialize(raw)
    return item


@lru_cache(maxsize=256)
def _unpacked(stored: bytes) -> Table:
    return _unpack(*marshal.loads(stored))


def _call(client: Any, operation: str, request: dict[str, Any]) -> Any:
    service = client.meta.service_model.service_name
    if service == "dynamodb":
        asked = from_json(to_json(request))
    elif operation == "PostToConnection":
        url = f"{client.meta.endpoint_url}/@connections/{quote(request['ConnectionId'])}"
        data = request["Data"]
        asked = wire.read(service, url, {}, data.encode() if isinstance(data, str) else data)
    else:
        return _long_way(client, operation, request)
    try:
        return {**process.call(service, operation, asked), "ResponseMetadata": {}}
    except AwsError as error:
        answer = {
            **error.extra,
            "Error": {"Code": error.code, "Message": error.message},
            "ResponseMetadata": {"HTTPStatusCode": error.status},
        }
        raise client.exceptions.from_code(error.code)(answer, operation) from None
