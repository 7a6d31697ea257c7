"""moto as a second opinion: it must answer the product's real calls as our stand-ins did."""

import json
import os
from types import SimpleNamespace
from unittest import mock

import boto3
import pytest
from botocore.exceptions import ClientError
from moto import mock_aws

from dealt_core.platform import aws
from dealt_infra.admin import failures
from dealt_infra.runner.process import ACCOUNT, REGION
from dealt_infra.runner.stack import Stack
from dealt_infra.runner.template import blueprint
from tests.support.player import Player
from tests.support.raw_aws import call, refused, schedule, stand_in
from tests.support.tables import Table
from tools.contract.tour import tour

pytestmark = pytest.mark.xdist_group("moto")

SERVICES = ("sesv2", "sns", "scheduler", "sqs")


class Moto:
    """The template's resources in moto, and the ids that it gave in place of the runner's."""

    def __init__(self, plan):
        self.clients = {name: boto3.client(name, region_name=REGION) for name in SERVICES}
        ses, sns, scheduler, sqs = self.clients.values()
        ses.create_email_identity(EmailIdentity=plan.parameters["SenderAddress"])
        for name in plan.names("AWS::SES::ConfigurationSet"):
            ses.create_configuration_set(ConfigurationSetName=name)
        for name in plan.names("AWS::SNS::Topic", "TopicName"):
            sns.create_topic(Name=name)
        for platform in ("APNS", "GCM"):
            sns.create_platform_application(Name="dealt-local", Platform=platform, Attributes={})
        for name in plan.names("AWS::Scheduler::ScheduleGroup"):
            scheduler.create_schedule_group(Name=name)
        self.queue = sqs.create_queue(QueueName=plan.attribute("Failures", "QueueName"))["QueueUrl"]
        self.ids = {}

    def outcome(self, made, ours):
        """Its error code, or None."""
        request = {name: self._translated(value) for name, value in made.request.items()}
        client = self.clients[made.service]
        methods = {api: name for name, api in client.meta.method_to_api_mapping.items()}
        try:
            theirs = getattr(client, methods[made.operation])(**request)
        except ClientError as error:
            return error.response["Error"]["Code"]
        assert ours.keys() <= theirs.keys(), made
        if "EndpointArn" in ours:
            self.ids[ours["EndpointArn"]] = theirs["EndpointArn"]
        for mine, other in zip(ours.get("Messages", []), theirs.get("Messages", []), strict=True):
            self.ids[mine["ReceiptHandle"]] = other["ReceiptHandle"]
        return None

    def _translated(self, value):
        return self.ids.get(value, value) if isinstance(value, str) else value


def recorded(stack):
    answers = []

    def keep(made, make):
        if made.service not in SERVICES:
            return make()
        answers.append([made, {}])
        entry = answers[-1]
        entry[1] = make()
        return entry[1]

    stack.cloud.interceptor = keep
    return answers


def disagreements(answers, queued=()):
    """(operation, our error, moto's error) for each call that the two answer differently."""
    with mock_aws(), mock.patch.dict(os.environ, MOTO_ACCOUNT_ID=ACCOUNT):
        moto = Moto(blueprint.load())
        for body in queued:
            moto.clients["sqs"].send_message(QueueUrl=moto.queue, MessageBody=json.dumps(body))
        both = [(made, moto.outcome(made, ours)) for made, ours in answers]
    return [(made.operation, made.error, theirs) for made, theirs in both if made.error != theirs]


@pytest.fixture(scope="module")
def a_days_calls():
    with Stack(seed="tour") as stack:
        answers = recorded(stack)
        tour(stack)
        ana, bea = Player(stack), Player(stack, "Bea")
        for player, platform in ((ana, "apns"), (bea, "fcm")):
            player.ok("POST", "/v1/me/devices", {"platform": platform, "token": "ab" * 32})
        Table(ana, bea)
        stack.advance(3 * 86400)
        bea.ok("POST", "/v1/sign-out")
    return answers


def test_moto_takes_the_functions_calls_to_ses_sns_and_scheduler(a_days_calls):
    assert {made.operation for made, _ in a_days_calls} >= {
        *("SendEmail", "CreateSchedule", "Publish", "CreatePlatformEndpoint", "DeleteEndpoint")
    }
    assert disagreements(a_days_calls) == []


def test_moto_takes_the_operators_calls_to_sqs(stack):
    stand_in(stack, "DeadlinesFunction", lambda _: 1 / 0)
    stack.lambdas.queue(stack.blueprint.functions["DeadlinesFunction"], {})
    stack.advance(600)
    stack.troubles.clear()
    queued, answers = stack.failures, recorded(stack)
    target = SimpleNamespace(failures_url=stack.blueprint.outputs["FailuresUrl"], client=aws.client)
    with stack.acting_as():
        (failure,) = failures.listing(target)
        failures.discard(target, failure["failure"])
    for made, _ in answers:
        made.request.pop("WaitTimeSeconds", None)
    operations = {made.operation for made, _ in answers}
    assert operations == {"ReceiveMessage", "ChangeMessageVisibility", "DeleteMessage"}
    assert disagreements(answers, queued) == []


def test_moto_refuses_what_we_refuse_and_a_disagreement_is_found(stack):
    answers = recorded(stack)
    call(stack, "scheduler", "create_schedule", **schedule(stack))
    with refused("ConflictException"):
        call(stack, "scheduler", "create_schedule", **schedule(stack))
    application = stack.blueprint.parameters["FcmApplicationArn"]
    off = {"PlatformApplicationArn": application, "Token": "t", "Attributes": {"Enabled": "false"}}
    endpoint = call(stack, "sns", "create_platform_endpoint", **off)["EndpointArn"]
    push = json.dumps({"default": "", "GCM": json.dumps({"fcmV1Message": {"message": {}}})})
    with refused("EndpointDisabled"):
        call(stack, "sns", "publish", TargetArn=endpoint, Message=push, MessageStructure="json")
    mail = {"Simple": {"Subject": {"Data": "Hi"}, "Body": {"Text": {"Data": "Hi"}}}}
    people = {
        "FromEmailAddress": "who@example.org",
        "Destination": {"ToAddresses": ["a@b.example"]},
    }
    with refused("MessageRejected"):
        call(stack, "sesv2", "send_email", Content=mail, **people)
    assert disagreements(answers) == []
    assert disagreements(answers[:1] * 2) == [("CreateSchedule", None, "ConflictException")]
