"""What `make deploy` says of an account. AWS's answers are botocore's stubs."""

from types import SimpleNamespace

import boto3
import pytest
from botocore.stub import Stubber

from dealt_infra.build import preflight

READY = {"ProductionAccessEnabled": True, "SendingEnabled": True}


@pytest.fixture(scope="module")
def session():
    return boto3.Session(region_name="eu-west-1")


@pytest.fixture
def findings(session):
    """`identities` answers for the address, its domain and then the domain above, in turn."""

    def run(identities=(True,), account=READY, lambdas=1000):
        stubs = {name: Stubber(session.client(name)) for name in ("sesv2", "lambda")}
        asked = ("dealt@play.example.com", "play.example.com", "example.com")
        for identity, verified in zip(asked, identities, strict=False):
            if isinstance(verified, str):
                stubs["sesv2"].add_client_error("get_email_identity", verified)
            else:
                answer = {"VerifiedForSendingStatus": verified}
                stubs["sesv2"].add_response(
                    "get_email_identity", answer, {"EmailIdentity": identity}
                )
        stubs["sesv2"].add_response("get_account", account)
        limits = {"AccountLimit": {"ConcurrentExecutions": lambdas}}
        stubs["lambda"].add_response("get_account_settings", limits)
        stubbed = SimpleNamespace(
            client=lambda name, **_: stubs[name].client, region_name="eu-west-1", profile_name="me"
        )
        with stubs["sesv2"], stubs["lambda"]:
            return [one.detail for one in preflight.findings(stubbed, asked[0]) if not one.ok]

    return run


def test_a_ready_account_gets_no_warning(findings):
    assert findings() == findings(("NotFoundException", "NotFoundException", True)) == []


@pytest.mark.parametrize(
    ("account", "told"),
    [
        (
            {"identities": ["NotFoundException"] * 3},
            "--email-identity play.example.com --region eu",
        ),
        (
            {"identities": ["NotFoundException", False, "NotFoundException"]},
            "verifying play.example",
        ),
        ({"identities": ["AccessDeniedException"]}, "Could not check the sender"),
        ({"account": READY | {"ProductionAccessEnabled": False}}, "--production-access-enabled"),
        ({"account": READY | {"SendingEnabled": False}}, "has paused"),
        ({"lambdas": 10}, "request-service-quota-increase"),
        ({"lambdas": 10}, "--profile me"),
        (
            {"account": READY | {"SendQuota": {"Max24HourSend": 1000, "SentLast24Hours": 600}}},
            "allows 1,000 mails a day",
        ),
    ],
)
def test_each_lack_is_told_with_what_to_do(findings, account, told):
    (finding,) = findings(**account)
    assert told in finding
