"""The outbox names a notice and a browser, by way of SNS."""

import json
from typing import Any

from aws_lambda_powertools.utilities.data_classes import SNSEvent

from dealt_core.notifications import web_push
from dealt_core.notifications.pushes import Delivery, PushJob
from dealt_core.platform import logs


def lambda_handler(event: dict[str, Any], context: object) -> None:
    for record in SNSEvent(event).records:
        message = json.loads(record.sns.message)
        logs.correlate(message.get("trace", ""))
        job = PushJob.read(message)
        if delivery := Delivery.of(job):
            web_push.send(delivery)
        job.done()  # until now it waited in the outbox, in case this function never got so far
