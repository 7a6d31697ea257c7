import json

import pytest

from dealt_infra.runner.template.blueprint import LOCAL_PARAMETERS
from tests.support.raw_aws import call, refused, stand_in

APS = json.dumps({"aps": {"alert": "¡Hola!"}})
FCM = json.dumps({"fcmV1Message": {"message": {"data": {"id": "1"}}}})


def send(stack, to="ana@example.com", simple=None, **changes):
    content = {"Subject": {"Data": "Hi"}, "Body": {"Text": {"Data": "Hello"}}, **(simple or {})}
    request = {
        "FromEmailAddress": f"Dealt <{LOCAL_PARAMETERS['SenderAddress']}>",
        "Destination": {"ToAddresses": [to]},
        "Content": {"Simple": content},
        "ConfigurationSetName": "dealt-local-MailSettings",
    }
    call(stack, "sesv2", "send_email", **request | changes)


def register(stack, platform="Apns", **more):
    application = LOCAL_PARAMETERS[f"{platform}ApplicationArn"]
    request = {"PlatformApplicationArn": application, "Token": "ab12", **more}
    return call(stack, "sns", "create_platform_endpoint", **request)["EndpointArn"]


def push(stack, endpoint, **versions):
    message = json.dumps({"default": "", **versions})
    call(stack, "sns", "publish", TargetArn=endpoint, Message=message, MessageStructure="json")


def test_mail_lands_in_the_mailbox(stack):
    send(stack, simple={"Headers": [{"Name": "List-Unsubscribe", "Value": "<https://x>"}]})
    (mail,) = stack.mail
    assert (mail["to"], mail["subject"], mail["text"]) == ("ana@example.com", "Hi", "Hello")
    assert mail["headers"] == {"List-Unsubscribe": "<https://x>"}


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"to": "íñigo@example.com"}, "BadRequestException"),
        ({"to": "nobody"}, "BadRequestException"),
        ({"simple": {"Subject": {"Data": "a\nBcc: x"}}}, "BadRequestException"),
        ({"simple": {"Subject": {"Data": "¡Hola!"}}}, "BadRequestException"),
        ({"simple": {"Headers": [{"Name": "X", "Value": "ñ"}]}}, "BadRequestException"),
        ({"simple": {"Headers": [{"Name": "X", "Value": "y" * 996}]}}, "BadRequestException"),
        ({"simple": {"Headers": [{"Name": "X", "Value": "y"}] * 16}}, "BadRequestException"),
        ({"FromEmailAddress": "stranger@example.com"}, "MessageRejected"),
        ({"ConfigurationSetName": "other"}, "NotFoundException"),
    ],
)
def test_what_ses_would_refuse_is_refused(stack, changes, code):
    with refused(code):
        send(stack, **changes)
    assert stack.mail == []


@pytest.mark.parametrize(
    ("kind", "whom"), [("bounce", "bouncedRecipients"), ("complaint", "complainedRecipients")]
)
def test_the_mailbox_simulators_addresses_bounce_and_complain(stack, kind, whom):
    events, address = stand_in(stack, "BouncesFunction"), f"{kind}+1@simulator.amazonses.com"
    send(stack)
    send(stack, address)
    (event,) = events
    feedback = json.loads(event["Records"][0]["Sns"]["Message"])
    assert feedback["eventType"] == kind.title()
    assert [one["emailAddress"] for one in feedback[kind][whom]] == [address]


def test_each_phone_is_sent_its_own_platforms_payload(stack):
    for platform in ("Apns", "Fcm"):
        push(stack, register(stack, platform), APNS=APS, GCM=FCM)
    assert [(one["platform"], one["token"], one["payload"]) for one in stack.pushes] == [
        ("apns", "ab12", json.loads(APS)),
        ("fcm", "ab12", json.loads(FCM)),
    ]


@pytest.mark.parametrize(
    ("platform", "versions"),
    [
        ("Apns", {"APNS": json.loads(APS)}),
        ("Apns", {"APNS": '{"alert": "no aps"}'}),
        ("Apns", {"APNS": APS.replace("Hola", "x" * 4096)}),
        ("Apns", {"GCM": FCM}),
        ("Fcm", {"GCM": FCM.replace('"1"', "1")}),
        ("Fcm", {"GCM": '{"notification": {}}'}),
    ],
    ids=["not a string", "no aps", "over 4 KB", "missing", "a number in data", "legacy FCM"],
)
def test_a_push_that_no_phone_would_get_is_refused(stack, platform, versions):
    with refused("InvalidParameter"):
        push(stack, register(stack, platform), **versions)


def test_registering_again_does_not_enable_a_disabled_endpoint(stack):
    endpoint = register(stack)
    stack.sns.disable("ab12")
    assert register(stack) == endpoint
    with refused("EndpointDisabled"):
        push(stack, endpoint, APNS=APS)
    enabled = {"EndpointArn": endpoint, "Attributes": {"Enabled": "true"}}
    call(stack, "sns", "set_endpoint_attributes", **enabled)
    found = call(stack, "sns", "get_endpoint_attributes", EndpointArn=endpoint)["Attributes"]
    assert found == {"Enabled": "true", "Token": "ab12"}


def test_a_token_cannot_be_registered_again_with_other_attributes(stack):
    register(stack)
    with refused("InvalidParameter"):
        register(stack, CustomUserData="ana")


def test_with_push_off_there_is_no_application(make_stack):
    stack = make_stack(parameters={"ApnsApplicationArn": "", "FcmApplicationArn": ""})
    with refused("NotFound"):
        register(stack)


def test_what_is_published_to_a_topic_is_an_alert(stack):
    topic = stack.blueprint.attribute("Alerts")
    call(stack, "sns", "publish", TopicArn=topic, Subject="A report", Message="<&>")
    assert [(one["subject"], one["message"]) for one in stack.alerts] == [("A report", "<&>")]
    with refused("InvalidParameter"):
        call(stack, "sns", "publish", TopicArn=topic, Subject="two\nlines", Message="x")
