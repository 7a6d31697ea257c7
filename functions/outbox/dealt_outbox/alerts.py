"""Telling the operator of reports, since the app stores expect action within a day.

The first is told at once, and those of the next hour together. No alert holds a report's text,
which could not be deleted from a mailbox later.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice, takewhile

from botocore.exceptions import BotoCoreError, ClientError
from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import clock
from dealt_core.platform import aws, outbox, store
from dealt_core.platform.outbox import Payload, RetryLater
from dealt_core.platform.settings import env
from dealt_core.platform.store import Item, Key
from dealt_core.players.reports import SHARDS, Report, ReportFiled

QUIET_FOR = timedelta(hours=1)
MOST_COUNTED = 100  # in each shard


class LastAlert(Item, discriminator="last_alert"):
    """It is written about once an hour, however many reports there are."""

    at = NumberAttribute()
    about = UnicodeAttribute()  # the job that sends it, which may have to try again


_LAST = Key(LastAlert, "ALERTS", "REPORTS")


@dataclass(frozen=True)
class ReportDigest(Payload):
    KIND = "report_digest"
    IS_MESSAGE = True

    since: int


def alert(job: ReportFiled) -> None:
    last = _claim(job.report)
    if last.about == job.report:
        _publish("Dealt: a new report", "A player has filed a report.", f"/reports/{job.report}")
        return
    digest = outbox.job(_LAST.pk, str(int(last.at)), ReportDigest(int(last.at)))
    if store.get(digest.primary_key) is None:
        store.try_write(store.put(digest, Item.pk.does_not_exist()))


def send_digest(job: ReportDigest) -> None:
    name = f"digest-{job.since}"
    if (last := _claim(name)).about != name:
        raise RetryLater("the operator was told lately", until=_over(last))
    count = 0
    for shard in range(SHARDS):
        newest = store.query(Report.shard(shard), newest_first=True, batch=MOST_COUNTED)
        count += len(list(takewhile(lambda r: r.at >= job.since, islice(newest, MOST_COUNTED))))
    since = clock.rfc3339(clock.from_epoch(job.since))
    _publish("Dealt: more reports", f"Players have filed at least {count} reports since {since}.")


def _claim(about: str) -> LastAlert:
    """The last alert, which is this one if the hour after the one before is over."""
    last = store.get(_LAST)
    if last is None or clock.now() >= _over(last):
        as_read = LastAlert.at == last.at if last else store.vacant()
        ttl = clock.epoch(clock.now() + 2 * QUIET_FOR)
        store.try_write(store.put(_LAST.new(at=clock.epoch(), about=about, ttl=ttl), as_read))
        last = store.get(_LAST)
    if last is None:
        raise RetryLater("the last alert expired just then")
    return last


def _over(last: LastAlert) -> datetime:
    return clock.from_epoch(last.at) + QUIET_FOR


def _publish(subject: str, message: str, page: str = "") -> None:
    try:
        aws.client("sns").publish(
            TopicArn=env.alerts_topic_arn,
            Subject=subject,
            Message=f"{message}\n\n{env.public_url}/operator{page}\n",
        )
    except (ClientError, BotoCoreError) as error:
        raise RetryLater(type(error).__name__) from error
