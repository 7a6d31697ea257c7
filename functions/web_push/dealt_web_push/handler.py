"""The outbox names a notice and a browser, by way of SNS."""

import json
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any

from aws_lambda_powertools.utilities.data_classes import SNSEvent

from dealt_core import clock
from dealt_core.notifications import subscriptions
from dealt_core.notifications.pushes import WORTH_SHOWING_FOR, Delivery, PushJob
from dealt_core.notifications.web_push import sealed
from dealt_core.platform import logs, outbound

LONGEST_WAIT = timedelta(hours=2)

_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_FOR_GOOD = (400, 401, 403, 413)


def lambda_handler(event: dict[str, Any], context: object) -> None:
    for record in SNSEvent(event).records:
        message = json.loads(record.sns.message)
        logs.correlate(message.get("trace", ""))
        job = PushJob.read(message)
        if delivery := Delivery.of(job):
            _send(delivery)
        job.done()  # until now it waited in the outbox, in case this function never got so far


def _send(delivery: Delivery) -> None:
    device = delivery.device
    origin = subscriptions.origin(device.endpoint)
    if origin is None:  # the operator has taken its host off the list
        delivery.device_gone()
        return
    wait = min(timedelta(minutes=2 ** min(delivery.failures, 10)), LONGEST_WAIT)
    try:
        answer = outbound.post(device.endpoint, *sealed(delivery.push(), device, origin=origin))
    except outbound.Unreachable as silence:
        logs.logger.warning("web push failed", service=origin, cause=str(silence))
        delivery.failed(again_in=wait)
        return
    if 200 <= answer.status < 300:
        delivery.went()
    elif answer.status in _GONE:
        delivery.device_gone()
    else:
        logs.logger.warning("web push failed", service=origin, cause=answer.status)
        asked = min(_retry_after(answer.headers.get("retry-after", "")), WORTH_SHOWING_FOR)
        delivery.failed(again_in=None if answer.status in _FOR_GOOD else max(wait, asked))


def _retry_after(header: str) -> timedelta:
    """It is a number of seconds or a date."""
    try:
        if header.strip().isdecimal():
            return timedelta(seconds=int(header))
        return parsedate_to_datetime(header) - clock.now()
    except (ValueError, TypeError, OverflowError):
        return timedelta()
