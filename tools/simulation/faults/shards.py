"""The stream with several shards, so that order holds for each item and no further."""

import zlib

from dealt_infra.runner.context import Json
from dealt_infra.runner.stack import Stack
from tools.simulation.faults.plan import Fault, FaultPlan
from tools.simulation.loop import HOUR, Loop
from tools.simulation.trace import Trace

POLL_SECONDS = 0.25
OPERATOR_ASLEEP = 12 * HOUR


class Shards:
    def __init__(self, stack: Stack, loop: Loop, fault_plan: FaultPlan, diary: Trace) -> None:
        self._stream, self._loop, self._fault_plan = stack.stream, loop, fault_plan
        self._counts = diary.counts
        mapping = stack.blueprint.mapping
        self._size, self._retries = int(mapping["BatchSize"]), int(mapping["MaximumRetryAttempts"])
        self._shards: list[list[Json]] = [[] for _ in range(fault_plan.rng.choice((1, 3, 10)))]

    def add(self, record: Json) -> None:
        key = str(record["dynamodb"]["Keys"]).encode()
        shard = self._shards[zlib.crc32(key) % len(self._shards)]
        if not shard:
            self._loop.spawn(self._empty, shard)
        shard.append(record)

    def _empty(self, shard: list[Json]) -> None:
        fault_plan = self._fault_plan
        while shard:
            self._loop.sleep(fault_plan.rng.uniform(0, POLL_SECONDS))
            batch = shard[: self._size]
            # Dropped unseen, it is as if every attempt had died before its first call.
            if left := batch if fault_plan.brews(Fault.BATCH_DROPPED) else self._deliver(batch):
                self._give_up(left)
            elif fault_plan.strikes(Fault.BATCH_REPEATED):
                self._attempt(batch)
            del shard[: len(batch)]

    def _deliver(self, batch: list[Json]) -> list[Json]:
        """What is left of it after every retry."""
        for failures in range(self._retries + 1):
            left = self._attempt(batch)
            if not left:
                return []
            if len(left) < len(batch):
                self._fault_plan.count(Fault.BATCH_HALF_FAILED)
            batch = left
            self._loop.sleep(self._fault_plan.rng.uniform(0, 0.05 * 2**failures))
        return batch

    def _give_up(self, records: list[Json]) -> None:
        """Of what TTL has removed the record is the last copy, so the operator replays those.

        Everything else has to come back by itself.
        """
        self._fault_plan.count(Fault.BATCH_DROPPED)
        wait = self._fault_plan.rng.uniform(0, OPERATOR_ASLEEP)
        for record in records:
            by_ttl = "userIdentity" in record
            self._counts[f"records dropped, and {'replayed' if by_ttl else 'never replayed'}"] += 1
            if by_ttl:
                self._loop.spawn(self.add, record, after=wait)

    def _attempt(self, batch: list[Json]) -> list[Json]:
        """The records from which Lambda would start again."""
        self._loop.task.struck = False
        outcome = self._stream.invoke(batch)
        if outcome.error:
            return batch
        failed = {failure["itemIdentifier"] for failure in outcome.result["batchItemFailures"]}
        for at, record in enumerate(batch):
            if record["dynamodb"]["SequenceNumber"] in failed:
                return batch[at:]
        return []
