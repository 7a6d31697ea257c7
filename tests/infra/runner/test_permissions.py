from contextlib import contextmanager

import pytest

from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.permissions import Need, allowing
from dealt_infra.runner.template.blueprint import Role
from tests.support.raw_aws import TABLE, call, item, key, refused, schedule


@contextmanager
def denied(stack, action, code="AccessDeniedException"):
    with refused(code):
        yield
    assert f"not authorized to perform: {action}" in stack.troubles.pop()


def test_an_action_outside_the_policy_is_denied(stack):
    with denied(stack, "dynamodb:Scan"):
        call(stack, "dynamodb", "scan", "CardsFunction", TableName=TABLE)


def test_another_resource_is_denied(stack):
    with denied(stack, "dynamodb:PutItem"):
        call(stack, "dynamodb", "put_item", "CardsFunction", TableName="other", Item=item("a"))


def test_every_action_of_a_transaction_is_checked(stack):
    put = {"Put": {"TableName": TABLE, "Item": item("a")}}
    delete = {"Delete": {"TableName": TABLE, "Key": key("b")}}
    with denied(stack, "dynamodb:DeleteItem"):
        call(
            stack,
            "dynamodb",
            "transact_write_items",
            "BouncesFunction",
            TransactItems=[put, delete],
        )
    assert stack.items() == []
    call(stack, "dynamodb", "transact_write_items", "BouncesFunction", TransactItems=[put])


def test_a_schedule_needs_its_own_group_and_a_role_that_may_be_passed(stack):
    def create(**changes):
        call(stack, "scheduler", "create_schedule", "OutboxFunction", **schedule(stack, **changes))

    with denied(stack, "scheduler:CreateSchedule"):
        create(GroupName="default")
    with denied(stack, "iam:PassRole"):
        create(Target={"RoleArn": stack.blueprint.functions["CardsFunction"].role.arn})
    create()


def test_mail_may_come_only_from_the_sender(stack):
    mail = {
        "Destination": {"ToAddresses": ["ana@example.com"]},
        "Content": {"Simple": {"Subject": {"Data": "a"}, "Body": {"Text": {"Data": "b"}}}},
    }
    with denied(stack, "ses:SendEmail"):
        call(stack, "sesv2", "send_email", "OutboxFunction", FromEmailAddress="x@y.example", **mail)


def test_asking_about_a_socket_is_another_right_than_posting_to_it(stack):
    endpoint = stack.blueprint.outputs["SocketEndpoint"]
    as_crapette = {"function": "CrapetteFunction", "endpoint": endpoint, "ConnectionId": "a="}
    with denied(stack, "execute-api:ManageConnections"):
        call(stack, "apigatewaymanagementapi", "get_connection", **as_crapette)
    with refused("GoneException"):
        call(stack, "apigatewaymanagementapi", "post_to_connection", Data=b"{}", **as_crapette)


def test_a_grant_goes_with_its_condition_in_the_template(make_stack):
    stack = make_stack(parameters={"ApnsApplicationArn": "", "FcmApplicationArn": ""})
    with denied(stack, "sns:DeleteEndpoint", "AuthorizationError"):
        call(stack, "sns", "delete_endpoint", "PlayersFunction", EndpointArn="any")


def test_a_denial_beats_any_grant():
    allow = {"Effect": "Allow", "Action": "sqs:*", "Resource": "*"}
    role = Role("role", [], [allow, {"Effect": "Deny", "Action": "SQS:Purge*", "Resource": "a?"}])
    assert not allowing(role, Need("sqs:PurgeQueue", "ab"))
    assert allowing(role, Need("sqs:PurgeQueue", "abc"))


def test_a_condition_that_cannot_be_judged_is_never_passed():
    statement = {"Effect": "Allow", "Action": "*", "Resource": "*", "Condition": {"Bool": {}}}
    with pytest.raises(RunnerError, match="Bool"):
        allowing(Role("role", [], [statement]), Need("sqs:PurgeQueue", "a"))
