"""One-time EventBridge schedules that wake the deadlines function, then delete themselves."""

import json
from datetime import datetime

from botocore.exceptions import ClientError

from dealt_core import clock
from dealt_core.platform import aws, logs
from dealt_core.platform.settings import env

MINUTE = 60
LEAD_SECONDS = 5  # AWS does not say what it does with a time that has passed


def wake(name: str, *, at: datetime, message: dict[str, str]) -> None:
    """Named from its subject and its minute, so asking twice makes one schedule."""
    seconds = max(clock.epoch(at), clock.epoch() + LEAD_SECONDS)
    minute = clock.from_epoch(-(-seconds // MINUTE) * MINUTE)  # up, so that it is never early
    try:
        aws.client("scheduler").create_schedule(
            Name=f"{name}-{minute:%Y%m%d%H%M}",
            GroupName=env.schedule_group,
            ScheduleExpression=f"at({minute:%Y-%m-%dT%H:%M:%S})",
            ScheduleExpressionTimezone="UTC",
            FlexibleTimeWindow={"Mode": "OFF"},
            ActionAfterCompletion="DELETE",
            Target={
                "Arn": env.deadlines_arn,
                "RoleArn": env.scheduler_role_arn,
                "Input": json.dumps({**message, "trace": logs.correlation_id()}),
            },
        )
    except ClientError as error:
        if error.response["Error"].get("Code") != "ConflictException":
            raise
