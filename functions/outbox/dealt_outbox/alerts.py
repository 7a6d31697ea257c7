"""Telling the operator of a new report: the app stores expect action within a day."""

from botocore.exceptions import BotoCoreError, ClientError

from dealt_core.platform import aws
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.settings import env


def alert(*, report: str) -> None:
    """It holds no text from the report, which could not be deleted from a mailbox later."""
    try:
        aws.client("sns").publish(
            TopicArn=env.alerts_topic_arn,
            Subject="Dealt: a new report",
            Message=f"A player has filed report {report}. Read it with `dealt admin reports`.",
        )
    except (ClientError, BotoCoreError) as error:
        raise RetryLater(type(error).__name__) from error
