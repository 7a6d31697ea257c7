"""Reads as weak as DynamoDB's promises: partial, torn, and stale unless they ask not to be."""

from collections.abc import Callable
from typing import NamedTuple

from dealt_infra.runner.context import Call, Json
from dealt_infra.runner.services.engine import Item
from tools.simulation.faults.plan import Fault, FaultPlan
from tools.simulation.loop import Loop

READS = ("BatchGetItem", "GetItem", "Query")
LAG_SECONDS = 2


class _Earlier(NamedTuple):
    item: Item | None
    until: float


class Reads:
    def __init__(self, loop: Loop, fault_plan: FaultPlan) -> None:
        self._loop, self._fault_plan = loop, fault_plan
        self._earlier: dict[tuple[str, str], _Earlier] = {}

    def changed(self, key: Item, old: Item | None) -> None:
        self._earlier[_address(key)] = _Earlier(old, self._loop.time + LAG_SECONDS)

    def answer(self, call: Call, make: Callable[[], Json]) -> Json:
        if call.operation == "BatchGetItem":
            return self._batch(call, make)
        answer = make()
        if call.operation == "Query":
            return answer | {"Items": self._seen(call.request, answer["Items"])}
        found = self._seen(call.request, [answer["Item"]] if "Item" in answer else [])
        return {"Item": found[0]} if found else {}

    def _batch(self, call: Call, make: Callable[[], Json]) -> Json:
        ((table, wanted),) = call.request["RequestItems"].items()
        keys, fault_plan = list(wanted["Keys"]), self._fault_plan

        def read(some: list[Item]) -> list[Item]:
            wanted["Keys"] = some
            return self._seen(wanted, make()["Responses"].get(table, []))

        torn = len(keys) > 1 and fault_plan.strikes(Fault.TORN)
        if not (torn or (len(keys) > 1 and fault_plan.strikes(Fault.UNPROCESSED))):
            return {"Responses": {table: read(keys)}}
        fault_plan.rng.shuffle(keys)
        cut = fault_plan.rng.randrange(1, len(keys))
        items = read(keys[:cut])
        if not torn:
            rest = wanted | {"Keys": keys[cut:]}
            return {"Responses": {table: items}, "UnprocessedKeys": {table: rest}}
        self._loop.sleep(fault_plan.rng.uniform(0, 0.05))
        return {"Responses": {table: items + read(keys[cut:])}}

    def _seen(self, request: Json, items: list[Item]) -> list[Item]:
        if any(float(item["ttl"]["N"]) <= self._loop.time for item in items if "ttl" in item):
            self._fault_plan.count(Fault.EXPIRED_READ)
        if request.get("ConsistentRead"):
            return items
        return [seen for seen in map(self._lagging, items) if seen]

    def _lagging(self, item: Item) -> Item | None:
        earlier = self._earlier.get(_address(item))
        lags = earlier and self._loop.time < earlier.until and self._fault_plan.strikes(Fault.STALE)
        return earlier.item if earlier and lags else item


def _address(item: Item) -> tuple[str, str]:
    return item["pk"]["S"], item["sk"]["S"]
