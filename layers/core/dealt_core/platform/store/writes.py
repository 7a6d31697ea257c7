"""Writes, described first and then made together. None can touch an item of a newer format."""

from dataclasses import dataclass
from typing import Any

from pynamodb.expressions.condition import Condition
from pynamodb.expressions.update import Action

from dealt_core import clock
from dealt_core.platform.formats import FORMAT
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store.calls import (
    ConditionFailed,
    call,
    connection,
    table_name,
    translated_errors,
)
from dealt_core.platform.store.item import Item, Key

_ALONE = {"Put": "put_item", "Update": "update_item", "Delete": "delete_item"}


@dataclass(frozen=True)
class Write:
    verb: str
    key: Key[Item]
    request: dict[str, Any]

    @property
    def units(self) -> int:
        """About what it costs in a transaction. Only a put's size is known."""
        values = (
            value for typed in self.request.get("Item", {}).values() for value in typed.values()
        )
        return 2 * (1 + sum(len(str(value).encode("utf-8", "replace")) for value in values) // 1024)


def vacant() -> Condition:
    """No item is there, or only an expired one that DynamoDB has yet to remove."""
    condition: Condition = Item.pk.does_not_exist() | (Item.ttl <= clock.epoch())
    return condition


def put(item: Item, only_if: Condition | None = None) -> Write:
    request = item.get_save_kwargs_from_instance(_guarded(only_if))
    return _described(
        "Put", item.primary_key, request | {"Item": {**item.unknown, **request["Item"]}}
    )


def update(key: Key[Item], *actions: Action, only_if: Condition | None = None) -> Write:
    """Change attributes in place. Without a condition, this makes the item if it is missing.

    An older item keeps its format's label, since the rest of it has not been upgraded. So an
    attribute that an upgrade rewrites must be changed with `put`.
    """
    stamp = [Item.kind.set(key.model), Item.format.set(Item.format | FORMAT)]
    request = key.new().get_update_kwargs_from_instance([*stamp, *actions], _guarded(only_if))
    return _described("Update", key, request)


def delete(key: Key[Item], only_if: Condition | None = None) -> Write:
    return _described("Delete", key, key.new().get_delete_kwargs_from_instance(_guarded(only_if)))


def check(key: Key[Item], that: Condition) -> Write:
    request = key.model.get_operation_kwargs_from_class(key.pk, key.sk, _guarded(that))
    return _described("ConditionCheck", key, request)


def write(*writes: Write) -> None:
    """All or nothing. After a TransientStoreError it may have landed all the same."""
    if len(writes) == 1 and writes[0].verb in _ALONE:
        # PynamoDB's single writes cannot ask for the item that failed their condition.
        call(_ALONE[writes[0].verb], **writes[0].request)
    elif writes:
        checks, deletes, puts, updates = (
            [each.request for each in writes if each.verb == verb]
            for verb in ("ConditionCheck", "Delete", "Put", "Update")
        )
        with translated_errors():
            connection().transact_write_items(checks, deletes, puts, updates)


def try_write(*writes: Write) -> bool:
    """For writes that are safe to repeat. It retries, and says whether the conditions held."""

    def attempt() -> bool:
        try:
            write(*writes)
        except ConditionFailed:
            return False
        return True

    return retry_on_conflict(attempt, seconds=3)


def _guarded(condition: Condition | None) -> Condition:
    known: Condition = Item.format.does_not_exist() | (Item.format <= FORMAT)
    return known if condition is None else known & condition


def _described(verb: str, key: Key[Item], request: dict[str, Any]) -> Write:
    extra = {"TableName": table_name(), "ReturnValuesOnConditionCheckFailure": "ALL_OLD"}
    return Write(verb, key, request | extra)
