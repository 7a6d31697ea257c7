"""The one DynamoDB table. docs/storage.md lists its keys."""

from dealt_core.platform.formats import FORMAT, NewerFormat
from dealt_core.platform.store.calls import ConditionFailed, TransientStoreError, call
from dealt_core.platform.store.item import (
    Item,
    JsonAttribute,
    Key,
    RawItem,
    StringListAttribute,
    Upgrades,
    load,
)
from dealt_core.platform.store.reads import NotRead, ReadItems, get, keys_in, page, query, read
from dealt_core.platform.store.writes import (
    Write,
    check,
    delete,
    put,
    try_write,
    update,
    vacant,
    write,
)

__all__ = [
    "FORMAT",
    "ConditionFailed",
    "Item",
    "JsonAttribute",
    "Key",
    "NewerFormat",
    "NotRead",
    "RawItem",
    "ReadItems",
    "StringListAttribute",
    "TransientStoreError",
    "Upgrades",
    "Write",
    "call",
    "check",
    "delete",
    "get",
    "keys_in",
    "load",
    "page",
    "put",
    "query",
    "read",
    "try_write",
    "update",
    "vacant",
    "write",
]
