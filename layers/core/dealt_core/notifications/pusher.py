"""Handing pushes to SNS: for Apple and Google, or for the function that sends those of the web."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError

from dealt_core import clock
from dealt_core.notifications import devices, native_payloads, policy
from dealt_core.notifications.devices import Device, Platform
from dealt_core.notifications.pushes import Delivery, PushJob
from dealt_core.platform import aws, logs, outbox, store
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.store import ReadItems

WEB_PUSH_TAKES = timedelta(minutes=10)  # at the most, with Lambda's two retries


def push(delivery: Delivery, found: ReadItems, tables: Collection[str] | None) -> None:
    """A push that SNS refuses becomes a job of its own, so that it holds up no other."""
    try:
        if delivery.device.native:
            _to_phone(delivery, found, tables)
        else:
            backstop = outbox.asleep(delivery.job.row(), until=clock.now() + WEB_PUSH_TAKES)
            store.try_write(store.put(backstop))
            _to_browser(delivery)
    except RetryLater:
        delivery.failed(again_in=timedelta())
        delivery.job.done()


def push_again(job: PushJob) -> None:
    if clock.epoch() < job.not_before:
        raise RetryLater("a push service needs time", until=clock.from_epoch(job.not_before))
    delivery = Delivery.of(job)
    if delivery is None or not delivery.device.usable:
        return
    if delivery.device.native:
        _to_phone(delivery, store.read(), None)
    else:
        _to_browser(delivery)
        raise RetryLater("the web push function deletes it", until=clock.now() + WEB_PUSH_TAKES)


def push_badge(device: Device, badge: int, *, table: str) -> None:
    """It is not tried again: the next push, or opening the app, sets the badge too."""
    with suppress(RetryLater):
        _publish(**native_payloads.badge(device, badge, table=table))


def _to_browser(delivery: Delivery) -> None:
    message = json.dumps({**asdict(delivery.job), "trace": logs.correlation_id()})
    _publish(TopicArn=devices.sns_arn(Platform.WEB), Message=message)


def _to_phone(delivery: Delivery, found: ReadItems, tables: Collection[str] | None) -> None:
    device, category = delivery.device, policy.category(delivery.notice)
    try:
        _publish(**native_payloads.alert(device, delivery.push(found, tables), category))
    except RetryLater as refusal:
        code, words = devices.refusal(refusal.__cause__)
        missing = code == "NotFound" or (code == "InvalidParameter" and "No endpoint" in words)
        if missing and _mended(device):
            raise
        if missing or code == "EndpointDisabled":
            delivery.device_gone()
        elif code in ("InvalidParameter", "ParameterValueInvalid"):
            logs.logger.error("SNS will never take this push", cause=code)
            delivery.failed(again_in=None)
        else:
            raise
    else:
        delivery.went()


def _publish(**request: Any) -> None:
    try:
        aws.client("sns").publish(**request)
    except (ClientError, BotoCoreError) as error:
        code = devices.refusal(error)[0]
        if code in devices.MISCONFIGURED:
            logs.logger.error("SNS is not set up for pushes", cause=code)
        raise RetryLater(code) from error


def _mended(device: Device) -> bool:
    try:
        return devices.mend(device)
    except (ClientError, BotoCoreError) as error:
        raise RetryLater(type(error).__name__) from error
