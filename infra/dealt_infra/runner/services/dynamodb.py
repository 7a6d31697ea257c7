"""The table: the engine's answers, saved before they are given, with their cost and TTL."""

import json
from math import ceil

from dealt_infra.runner.clocks import Agenda
from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.journal import CannotWrite, Row
from dealt_infra.runner.services.engine import Change, Engine, Item, size
from dealt_infra.runner.services.stream import Stream

ITEMS = "items"
READ_UNIT, WRITE_UNIT = 4096, 1024


class Table:
    def __init__(self, stack_context: StackContext, stream: Stream, *, metered: bool) -> None:
        self._stack_context, self._stream, self._metered = stack_context, stream, metered
        properties = stack_context.blueprint.table
        self._engine = Engine(stack_context.blueprint.table_name, properties)
        self._key_names = [part["AttributeName"] for part in properties["KeySchema"]]
        ttl = properties.get("TimeToLiveSpecification", {})
        self._ttl_name = ttl["AttributeName"] if ttl.get("Enabled") else None
        self._items = stack_context.journal.shelf(ITEMS)
        self.expiries = Agenda()
        for name, item in self._items.items():
            self._engine.force(item, item)
            self.expiries.set(name, self._expiry(item))

    def items(self) -> list[Item]:
        with self._stack_context.journal.lock:
            text = json.dumps([self._items[name] for name in sorted(self._items)])
        return list(json.loads(text))

    def handle(self, call: Call) -> Json:
        # botocore makes up a token for its own retries, which are off; the engine would keep it.
        call.request.pop("ClientRequestToken", None)
        with self._stack_context.journal.lock:
            before = self._sizes_written(call)
            try:
                answer, changes = self._engine.call(call.operation, call.request)
            except AwsError as error:
                if error.code.startswith(("ConditionalCheckFailed", "TransactionCanceled")):
                    call.write_units = _write_units(call, before, before)
                raise
            self._save(changes)
            call.write_units = _write_units(call, before, self._sizes_written(call))
        call.read_units = _read_units(call, answer) if self._metered else 0
        return answer

    def expire_next(self) -> bool:
        """Remove the item that expired first, as TTL does, if any has."""
        with self._stack_context.journal.lock:
            name = self.expiries.due(self._stack_context.epoch())
            if name is None:
                return False
            item = self._items[name]
            self._engine.force(item, None)
            self._save([Change(item, None)], by_ttl=True)
            return True

    def close(self) -> None:
        self._engine.close()

    def _save(self, changes: list[Change], *, by_ttl: bool = False) -> None:
        if not changes:
            return
        keys = [self._key(change.new or change.old or {}) for change in changes]
        items, records = [], []
        for key, change in zip(keys, changes, strict=True):
            name = json.dumps([next(iter(part.values())) for part in key.values()])
            items.append(Row(ITEMS, name, change.new))
            records += self._stream.recording(key, change, by_ttl=by_ttl)
        try:
            self._stack_context.journal.commit(*items, *records)
        except CannotWrite:
            for key, change in zip(keys, changes, strict=True):
                self._engine.force(key, change.old)
            raise
        for row in items:
            self.expiries.set(row.key, self._expiry(row.value))
        if records:
            self._stack_context.stirred.set()

    def _key(self, item: Item) -> Item:
        return {name: item[name] for name in self._key_names}

    def _expiry(self, item: Item | None) -> float | None:
        seconds = item.get(self._ttl_name or "", {}).get("N") if item else None
        return None if seconds is None else float(seconds)

    def _sizes_written(self, call: Call) -> list[int]:
        writes = _writes(call) if self._metered else []
        return [size(self._engine.get(w.get("Key") or w.get("Item") or {})) for w in writes]


def _writes(call: Call) -> list[Json]:
    match call.operation:
        case "PutItem" | "UpdateItem" | "DeleteItem":
            return [call.request]
        case "TransactWriteItems":
            actions = call.request.get("TransactItems", [])
        case "BatchWriteItem":
            actions = [a for table in call.request.get("RequestItems", {}).values() for a in table]
        case _:
            return []
    return [write for action in actions for write in action.values()]


def _units(bytes_: int, unit: int) -> int:
    return max(1, ceil(bytes_ / unit))


def _write_units(call: Call, before: list[int], after: list[int]) -> float:
    """The larger of each item's two sizes is billed, and twice over in a transaction."""
    units = sum(_units(max(sizes), WRITE_UNIT) for sizes in zip(before, after, strict=True))
    return units * (2 if call.operation == "TransactWriteItems" else 1)


def _read_units(call: Call, answer: Json) -> float:
    def billed(request: Json, sizes: list[int]) -> float:
        units = sum(_units(bytes_, READ_UNIT) for bytes_ in sizes)
        return units if request.get("ConsistentRead") else units / 2

    match call.operation:
        case "GetItem":
            return billed(call.request, [size(answer.get("Item"))])
        case "Query" | "Scan":
            return billed(call.request, [sum(map(size, answer.get("Items", [])))])
        case "TransactGetItems":
            return 2 * sum(_units(size(r.get("Item")), READ_UNIT) for r in answer["Responses"])
        case "BatchGetItem":
            total = 0.0
            for table, wanted in call.request["RequestItems"].items():
                sizes = [size(item) for item in answer["Responses"].get(table, [])]
                total += billed(wanted, sizes + [0] * (len(wanted["Keys"]) - len(sizes)))
            return total
    return 0
