"""Plain AWS calls, for tests of the runner itself."""

from contextlib import contextmanager

import botocore.session
import pytest
from botocore.config import Config
from botocore.exceptions import ClientError

from dealt_core.platform import aws

TABLE = "dealt-local-Store"


def call(stack, service, operation, function=None, endpoint=None, **request):
    """As a function of the template, or as the operator."""
    with stack.acting_as(function):
        return getattr(aws.client(service, endpoint), operation)(**request)


def key(pk, sk="S"):
    return {"pk": {"S": pk}, "sk": {"S": sk}}


def item(pk, sk="S", **attributes):
    typed = {n: {"S": v} if isinstance(v, str) else {"N": str(v)} for n, v in attributes.items()}
    return key(pk, sk) | typed


def put(stack, pk, sk="S", **attributes):
    call(stack, "dynamodb", "put_item", TableName=TABLE, Item=item(pk, sk, **attributes))


def put_outbox_job(stack, pk, **attributes):
    """An item that passes the stream's filter."""
    put(stack, pk, kind="errand", state="due", **attributes)


def schedule(stack, at="2027-01-01T12:10:00", **changes):
    """A valid CreateSchedule request."""
    variables = stack.blueprint.functions["OutboxFunction"].environment
    target = {"Arn": variables["DEADLINES_ARN"], "RoleArn": variables["SCHEDULER_ROLE_ARN"]}
    return {
        "Name": "one",
        "GroupName": variables["SCHEDULE_GROUP"],
        "ScheduleExpression": f"at({at})",
        "FlexibleTimeWindow": {"Mode": "OFF"},
        "ActionAfterCompletion": "DELETE",
        **changes,
        "Target": {**target, "Input": "{}", **changes.get("Target", {})},
    }


def stand_in(stack, function, answer=lambda event: None):
    """Replace a function's handler. Gives the list in which its events gather."""
    events = []

    def handler(event, context):
        events.append(event)
        return answer(event)

    stack.lambdas.stand_ins[function] = handler
    return events


def operators_client(server, service, path=""):
    return botocore.session.get_session().create_client(
        service,
        endpoint_url=f"{server.url}/_dev/aws{path}",
        config=Config(retries={"total_max_attempts": 1}, proxies={}),
    )


@contextmanager
def refused(code):
    with pytest.raises(ClientError) as raised:
        yield
    assert raised.value.response["Error"]["Code"] == code, raised.value
