"""ministack's DynamoDB. Its interface is private, so only this module knows it."""

import itertools
import json
import marshal
import math
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

from ministack.core.responses import request_scope
from ministack.services import dynamodb as ministack

from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.patching import patch
from dealt_infra.runner.process import REGION

Item = dict[str, Any]

_OPERATIONS = {
    "BatchGetItem": ministack._batch_get_item,
    "BatchWriteItem": ministack._batch_write_item,
    "DeleteItem": ministack._delete_item,
    "DescribeTable": ministack._describe_table,
    "GetItem": ministack._get_item,
    "PutItem": ministack._put_item,
    "Query": ministack._query,
    "Scan": ministack._scan,
    "TransactGetItems": ministack._transact_get_items,
    "TransactWriteItems": ministack._transact_write_items,
    "UpdateItem": ministack._update_item,
}

_BY_PREFIX = re.compile(r"\S+ = (:\w+) AND begins_with ?\(\S+, (:\w+)\)\)?")

# The engine's tables are global and it takes no locks. Each of ours has an account to itself.
_lock = threading.RLock()
_accounts = itertools.count(1)

# Most of an update's time went on copying plain JSON, and on parsing the same few texts again.
patch(ministack, "copy", SimpleNamespace(deepcopy=lambda item: marshal.loads(marshal.dumps(item))))
for _parser in (
    "_condition_syntax_error",
    "_tokenize",
    "_ddb_canonicalize_number",
    "_number_size_bytes",
):
    patch(ministack, _parser, lru_cache(4096)(getattr(ministack, _parser, repr)))

# The engine measures a transaction as escaped JSON, where DynamoDB measures its items.
MOST_TRANSACTION_BYTES = 4 * 1024 * 1024
patch(ministack, "_DDB_TXN_MAX_BYTES", math.inf)


class Change(NamedTuple):
    old: Item | None
    new: Item | None


class Engine:
    """One table. Its own stream and TTL stay off: both would follow the real clock."""

    def __init__(self, name: str, properties: dict[str, Any]) -> None:
        self._name, self._account = name, f"{next(_accounts):012}"
        shape = ("AttributeDefinitions", "KeySchema", "BillingMode", "GlobalSecondaryIndexes")
        request = {part: properties[part] for part in shape if part in properties}
        with self._inside():
            _answer(ministack._create_table(json.loads(json.dumps(request)) | {"TableName": name}))
            self._table = ministack._tables[name]

    def call(self, operation: str, request: dict[str, Any]) -> tuple[dict[str, Any], list[Change]]:
        """The answer, and the items that it changed."""
        if operation not in _OPERATIONS:
            raise AwsError("UnknownOperationException", f"The runner has no {operation}")
        if _transaction_bytes(request) > MOST_TRANSACTION_BYTES:
            raise AwsError("ValidationException", "Transaction request cannot be larger than 4 MB")
        with self._inside() as changes, self._narrowed(request):
            return _answer(_OPERATIONS[operation](request)), changes

    def get(self, key: Item) -> Item | None:
        item: Item | None = ministack._get_item_by_key(self._table, key)
        return item

    def force(self, key: Item, item: Item | None) -> None:
        """Set or remove an item with no checks and no change reported."""
        names = (self._table["pk_name"], self._table["sk_name"])
        pk, sk = (ministack._extract_key_val(key[name]) for name in names)
        if item is None:
            ministack._remove_item(self._table, pk, sk)
        else:
            ministack._set_item(self._table, pk, sk, item)

    def close(self) -> None:
        with self._inside():
            ministack._tables.pop(self._name, None)

    @contextmanager
    def _narrowed(self, request: dict[str, Any]) -> Iterator[None]:
        """Show a query only the items with its prefix: the engine parses the key condition
        again for each item of the partition, and a player's partition holds many kinds."""
        partitions, values = self._table["items"], request.get("ExpressionAttributeValues", {})
        found = _BY_PREFIX.fullmatch(request.get("KeyConditionExpression", ""))
        pk, prefix = (values.get(found[n], {}).get("S") if found else None for n in (1, 2))
        if "IndexName" in request or pk not in partitions or not prefix:
            yield
            return
        whole = partitions[pk]
        partitions[pk] = {sk: item for sk, item in whole.items() if sk.startswith(prefix)}
        try:
            yield
        finally:
            partitions[pk] = whole

    @contextmanager
    def _inside(self) -> Iterator[list[Change]]:
        changes: list[Change] = []

        def collect(table: str, event: str, old: Item | None, new: Item | None) -> None:
            if old != new:
                changes.append(Change(old or None, new))

        with _lock, request_scope(self._account, REGION):
            emit = patch(ministack, "_emit_stream_event", collect)
            try:
                yield changes
            finally:
                ministack._emit_stream_event = emit


def size(item: Item | None) -> int:
    """In bytes, as DynamoDB bills it."""
    return int(ministack._item_size_bytes(item)) if item else 0


def _transaction_bytes(request: dict[str, Any]) -> int:
    writes = (write for action in request.get("TransactItems", []) for write in action.values())
    parts = ("Item", "Key", "ExpressionAttributeValues")
    return sum(size(write.get(part)) for write in writes for part in parts)


def _answer(response: tuple[int, dict[str, str], bytes]) -> dict[str, Any]:
    status, _, body = response
    answer: dict[str, Any] = json.loads(body)
    if status < 300:
        return answer
    code = answer.pop("__type").rpartition("#")[2]
    raise AwsError(code, answer.pop("message", None) or answer.pop("Message", ""), status, answer)
