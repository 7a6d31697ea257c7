"""Reads. All are strongly consistent, by key or within one partition, and skip expired items."""

from collections.abc import Callable, Iterator
from typing import Any

from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store.calls import TransientStoreError, call, table_name
from dealt_core.platform.store.item import Item, ItemT, Key, RawItem, load

MOST_KEYS = 100  # DynamoDB's limit for one BatchGetItem


class Found:
    """The answer to one `read`."""

    def __init__(self, items: dict[tuple[str, str], RawItem]) -> None:
        self._items = items

    def get(self, key: Key[ItemT]) -> ItemT | None:
        item = self.even_expired(key)
        return None if item is None or item.expired else item

    def even_expired(self, key: Key[ItemT]) -> ItemT | None:
        """For deletion, which must also reach what TTL has yet to remove."""
        raw = self._items.get((key.pk, key.sk))
        return load(key.model, raw) if raw else None


def read(*keys: Key[Item]) -> Found:
    """Several items in one call. They are not one snapshot, so writes carry conditions."""
    wanted = list({(key.pk, key.sk): key.raw for key in keys if key.storable}.values())
    items: dict[tuple[str, str], RawItem] = {}

    def read_some() -> None:
        name, batch = table_name(), wanted[:MOST_KEYS]
        request = {name: {"Keys": batch, "ConsistentRead": True}}
        answer = call("batch_get_item", RequestItems=request)
        items.update({(i["pk"]["S"], i["sk"]["S"]): i for i in answer["Responses"].get(name, [])})
        unread = answer.get("UnprocessedKeys", {}).get(name, {}).get("Keys", [])
        wanted[:MOST_KEYS] = unread
        if unread:
            raise TransientStoreError("UnprocessedKeys")

    while wanted:
        retry_on_conflict(read_some, seconds=3)
    return Found(items)


def get(key: Key[ItemT]) -> ItemT | None:
    return read(key).get(key)


def query(
    within: Key[ItemT],
    *,
    newest_first: bool = False,
    after: str | None = None,
    batch: int = 0,
    even_expired: bool = False,
) -> Iterator[ItemT]:
    """The items of a partition whose sort key starts with `within.sk`, fetched as needed.

    `after` is the rest of a sort key from which to go on; `batch` bounds each call's items.
    """
    request: dict[str, Any] = {"ScanIndexForward": not newest_first}
    if batch:
        request["Limit"] = batch
    if after:
        request["ExclusiveStartKey"] = Key(within.model, within.pk, within.sk + after).raw
    items = (load(within.model, raw) for raw in _queried(within, request))
    return (item for item in items if even_expired or not item.expired)


def keys_in(pk: str) -> Iterator[Key[Item]]:
    """Keys alone, so that no item is missed for being expired, or of a kind not imported."""
    found = _queried(Key(Item, pk, ""), {"ProjectionExpression": "pk, sk"})
    return (Key(Item, pk, raw["sk"]["S"]) for raw in found)


def page(
    within: Key[ItemT],
    *,
    cursor: str | None,
    size: int,
    keep: Callable[[ItemT], bool] = lambda _: True,
) -> tuple[list[ItemT], str | None]:
    """Up to `size` items, newest first, and the cursor for the rest if there are more."""
    items: list[ItemT] = []
    for item in filter(keep, query(within, newest_first=True, after=cursor, batch=4 * size)):
        if len(items) == size:
            return items, items[-1].sk.removeprefix(within.sk)
        items.append(item)
    return items, None


def _queried(within: Key[Item], options: dict[str, Any]) -> Iterator[RawItem]:
    request: dict[str, Any] = {
        "TableName": table_name(),
        "ConsistentRead": True,
        **options,
        "KeyConditionExpression": "pk = :pk",
        "ExpressionAttributeValues": {":pk": {"S": within.pk}},
    }
    if within.sk:
        request["KeyConditionExpression"] += " AND begins_with(sk, :sk)"
        request["ExpressionAttributeValues"][":sk"] = {"S": within.sk}
    while True:
        answer = retry_on_conflict(lambda: call("query", **request), seconds=3)
        yield from answer["Items"]
        if "LastEvaluatedKey" not in answer:
            return
        request["ExclusiveStartKey"] = answer["LastEvaluatedKey"]
