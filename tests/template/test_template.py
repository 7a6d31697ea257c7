"""What must be true of the template for a first deployment to work."""

import json
import re
import subprocess
import sys
from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import Path

import pytest

from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.template import blueprint, source
from dealt_infra.runner.template.resolver import arn
from tests.support.player import Player
from tests.support.raw_aws import call, schedule, stand_in

NO_OPTIONS = {"SenderAddress": "dealt@example.com"}
EVERY_OPTION = blueprint.LOCAL_PARAMETERS | {
    "FilterWords": "ñ" * 100 + "x" * 900,
    "OperatorAddress": "ops@example.com",
    "Moderators": ",".join(f"moderator{n:02}@example.com" for n in range(41)),
    "WithDashboard": "true",
    "AllowedOrigins": "https://a.example,https://b.example",
    "DomainName": "dealt.example",
    "CertificateArn": arn("acm", "certificate/12345678-1234-1234-1234-123456789012"),
}
GATEWAY_SECONDS = 29
MOST_VARIABLE_BYTES = 4096
MOST_POLICY_BYTES = 20_480


@pytest.fixture(scope="module")
def plan():
    return blueprint.load(EVERY_OPTION)


def test_cfn_lint_passes_the_transformed_template_and_can_fail_it(tmp_path):
    # On SAM's source it misses cycles, bad runtimes and actions that do not exist.
    plain, full = (json.dumps(source.transformed(given)) for given in (NO_OPTIONS, EVERY_OPTION))
    planted = plain.replace("dynamodb:PutItem", "dynamodb:Nonsense", 1)
    for name, text in {"plain": plain, "full": full, "planted": planted}.items():
        (tmp_path / f"{name}.json").write_text(text)
    lint = [Path(sys.executable).with_name("cfn-lint"), "--format", "json", "--", "*.json"]
    found = json.loads(subprocess.run(lint, cwd=tmp_path, capture_output=True).stdout)
    # It tries CertificateArn's empty default on Domain, which the template's Rules forbid.
    found = [one for one in found if "'CertificateArn'} is not a" not in one["Message"]]
    findings = [(one["Filename"], one["Rule"]["Id"]) for one in found]
    assert findings == [("planted.json", "W3037")], [one["Message"] for one in found]


def test_nothing_under_dev_is_deployed():
    assert "_dev" not in json.dumps(source.transformed(EVERY_OPTION))


def test_each_resolver_registers_the_routes_that_the_template_sends_it_and_no_other(stack):
    sent, registered = {}, {}
    for function in stack.blueprint.functions.values():
        with stack.acting_as(function.logical):
            module = import_module(function.handler.rpartition(".")[0])
        if app := getattr(module, "app", None):
            routes = [*app._static_routes, *app._dynamic_routes]
            registered |= {f"{r.method} {r.openapi_path}": function.logical for r in routes}
    for route, function in stack.blueprint.http_routes.items():
        if " /v1/" in route:
            sent[route] = function.logical
    assert registered == sent


def test_every_other_route_is_answered_by_its_function(make_stack):
    apps = {"AppleAppIds": "T.a.b", "AndroidPackage": "a.b", "AndroidFingerprints": "AA:BB"}
    stack = make_stack(parameters=apps)
    pages = [route for route in stack.blueprint.http_routes if " /v1/" not in route]
    for route in pages:
        filled = re.sub(r"\{\w+\+\}", "icon.svg", route)
        to_a_stranger = {"GET /operator": 303, "POST /operator": 403, "GET ": 404}
        status = to_a_stranger.get(route.removesuffix("/{proxy+}"), 200)
        assert stack.request(*filled.split()).status == status, route
    assert "GET /" in pages


@pytest.mark.parametrize("path", ["/j/{link}", "/j/{link}/qr.svg", "/v1/tables/{other}/more"])
def test_two_variables_at_one_level_are_refused_as_the_gateway_refuses_them(path, tmp_path):
    (tmp_path / "template.yaml").write_text(source.find().read_text().replace("/favicon.ico", path))
    with pytest.raises(RunnerError, match="only one variable at each level"):
        blueprint.load(path=tmp_path / "template.yaml")


def test_a_route_that_the_gateway_cannot_make_fails_the_deployment(plan):
    assert plan.resources["HttpApi"]["Properties"]["FailOnWarnings"] is True


def test_each_function_states_its_memory_and_timeout_and_its_logs_expire(plan):
    groups = {plan.attribute(name): g for name, g in plan.all("AWS::Logs::LogGroup").items()}
    functions = plan.all("AWS::Lambda::Function")
    assert len(functions) == len(list((source.find().parent / "functions").glob("*/dealt_*")))
    for function in functions.values():
        assert {"MemorySize", "Timeout"} <= function.keys()
        assert int(groups[function["LoggingConfig"]["LogGroup"]]["RetentionInDays"]) > 0
        assert (
            len(json.dumps(function["Environment"], ensure_ascii=False).encode())
            < MOST_VARIABLE_BYTES
        )


def test_each_handler_is_in_its_functions_own_folder(plan):
    for function in plan.all("AWS::Lambda::Function").values():
        folder = source.find().parent / function["Code"]["S3Key"]
        module = function["Handler"].rpartition(".")[0].replace(".", "/")
        assert (folder / f"{module}.py").is_file()


def test_a_function_behind_a_gateway_gives_up_before_the_gateway_does(plan):
    behind = [*plan.http_routes.values(), *plan.socket_routes.values()]
    assert max(function.timeout for function in behind) < GATEWAY_SECONDS


def test_whatever_invokes_a_function_is_allowed_to(plan):
    def allowed(function, service, source_arn):
        return any(
            plan.function(one["FunctionName"]) is function
            and one["Principal"] == f"{service}.amazonaws.com"
            and fnmatchcase(source_arn, one["SourceArn"])
            for one in plan.all("AWS::Lambda::Permission").values()
        )

    for route, function in plan.http_routes.items():
        called = re.sub(r"\{.*?\}", "x", route.replace(" ", ""))
        through = arn("execute-api", f"{plan.http_api}/$default/{called}")
        assert allowed(function, "apigateway", through), route
    for route, function in plan.socket_routes.items():
        through = arn("execute-api", f"{plan.socket_api}/{plan.socket_stage}/{route}")
        assert allowed(function, "apigateway", through), route
    subscriptions = plan.all("AWS::SNS::Subscription").values()
    to_functions = [one for one in subscriptions if one["Protocol"] == "lambda"]
    assert to_functions
    for one in to_functions:
        assert allowed(plan.function(one["Endpoint"]), "sns", one["TopicArn"])


def test_every_parameter_but_the_sender_has_a_default():
    declared = source.transformed(NO_OPTIONS)["Parameters"]
    assert [name for name, rules in declared.items() if "Default" not in rules] == ["SenderAddress"]


def test_the_store_is_on_demand_recoverable_and_kept(plan):
    assert plan.table["BillingMode"] == "PAY_PER_REQUEST"
    assert plan.table["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]
    assert plan.resources["Store"]["DeletionPolicy"].startswith("Retain")


def test_no_release_replaces_the_store(plan):
    """CloudFormation would start on an empty table if its id, its name or its keys changed."""
    assert [*plan.all("AWS::DynamoDB::Table")] == ["Store"]
    assert not {"TableName", "LocalSecondaryIndexes", "ImportSourceSpecification"} & {*plan.table}
    assert [key["AttributeName"] for key in plan.table["KeySchema"]] == ["pk", "sk"]


def test_by_default_a_flood_is_bounded_and_frames_have_a_throttle_of_their_own():
    def rates(**parameters):
        stages = blueprint.load(parameters).all("AWS::ApiGatewayV2::Stage").values()
        return {s["StageName"]: s["DefaultRouteSettings"]["ThrottlingRateLimit"] for s in stages}

    assert rates() == {"$default": "100", "live": "1000"}
    assert rates(RequestsPerSecond="10") == {"$default": "10", "live": "1000"}


def test_alarms_and_reports_go_to_the_sender_unless_an_operator_is_named(plan):
    plain = blueprint.load()
    for stack, address in ((plain, "dealt@example.com"), (plan, "ops@example.com")):
        assert stack.resources["AlertsSubscription"]["Properties"]["Endpoint"] == address
    alarms = plain.all("AWS::CloudWatch::Alarm")
    assert alarms.keys() == plan.all("AWS::CloudWatch::Alarm").keys()
    assert {one["AlarmActions"][0] for one in alarms.values()} == {plain.attribute("Alerts")}


def test_the_alarms_fit_in_the_free_allowance(plan):
    alarms = plan.all("AWS::CloudWatch::Alarm").values()
    assert len(alarms) <= 10
    assert all("MetricName" in one for one in alarms), "one metric each, which ministack can make"


def test_the_cost_alarm_adds_up_a_day_of_this_stacks_own_invocations_and_mail(plan, stack):
    alarm = plan.resources["CostAlarm"]["Properties"]
    assert (alarm["Statistic"], alarm["Period"], alarm["Threshold"]) == ("Sum", 86400, "5")
    priced = {
        one["FilterPattern"].strip('"'): (one["LogGroupName"], metric["MetricNamespace"])
        for one in plan.all("AWS::Logs::MetricFilter").values()
        for metric in one["MetricTransformations"]
        if metric["MetricName"] == alarm["MetricName"]
    }
    ours = (plan.attribute("Logs"), alarm["Namespace"])
    assert priced == {"REPORT RequestId": ours, "mail sent": ours}
    # In its JSON format, Lambda logs no REPORT line.
    functions = plan.all("AWS::Lambda::Function").values()
    assert not any("LogFormat" in function["LoggingConfig"] for function in functions)
    Player(stack).confirm_email("ana@example.com")
    assert [line["message"] for line in stack.logs].count("mail sent") == 1


def test_the_dashboard_is_json(plan):
    (dashboard,) = plan.all("AWS::CloudWatch::Dashboard").values()
    assert json.loads(dashboard["DashboardBody"])["widgets"]


def test_every_trigger_invokes_an_alias(plan):
    paths = plan.resources["HttpApi"]["Properties"]["Body"]["paths"].values()
    invoked = [
        *(op["x-amazon-apigateway-integration"]["uri"] for path in paths for op in path.values()),
        *(one["IntegrationUri"] for one in plan.all("AWS::ApiGatewayV2::Integration").values()),
        *(one["FunctionName"] for one in plan.all("AWS::Lambda::Permission").values()),
        *(
            s["Endpoint"]
            for s in plan.all("AWS::SNS::Subscription").values()
            if "@" not in s["Endpoint"]
        ),
        plan.mapping["FunctionName"],
        plan.functions["OutboxFunction"].environment["DEADLINES_ARN"],
    ]
    assert [target for target in invoked if not re.search(r":live(/invocations)?$", target)] == []
    assert {plan.function(target).logical for target in invoked} == plan.functions.keys()


@pytest.mark.parametrize(
    "change", [("layers/rules", "new"), ("layers/core", "new"), ("DIGEST: none", "DIGEST: new")]
)
def test_a_new_layer_or_new_settings_publish_a_version_of_every_function(change, plan, tmp_path):
    (tmp_path / "template.yaml").write_text(source.find().read_text().replace(*change))
    after = source.transformed(EVERY_OPTION, tmp_path / "template.yaml")["Resources"]
    versions = plan.all("AWS::Lambda::Version")
    assert len(versions) == len(plan.functions)
    assert not versions.keys() & after.keys()


def test_a_schedule_from_before_the_aliases_fires_and_keeps_its_failure_queue(stack):
    function, events = (
        stack.blueprint.functions["DeadlinesFunction"],
        stand_in(stack, "DeadlinesFunction"),
    )
    call(stack, "scheduler", "create_schedule", **schedule(stack, Target={"Arn": function.arn}))
    stack.advance(3600)
    assert events == [{}]
    configs = stack.blueprint.all("AWS::Lambda::EventInvokeConfig").values()
    own = [config for config in configs if config["FunctionName"] == function.name]
    queues = {config["Qualifier"]: blueprint.failure_destination(config) for config in own}
    assert queues == dict.fromkeys(
        ("$LATEST", "live"), stack.blueprint.attribute("Failures", "Arn")
    )


def test_each_functions_permissions_fit_in_lambdas_policy(plan):
    longest_name = "x" * 64
    sizes = dict.fromkeys(plan.functions, 0)
    for logical, one in plan.all("AWS::Lambda::Permission").items():
        statement = {
            "Sid": f"{'s' * 24}-{logical}-{'r' * 13}",
            "Effect": "Allow",
            "Principal": {"Service": one["Principal"]},
            "Action": one["Action"],
            "Resource": arn("lambda", f"function:{longest_name}:live"),
            "Condition": {"ArnLike": {"AWS:SourceArn": one["SourceArn"]}},
        }
        sizes[plan.function(one["FunctionName"]).logical] += len(json.dumps(statement))
    assert max(sizes.values()) < MOST_POLICY_BYTES, sizes
