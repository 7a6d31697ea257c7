"""Telling the operator of a new report: the app stores expect action within a day."""

from botocore.exceptions import BotoCoreError, ClientError

from dealt_core.platform import aws, settings
from dealt_core.platform.outbox import RetryLater


def alert(*, report: str) -> None:
    """It holds no text from the report, which could not be deleted from a mailbox later."""
    try:
        aws.client("sns").publish(
            TopicArn=settings.required("ALERTS_TOPIC_ARN"),
            Subject="Dealt: a new report",
            Message=f"A player has filed report {report}. Read it with `dealt admin reports`.",
        )
    except (ClientError, BotoCoreError) as error:
        raise RetryLater(type(error).__name__) from error
