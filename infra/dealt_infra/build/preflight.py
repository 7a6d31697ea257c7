"""What an account may lack that a deployment would not notice, and what to do about each."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

ENOUGH_LAMBDAS = 100
_BRIEF = Config(connect_timeout=3, read_timeout=10, retries={"total_max_attempts": 1})


@dataclass(frozen=True)
class Destination:
    stack: str | None = None
    region: str | None = None
    profile: str | None = None
    sender: str | None = None  # None if the stack keeps the one that it has


def findings(where: Destination) -> Iterator[str]:
    """None of them stops a deployment: the games work without mail, and for a few players."""
    checks = {"the sender": _sender, "the SES sandbox": _sandbox, "Lambda's quota": _quota}
    try:
        session = boto3.Session(region_name=where.region, profile_name=where.profile)
        for subject, check in checks.items():
            try:
                if finding := check(session, where):
                    yield finding
            except ClientError as error:
                yield f"Could not check {subject}. {error}"
    except BotoCoreError as error:
        yield f"Could not check the account. {error}"


def _sender(session: Any, where: Destination) -> str | None:
    sender = where.sender or _deployed_sender(session, where)
    labels = sender.rpartition("@")[2].split(".")
    domains = [".".join(labels[start:]) for start in range(len(labels) - 1)]
    ses, unfinished = session.client("sesv2", config=_BRIEF), None
    for identity in (sender, *domains):
        try:
            if ses.get_email_identity(EmailIdentity=identity).get("VerifiedForSendingStatus"):
                return None
            unfinished = unfinished or identity
        except ClientError as error:
            if error.response["Error"].get("Code") != "NotFoundException":
                raise
    problem = f"SES has not verified {sender} in {session.region_name}, so no mail can be sent."
    if unfinished:
        return f"{problem} Finish verifying {unfinished}: open SES's link, or add its DNS records."
    return f"{problem} Run:\n" + _command(
        where, session, f"sesv2 create-email-identity --email-identity {(domains or [sender])[0]}"
    )


def _deployed_sender(session: Any, where: Destination) -> str:
    stacks = session.client("cloudformation", config=_BRIEF)
    (stack,) = stacks.describe_stacks(StackName=where.stack or "dealt")["Stacks"]
    values = {one["ParameterKey"]: one["ParameterValue"] for one in stack.get("Parameters", [])}
    return str(values.get("SenderAddress", "the sender"))


def _sandbox(session: Any, where: Destination) -> str | None:
    account = session.client("sesv2", config=_BRIEF).get_account()
    if account.get("SendingEnabled") is False:
        return "SES has paused this account's mail. Its console says why, under Account dashboard."
    if account.get("ProductionAccessEnabled"):
        return None
    return (
        "SES is in its sandbox, so players get no mail: only addresses that you have verified do."
        " To ask AWS to lift it, run:\n"
    ) + _command(
        where,
        session,
        "sesv2 put-account-details --production-access-enabled --mail-type TRANSACTIONAL"
        " --website-url https://YOUR-SITE",
    )


def _quota(session: Any, where: Destination) -> str | None:
    limits = session.client("lambda", config=_BRIEF).get_account_settings()["AccountLimit"]
    if (most := limits["ConcurrentExecutions"]) >= ENOUGH_LAMBDAS:
        return None
    return (
        f"Lambda runs only {most} functions at once in this account, so requests will fail when"
        " a few friends play together. To ask for more, run:\n"
    ) + _command(
        where,
        session,
        "service-quotas request-service-quota-increase --service-code lambda"
        " --quota-code L-B99A9384 --desired-value 1000",
    )


def _command(where: Destination, session: Any, words: str) -> str:
    profile = f" --profile {where.profile}" if where.profile else ""
    return f"    aws {words} --region {session.region_name}{profile}"
