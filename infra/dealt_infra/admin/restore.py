"""Making the stack's table hold what a backup holds.

DynamoDB restores only into a new table, with no stream and no TTL, which the stack knows nothing
of. Copying it back keeps the stack's own table, and with it every setting, grant and URL.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import Any

from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.news import news
from dealt_core.platform import outbox, store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store.calls import table_name
from dealt_core.platform.store.item import RawItem, require_known_format
from dealt_core.players.profiles import AccountStatus, Profile
from dealt_infra.admin.target import Target
from dealt_infra.admin.terminal import Refusal, Row, confirm

BATCH = 25  # DynamoDB's limit for one BatchWriteItem

Place = tuple[str, str]


@dataclass
class Contents:
    digests: dict[Place, bytes] = field(default_factory=dict)
    standings: dict[str, str] = field(default_factory=dict)


def roll_back(target: Target, backup: str, *, yes: bool) -> Row:
    """Safe to run again if it is cut short: it writes only what still differs."""
    if backup == table_name():
        raise Refusal(f"{backup} is the stack's own table. Name the restored one.")
    scan = partial(_scan, target.client("dynamodb"))
    then, now = _survey(_checked(scan(backup), backup)), _survey(scan(table_name()))
    if not then.digests:
        raise Refusal(f"{backup} is empty.")
    changed = {place for place, digest in then.digests.items() if now.digests.get(place) != digest}
    added = sorted(now.digests.keys() - then.digests.keys())
    plan = {"items_written": len(changed), "items_deleted": len(added), **_undone(then, now)}
    if not yes:
        confirm(plan, f"Replace what {table_name()} holds with what {backup} holds?")

    _write({"DeleteRequest": {"Key": {"pk": {"S": pk}, "sk": {"S": sk}}}} for pk, sk in added)
    # Outbox jobs go last: the outbox may run one at once, and it must find what it is about.
    jobs: list[RawItem] = []

    def the_rest() -> Iterator[RawItem]:
        for item in scan(backup):
            kind, differs = item["kind"]["S"], _place(item) in changed
            if kind == "table":
                jobs.extend(_timers(store.load(TableItem, item)))
            if differs and kind == "errand":
                jobs.append(item)
            elif differs:
                yield item

    _write({"PutRequest": {"Item": item}} for item in the_rest())
    last = {_place(item): item for item in jobs}
    _write({"PutRequest": {"Item": item}} for item in last.values())
    return plan


def _scan(dynamodb: Any, table: str) -> Iterator[RawItem]:
    pages = dynamodb.get_paginator("scan").paginate(TableName=table, ConsistentRead=True)
    return chain.from_iterable(page["Items"] for page in pages)


def _checked(items: Iterable[RawItem], backup: str) -> Iterator[RawItem]:
    for item in items:
        if not {"pk", "sk", "kind", "format"} <= item.keys():
            raise Refusal(f"{backup} is not a copy of Dealt's table.")
        require_known_format(item)
        yield item


def _place(item: RawItem) -> Place:
    return item["pk"]["S"], item["sk"]["S"]


def _survey(items: Iterable[RawItem]) -> Contents:
    contents = Contents()
    for item in items:
        spelt = json.dumps(item, sort_keys=True, default=repr).encode()
        contents.digests[_place(item)] = hashlib.sha256(spelt).digest()
        if item.get("kind") == {"S": "profile"} and "standing" in item:
            player = item["pk"]["S"].removeprefix(Profile.key("").pk)
            contents.standings[player] = item["standing"]["S"]
    return contents


def _undone(then: Contents, now: Contents) -> Row:
    """Deletions and bans made since the backup, which the operator must make again."""
    if not now.digests:
        return {"players_undeleted": [], "players_unbanned": []}  # a new stack cannot know
    changes = {
        player: standing
        for player, was in sorted(then.standings.items())
        if (standing := now.standings.get(player, AccountStatus.LEAVING)) != was
    }
    return {
        "players_undeleted": [
            p for p, standing in changes.items() if standing == AccountStatus.LEAVING
        ],
        "players_unbanned": [
            p for p, standing in changes.items() if standing == AccountStatus.BANNED
        ],
    }


def _timers(item: TableItem) -> Iterator[RawItem]:
    """Schedules are in no backup, and some have fired since: the outbox sets them again."""
    told = news(None, item.unpacked(), ())
    if told.wake_at:
        yield outbox.job(item.pk, "restored", told).serialize()


def _write(requests: Iterator[dict[str, Any]]) -> None:
    def send(batch: list[dict[str, Any]]) -> None:
        answer = store.call("batch_write_item", RequestItems={table_name(): batch})
        batch[:] = answer.get("UnprocessedItems", {}).get(table_name(), [])
        if batch:
            raise store.TransientStoreError("UnprocessedItems")

    while batch := list(islice(requests, BATCH)):
        retry_on_conflict(partial(send, batch), seconds=60)
