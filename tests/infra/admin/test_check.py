"""`dealt admin check` on AWS, whose answers are botocore's stubs."""

from contextlib import ExitStack
from types import SimpleNamespace

import boto3
import pytest
from botocore.stub import Stubber

from dealt_infra.admin import check
from dealt_infra.admin.target import Target
from dealt_infra.runner.template.resolver import arn

LAUNCHED = {
    "DomainName": "dealt.example",
    "CertificateArn": arn("acm", "certificate/1"),
    "OperatorAddress": "ops@example.com",
    "AppleAppIds": "T.a.b",
    "AndroidPackage": "a.b",
    "AndroidFingerprints": "AA:BB,CC:DD",
}


@pytest.fixture(scope="module")
def clients():
    session = boto3.Session(region_name="eu-west-1")
    return {name: session.client(name) for name in ("cloudformation", "sesv2", "lambda", "sns")}


@pytest.fixture
def lacks(clients, make_stack, monkeypatch):
    """What must be mended, by check. The stack's pages come from a stack in this process."""

    def run(
        parameters=LAUNCHED,
        *,
        subscription="arn:1",
        mail_error=None,
        unreachable="none",
        listed=False,
    ):
        stack = make_stack(parameters=parameters)
        plan = stack.blueprint

        def get(url):
            reply = stack.request("GET", url.removeprefix(plan.outputs["Url"]))
            return (0, "no such host") if unreachable in url else (reply.status, reply.json)

        monkeypatch.setattr(check, "_get", get)
        stubs = {name: Stubber(client) for name, client in clients.items()}
        described = {
            "StackName": "dealt",
            "CreationTime": stack.now,
            "StackStatus": "CREATE_COMPLETE",
            "Parameters": [
                {"ParameterKey": k, "ParameterValue": v} for k, v in plan.parameters.items()
            ],
            "Outputs": [{"OutputKey": k, "OutputValue": v} for k, v in plan.outputs.items()],
        }
        stubs["cloudformation"].add_response("describe_stacks", {"Stacks": [described]})
        stubs["sesv2"].add_response("get_email_identity", {"VerifiedForSendingStatus": True})
        stubs["sesv2"].add_response("get_account", {"ProductionAccessEnabled": True})
        limits = {"AccountLimit": {"ConcurrentExecutions": 1000}}
        stubs["lambda"].add_response("get_account_settings", limits)
        subscribed = plan.resources["AlertsSubscription"]["Properties"]
        stubs["sns"].add_response(
            "list_subscriptions_by_topic",
            {"Subscriptions": [{**subscribed, "SubscriptionArn": subscription}]},
            {"TopicArn": subscribed["TopicArn"]},
        )
        asked = {"EmailAddress": subscribed["Endpoint"]}
        if listed:
            entry = asked | {"Reason": "BOUNCE", "LastUpdateTime": stack.now}
            answer = {"SuppressedDestination": entry}
            stubs["sesv2"].add_response("get_suppressed_destination", answer, asked)
        else:
            stubs["sesv2"].add_client_error("get_suppressed_destination", "NotFoundException")
        if mail_error:
            stubs["sesv2"].add_client_error("send_email", "MessageRejected", mail_error)
        else:
            stubs["sesv2"].add_response("send_email", {"MessageId": "1"})
        session = SimpleNamespace(
            client=lambda name, **_: clients[name], region_name="eu-west-1", profile_name="default"
        )
        with ExitStack() as stubbed:
            for stub in stubs.values():
                stubbed.enter_context(stub)
            rows = check.check(Target("", "dealt"), session)
        assert len(rows) == 7
        return {row["check"]: row["detail"] for row in rows if not row["ok"]}

    return run


def test_a_stack_that_is_ready_passes(lacks):
    assert lacks() == {}


@pytest.mark.parametrize(
    ("wrong", "failing", "advice"),
    [
        ({"parameters": {}}, "the domain", "Set DomainName"),
        ({"unreachable": "/v1/config"}, "the domain", "at d-local.invalid with a CNAME"),
        ({"unreachable": "assetlinks"}, "the app links", "does not name a.b"),
        ({"unreachable": "apple-app"}, "the app links", "does not name T.a.b"),
        ({"parameters": LAUNCHED | {"AndroidFingerprints": ""}}, "the app links", "needs both"),
        ({"subscription": "PendingConfirmation"}, "the alerts' subscription", "aws sns subscribe"),
        ({"mail_error": "Email address is not verified."}, "a test mail", "not verified"),
        ({"listed": True}, "a test mail", "dealt admin unsuppress"),
    ],
)
def test_each_lack_is_told_with_how_to_mend_it(lacks, wrong, failing, advice):
    found = lacks(**wrong)
    assert list(found) == [failing]
    assert advice in found[failing]
