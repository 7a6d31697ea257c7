"""Making the stack's table hold what a backup holds, but for what `lasting` keeps.

DynamoDB restores only into a new table, with no stream and no TTL, which the stack knows nothing
of. Copying it back keeps the stack's own table, and with it every setting, grant and URL.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from dealt_core.admin.answers import Refusal, Row
from dealt_core.games.tables.items import TableItem
from dealt_core.games.tables.jobs import SetTimer
from dealt_core.games.tables.news import news
from dealt_core.platform import outbox, store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store.calls import table_name
from dealt_core.platform.store.item import RawItem, require_known_format
from dealt_core.players.profiles import AccountStatus, Profile
from dealt_infra.admin.lasting import ItemKey, Present, key_of, kind
from dealt_infra.admin.target import Target
from dealt_infra.admin.terminal import confirm

BATCH = 25  # DynamoDB's limit for one BatchWriteItem


def roll_back(target: Target, backup: str, *, yes: bool) -> Row:
    if backup == table_name():
        raise Refusal(f"{backup} is the stack's own table. Name the restored one.")
    return roll_back_to(partial(scan, target.client("dynamodb"), backup), backup, target, yes=yes)


def roll_back_to(
    backup: Callable[[], Iterable[RawItem]], name: str, target: Target, *, yes: bool
) -> Row:
    """Safe to run again if it is cut short: it writes only what still differs."""
    present, now = Present(), dict[ItemKey, bytes]()
    for item in scan(target.client("dynamodb"), table_name()):
        present.note(item)
        now[key_of(item)] = _digest(item)

    then, standings = dict[ItemKey, bytes](), list[str]()
    for item in present.amended(_checked(backup(), name)):
        then[key_of(item)] = _digest(item)
        if kind(item) == "profile":
            standings.append(store.load(Profile, item).standing)
    changed = {where for where, digest in then.items() if now.get(where) != digest}
    added = sorted(now.keys() - then.keys())
    plan = {
        "items_written": len(changed),
        "items_deleted": len(added),
        "players_still_deleted": standings.count(AccountStatus.LEAVING),
        "players_still_banned": standings.count(AccountStatus.BANNED),
    }
    if not yes:
        confirm(plan, f"Replace the stack's data with what {name} holds?")

    _write({"DeleteRequest": {"Key": {"pk": {"S": pk}, "sk": {"S": sk}}}} for pk, sk in added)
    # A profile follows its tokens, or a second run would take their absence for a sign-out.
    # Outbox jobs go last: the outbox may run one at once, and it must find what it is about.
    later: dict[str, dict[ItemKey, RawItem]] = {"profile": {}, "errand": {}}

    def the_rest() -> Iterator[RawItem]:
        for item in present.amended(backup()):
            if kind(item) == "table":
                later["errand"].update(
                    {key_of(job): job for job in _timers(store.load(TableItem, item))}
                )
            if key_of(item) in changed and kind(item) in later:
                later[kind(item)][key_of(item)] = item
            elif key_of(item) in changed:
                changed.remove(key_of(item))
                yield item

    for items in (the_rest(), *(of_a_kind.values() for of_a_kind in later.values())):
        _write({"PutRequest": {"Item": item}} for item in items)
    return plan


def scan(dynamodb: Any, table: str, **options: Any) -> Iterator[RawItem]:
    pages = dynamodb.get_paginator("scan").paginate(TableName=table, ConsistentRead=True, **options)
    return chain.from_iterable(page["Items"] for page in pages)


def _checked(items: Iterable[RawItem], backup: str) -> Iterator[RawItem]:
    item = None
    for item in items:
        if not {"pk", "sk", "kind", "format"} <= item.keys():
            raise Refusal(f"{backup} is not a copy of Dealt's table.")
        require_known_format(item)
        yield item
    if item is None:
        raise Refusal(f"{backup} is empty.")


def _digest(item: RawItem) -> bytes:
    return hashlib.sha256(json.dumps(item, sort_keys=True, default=repr).encode()).digest()


def _timers(item: TableItem) -> Iterator[RawItem]:
    """Schedules are in no backup, and some have fired since: the outbox sets them again."""
    table = item.unpacked()
    for due in news(None, table, ()).wake_at:
        yield outbox.job(item.pk, f"restored-{due}", SetTimer(table.id, due)).serialize()


def _write(requests: Iterator[dict[str, Any]]) -> None:
    def send(batch: list[dict[str, Any]]) -> None:
        answer = store.call("batch_write_item", RequestItems={table_name(): batch})
        batch[:] = answer.get("UnprocessedItems", {}).get(table_name(), [])
        if batch:
            raise store.TransientStoreError("UnprocessedItems")

    while batch := list(islice(requests, BATCH)):
        retry_on_conflict(partial(send, batch), seconds=60)
