"""What an AWS account may lack that a deployment would not notice, and how to mend each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

ENOUGH_LAMBDAS = 100
BRIEF = Config(connect_timeout=3, read_timeout=10, retries={"total_max_attempts": 1})
PATIENT = BRIEF.merge(Config(read_timeout=60))


class Lack(Exception):
    """What a check found missing, and what to do about it."""


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str


def finding(subject: str, check: Callable[[], str]) -> Finding:
    """`check` says what it found, or raises `Lack`."""
    try:
        return Finding(subject, True, check())
    except Lack as lack:
        return Finding(subject, False, str(lack))
    except (BotoCoreError, ClientError) as error:
        return Finding(subject, False, f"Could not check {subject}. {error}")


def findings(session: Any, sender: str) -> Iterator[Finding]:
    """None of them stops a deployment: the games work without mail, and for a few players."""
    yield finding("the sender", partial(_sender, session, sender))
    yield finding("the SES sandbox", partial(_sandbox, session))
    yield finding("Lambda's quota", partial(_quota, session))


def _sender(session: Any, sender: str) -> str:
    labels = sender.rpartition("@")[2].split(".")
    domains = [".".join(labels[start:]) for start in range(len(labels) - 1)]
    ses, unfinished = session.client("sesv2", config=BRIEF), None
    for identity in (sender, *domains):
        try:
            if ses.get_email_identity(EmailIdentity=identity).get("VerifiedForSendingStatus"):
                return f"SES has verified {identity}."
            unfinished = unfinished or identity
        except ClientError as error:
            if error.response["Error"].get("Code") != "NotFoundException":
                raise
    problem = f"SES has not verified {sender} in {session.region_name}, so no mail can be sent."
    if unfinished:
        raise Lack(
            f"{problem} Finish verifying {unfinished}: open SES's link, or add its DNS records."
        )
    verifying = f"sesv2 create-email-identity --email-identity {(domains or [sender])[0]}"
    raise Lack(f"{problem} Run:{command(session, verifying)}")


def _sandbox(session: Any) -> str:
    account = session.client("sesv2", config=BRIEF).get_account()
    if account.get("SendingEnabled") is False:
        raise Lack(
            "SES has paused this account's mail. Its console says why, under Account dashboard."
        )
    if not account.get("ProductionAccessEnabled"):
        leaving = (
            "sesv2 put-account-details --production-access-enabled --mail-type TRANSACTIONAL"
            " --website-url https://YOUR-SITE"
        )
        raise Lack(
            "SES is in its sandbox, so players get no mail: only addresses that you have verified"
            f" do. To ask AWS to lift it, run:{command(session, leaving)}"
        )
    quota = account.get("SendQuota", {})
    sent, most = quota.get("SentLast24Hours", 0), quota.get("Max24HourSend", -1)  # -1 is no limit
    if 0 < most <= 2 * sent:
        raise Lack(
            f"SES allows {most:,.0f} mails a day, and the last day took {sent:,.0f}. Ask for more"
            " in the Service Quotas console, under Amazon SES."
        )
    return "SES can mail anyone."


def _quota(session: Any) -> str:
    limits = session.client("lambda", config=BRIEF).get_account_settings()["AccountLimit"]
    if (most := limits["ConcurrentExecutions"]) >= ENOUGH_LAMBDAS:
        return f"Lambda runs up to {most:,} functions at once."
    raising = (
        "service-quotas request-service-quota-increase --service-code lambda"
        " --quota-code L-B99A9384 --desired-value 1000"
    )
    raise Lack(
        f"Lambda runs only {most} functions at once in this account, so requests will fail when"
        f" a few friends play together. To ask for more, run:{command(session, raising)}"
    )


def command(session: Any, words: str) -> str:
    """On a line of its own, to be copied."""
    profile = "" if session.profile_name == "default" else f" --profile {session.profile_name}"
    return f"\n    aws {words} --region {session.region_name}{profile}"
