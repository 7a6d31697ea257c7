"""No function has a grant that it does not use. The runner denies any call that lacks one."""

from importlib import import_module
from pathlib import Path

import pytest

from dealt_infra.runner.permissions import Need, allowing, granted, trusts
from dealt_infra.runner.stack import Stack
from dealt_infra.runner.template import blueprint, source
from dealt_infra.runner.template.resolver import arn
from tools.contract.tour import tour

LOGS_POLICY = "arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole"

# IAM has no narrower resource for these.
ON_ANY_RESOURCE = {
    "dynamodb:ListStreams",
    "sns:CreatePlatformEndpoint",
    "sns:DeleteEndpoint",
    "sns:Publish",
    "sns:SetEndpointAttributes",
}


def for_aws_itself(plan):
    """What AWS uses or checks on a function's behalf: (function, need, reason)."""
    stream, queue = plan.attribute("Store", "StreamArn"), plan.attribute("Failures", "Arn")
    for action in ("DescribeStream", "GetRecords", "GetShardIterator"):
        yield "OutboxFunction", Need(f"dynamodb:{action}", stream), "Lambda reads the stream"
    yield "OutboxFunction", Need("dynamodb:ListStreams", "*"), "Lambda checks it for a mapping"
    for function in ("OutboxFunction", *(n for n, f in plan.functions.items() if f.on_failure)):
        yield function, Need("sqs:SendMessage", queue), "Lambda sends failures with this role"
    role = plan.attribute("SchedulerRole", "Arn")
    yield "OutboxFunction", Need("iam:PassRole", role), "Scheduler checks it for a new schedule"
    address, anyone = plan.parameters["SenderAddress"], arn("ses", "identity/anyone@example.org")
    for function in ("OutboxFunction", "PlayersFunction", "ConsoleFunction"):
        for sender in (address, f"Dealt <{address}>"):
            need = Need("ses:SendEmail", anyone, {"ses:FromAddress": sender})
            yield function, need, "in its sandbox, SES checks the recipient's identity too"


def unused(plan, used):
    expected = {
        (function, grant)
        for function, need, _ in for_aws_itself(plan)
        for grant in allowing(plan.functions[function].role, need)
    }
    held = {(f.logical, grant) for f in plan.functions.values() for grant in granted(f.role)}
    return sorted(held - used - expected)


def the_rarer_paths(stack):
    """What the tour of every route does not reach: `walk` in each module of rarer_paths."""
    for path in sorted(Path(__file__).with_name("rarer_paths").glob("*.py")):
        import_module(f"tests.template.rarer_paths.{path.stem}").walk(stack)


@pytest.fixture(scope="module")
def plan():
    return blueprint.load()


@pytest.fixture(scope="module")
def used():
    with Stack(seed="tour") as stack:
        tour(stack)
        the_rarer_paths(stack)
    assert stack.troubles == []
    return stack.cloud.used_grants


@pytest.mark.xdist_group("grants")
def test_every_grant_is_used(plan, used):
    assert unused(plan, used) == []


@pytest.mark.xdist_group("grants")
def test_a_grant_that_nothing_uses_is_found(used, tmp_path):
    text = source.find().read_text()
    generous = text.replace(
        "- dynamodb:Query", "- dynamodb:Query\n                - dynamodb:Scan", 1
    )
    (tmp_path / "template.yaml").write_text(generous)
    found = unused(blueprint.load(path=tmp_path / "template.yaml"), used)
    assert "dynamodb:Scan" in [grant.action for _, grant in found]


def test_what_aws_itself_needs_is_granted(plan):
    for function, need, reason in for_aws_itself(plan):
        assert allowing(plan.functions[function].role, need), f"{function}: {reason}"


def test_each_function_has_one_managed_policy_with_which_lambda_writes_its_logs(plan):
    roles = {plan.attribute(name, "Arn"): r for name, r in plan.all("AWS::IAM::Role").items()}
    for function in plan.functions.values():
        assert roles[function.role.arn]["ManagedPolicyArns"] == [LOGS_POLICY]


def test_the_schedulers_role_can_wake_the_deadlines_function_and_do_nothing_else(plan):
    role = plan.roles[plan.attribute("SchedulerRole", "Arn")]
    assert trusts(role, "scheduler.amazonaws.com")
    function = plan.functions["DeadlinesFunction"]
    assert granted(role) == {("lambda:InvokeFunction", function.arn + end) for end in ("", ":live")}


def test_no_wildcard_hides_a_grant_from_these_tests(plan):
    grants = {grant for role in plan.roles.values() for grant in granted(role)}
    assert not [grant for grant in grants if "*" in grant.action]
    assert {grant.action for grant in grants if grant.resource == "*"} <= ON_ANY_RESOURCE
