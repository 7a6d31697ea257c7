"""Handing pushes to SNS: for Apple and Google, or for the function that sends those of the web."""

import json
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError

from dealt_core import clock
from dealt_core.notifications import devices
from dealt_core.notifications.devices import Device, Platform
from dealt_core.notifications.native_payloads import sns_message
from dealt_core.notifications.pushes import Delivery, Push, PushJob, cards_waiting
from dealt_core.platform import aws, logs, outbox, store
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.settings import Required
from dealt_core.platform.store import ReadItems

WEB_PUSH_TAKES = timedelta(minutes=10)  # at the most, with Lambda's two retries


class _Settings:
    web_push_topic_arn = Required()


class Pusher:
    """Pushes one job's notices, and counts each reader's badge once."""

    def __init__(self, found: ReadItems) -> None:
        self._found = found
        self._badges: dict[str, int] = {}

    def push(self, delivery: Delivery) -> None:
        """A push that SNS refuses becomes a job of its own, so that it holds up no other."""
        if delivery.device.platform == Platform.WEB:
            backstop = outbox.asleep(delivery.job.row(), until=clock.now() + WEB_PUSH_TAKES)
            store.try_write(store.put(backstop))
        try:
            self.hand_over(delivery)
        except RetryLater:
            delivery.failed(again_in=timedelta())
            delivery.job.done()

    def hand_over(self, delivery: Delivery) -> None:
        if delivery.device.platform == Platform.WEB:
            message = json.dumps({**asdict(delivery.job), "trace": logs.correlation_id()})
            _publish(TopicArn=_Settings().web_push_topic_arn, Message=message)
        elif _publish_to_phone(delivery.device, self._worded(delivery)):
            delivery.went()
        else:
            delivery.device_gone()

    def _worded(self, delivery: Delivery) -> Push:
        player = delivery.reader.player
        if player not in self._badges:
            self._badges[player] = cards_waiting(player, self._found)
        return delivery.push(self._found, badge=self._badges[player])


def push_again(job: PushJob) -> None:
    if clock.epoch() < job.not_before:
        raise RetryLater("a push service needs time", until=clock.from_epoch(job.not_before))
    delivery = Delivery.of(job)
    if delivery is None or delivery.device.endpoint is None:
        return
    Pusher(store.read()).hand_over(delivery)
    if delivery.device.platform == Platform.WEB:
        raise RetryLater("the web push function deletes it", until=clock.now() + WEB_PUSH_TAKES)


def _publish(**request: Any) -> None:
    try:
        aws.client("sns").publish(**request)
    except (ClientError, BotoCoreError) as error:
        code = devices.refusal(error)[0]
        if code in devices.MISCONFIGURED:
            logs.logger.error("SNS is not set up for pushes", cause=code)
        raise RetryLater(code) from error


def _publish_to_phone(device: Device, push: Push) -> bool:
    """False if the phone has gone."""
    message = sns_message(Platform(device.platform), push)
    try:
        _publish(TargetArn=device.endpoint, MessageStructure="json", **message)
    except RetryLater as refusal:
        code, words = devices.refusal(refusal.__cause__)
        missing = code == "NotFound" or (code == "InvalidParameter" and "No endpoint" in words)
        if missing and _mended(device):
            raise
        if missing or code == "EndpointDisabled":
            return False
        if code not in ("InvalidParameter", "ParameterValueInvalid"):
            raise
        logs.logger.error("SNS will never take this push", cause=code)
    return True


def _mended(device: Device) -> bool:
    try:
        return devices.mend(device)
    except (ClientError, BotoCoreError) as error:
        raise RetryLater(type(error).__name__) from error
