"""Reads. All are strongly consistent, by key or within one partition, and skip expired items."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, ClassVar, Generic

from pynamodb.pagination import PageIterator

from dealt_core import clock
from dealt_core.platform.formats import NewerFormat
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store.calls import (
    TransientStoreError,
    connection,
    table_name,
    translated_errors,
)
from dealt_core.platform.store.item import (
    Item,
    ItemT,
    Key,
    RawItem,
    kind_of,
    load,
    require_known_format,
)
from dealt_core.platform.store.writes import Write

MOST_KEYS = 100  # DynamoDB's limit for one BatchGetItem


class NotRead(LookupError):
    """A key was looked up that had not been read. None would pass for "there is no such item"."""


class ReadItems:
    """What one or more reads brought, by key."""

    def __init__(self, items: dict[tuple[str, str], RawItem | None]) -> None:
        self._items = items

    def get(self, key: Key[ItemT]) -> ItemT | None:
        item = self.even_expired(key)
        return None if item is None or item.expired else item

    def even_expired(self, key: Key[ItemT]) -> ItemT | None:
        """For deletion, which must also reach what TTL has yet to remove."""
        if (key.pk, key.sk) not in self._items:
            raise NotRead(key.model.__name__)
        raw = self._items[key.pk, key.sk]
        return load(key.model, raw) if raw else None

    def fetch(self, *keys: Key[Item]) -> "ReadItems":
        """Read these keys too. It makes no call if they have all been read."""
        self._items |= read(*(key for key in keys if (key.pk, key.sk) not in self._items))._items
        return self

    def after(self, writes: Iterable[Write]) -> "ReadItems":
        """As the store stands once these have landed. An updated item must be read again."""
        items = dict(self._items)
        for write in writes:
            if write.verb == "Update":
                items.pop((write.key.pk, write.key.sk), None)
            elif write.verb != "ConditionCheck":
                items[write.key.pk, write.key.sk] = write.request.get("Item")
        return ReadItems(items)


class CachedItem(Generic[ItemT]):
    """An item that every function needs and that seldom changes.

    Once the copy is older than `seconds`, the next `read` brings the item along. So it costs no
    call, and whoever has read anything has a copy that is no older than that.
    """

    every: ClassVar[list["CachedItem[Any]"]] = []

    def __init__(self, key: Key[ItemT], *, seconds: int) -> None:
        self.key, self._seconds = key, seconds
        self.item: ItemT | None = None
        self._read_at: int | None = None
        self.every.append(self)

    @property
    def stale(self) -> bool:
        return self._read_at is None or not 0 <= clock.epoch() - self._read_at < self._seconds

    def forget(self) -> None:
        self._read_at = None

    def take(self, found: ReadItems) -> None:
        with suppress(NewerFormat):  # it must not fail the read that it came with
            self.item = found.get(self.key)
        self._read_at = clock.epoch()


def read(*keys: Key[Item]) -> ReadItems:
    """Several items in one call. They are not one snapshot, so writes carry conditions."""
    room = any(key.storable for key in keys) and len(keys) + len(CachedItem.every) <= MOST_KEYS
    riding = [cached for cached in CachedItem.every if room and cached.stale]
    keys = (*keys, *(cached.key for cached in riding))
    items: dict[tuple[str, str], RawItem | None] = {(key.pk, key.sk): None for key in keys}
    wanted: list[Any] = list({(key.pk, key.sk): key.raw for key in keys if key.storable}.values())

    def read_some() -> None:
        # `Model.batch_get` would ask again for unprocessed keys with no pause and no end.
        name = table_name()
        with translated_errors():
            answer = connection().batch_get_item(name, wanted[:MOST_KEYS], consistent_read=True)
        items.update({(i["pk"]["S"], i["sk"]["S"]): i for i in answer["Responses"].get(name, [])})
        unread = answer.get("UnprocessedKeys", {}).get(name, {}).get("Keys", [])
        wanted[:MOST_KEYS] = unread
        if unread:
            raise TransientStoreError("UnprocessedKeys")

    while wanted:
        retry_on_conflict(read_some, seconds=3)
    found = ReadItems(items)
    for cached in riding:
        cached.take(found)
    return found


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
    start = Key(within.model, within.pk, within.sk + after).raw if after else None
    found = _queried(
        within, scan_index_forward=not newest_first, limit=batch or None, exclusive_start_key=start
    )
    # An item of a kind that a later release added is skipped.
    known = (raw for raw in found if require_known_format(raw) and kind_of(raw))
    items = (load(within.model, raw) for raw in known)
    return (item for item in items if even_expired or not item.expired)


def keys_in(pk: str) -> Iterator[Key[Item]]:
    """Keys alone, so that no item is missed for being expired, or of a kind not imported."""
    found = _queried(Key(Item, pk, ""), attributes_to_get=["pk", "sk"])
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


def _queried(within: Key[Item], **options: Any) -> Iterator[RawItem]:
    def one_page(**request: Any) -> dict[str, Any]:
        def attempt() -> dict[str, Any]:
            with translated_errors():
                return connection().query(table_name(), within.pk, consistent_read=True, **request)

        return retry_on_conflict(attempt, seconds=3)

    prefix = Item.sk.startswith(within.sk) if within.sk else None
    pages: PageIterator[Any] = PageIterator(
        one_page, (), {"range_key_condition": prefix, **options}
    )
    return (raw for answer in pages for raw in answer["Items"])
