"""SES's bounces and complaints, by way of SNS. SES pauses a sender who ignores them."""

import json
from email.utils import parseaddr
from typing import Any

from aws_lambda_powertools.utilities.data_classes import SNSEvent

from dealt_core.platform import store
from dealt_core.platform.logs import logger
from dealt_core.players import reach
from dealt_core.players.addresses import Suppressed
from dealt_core.players.emails import EmailOwner


def lambda_handler(event: dict[str, Any], context: object) -> None:
    for record in SNSEvent(event).records:
        try:
            feedback = json.loads(record.sns.message)
        except ValueError:
            continue  # SES tries a new destination with a line of plain text
        cause, recipients = _to_suppress(feedback)
        for recipient in recipients:
            address = parseaddr(recipient["emailAddress"])[1]
            owner = store.get(EmailOwner.key(address))
            rechecked = [reach.changed(owner.owner)] if owner else []
            store.try_write(store.put(Suppressed.key(address).new(cause=cause)), *rechecked)
            logger.info("address suppressed", cause=cause, message_id=feedback["mail"]["messageId"])


def _to_suppress(feedback: dict[str, Any]) -> tuple[str, list[dict[str, str]]]:
    if complaint := feedback.get("complaint"):
        mistaken = complaint.get("complaintFeedbackType") == "not-spam"
        return "complaint", [] if mistaken else complaint["complainedRecipients"]
    bounce = feedback.get("bounce") or {}
    # A full mailbox or an out-of-office reply bounces too, and must not lock its owner out.
    return "bounce", bounce["bouncedRecipients"] if bounce.get("bounceType") == "Permanent" else []
