"""The one DynamoDB table. docs/storage.md lists its keys."""

from dealt_core.store.calls import Hiccup, LostRace, call
from dealt_core.store.item import FORMAT, Item, JsonAttribute, Key, NewerFormat, load
from dealt_core.store.reads import Found, get, keys_in, page, query, read
from dealt_core.store.writes import Write, check, delete, put, update, vacant, write, write_once

__all__ = [
    "FORMAT",
    "Found",
    "Hiccup",
    "Item",
    "JsonAttribute",
    "Key",
    "LostRace",
    "NewerFormat",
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
    "update",
    "vacant",
    "write",
    "write_once",
]
