"""Work that the table shows to be undone, whatever has become of the stream's records of it."""

from dealt_core import clock
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import OutboxJob
from dealt_core.platform.store.calls import table_name
from dealt_core.players.profiles import AccountStatus, Profile
from dealt_core.workflows import erasure
from dealt_core.workflows.jobs import Banned
from dealt_infra.admin.lasting import key_of, kind
from dealt_infra.admin.restore import scan
from dealt_infra.admin.target import Target

STREAM_SECONDS = 24 * 3600  # a newer job is still on the stream, or the queue points to it
_UNFINISHED = {
    "FilterExpression": "(#kind = :job AND #state = :due) OR #standing IN (:leaving, :banned)",
    "ExpressionAttributeNames": {f"#{name}": name for name in ("kind", "state", "standing")},
    "ExpressionAttributeValues": {
        ":job": {"S": "errand"},
        ":due": {"S": outbox.DUE},
        ":leaving": {"S": AccountStatus.LEAVING.value},
        ":banned": {"S": AccountStatus.BANNED.value},
    },
}


def resume(target: Target) -> int:
    """Puts it on the stream. Gives how many jobs and deletions there were."""
    found = 0
    for item in list(scan(target.client("dynamodb"), table_name(), **_UNFINISHED)):
        if kind(item) == "errand":
            if store.load(OutboxJob, item).created_at < clock.epoch() - STREAM_SECONDS:
                found += store.try_write(outbox.requeue(*key_of(item)))
        elif kind(item) != "profile":
            continue
        elif (profile := store.load(Profile, item)).standing == AccountStatus.LEAVING:
            found += store.try_write(*map(store.put, erasure.jobs(profile.player)))
        else:  # nothing shows whether a ban has reached every game, and it is safe to repeat
            store.try_write(outbox.enqueue(profile.pk, "again", Banned(profile.player)))
    return found
