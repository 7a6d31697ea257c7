"""`dealt admin check`: what a launch needs, tried for real."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, build_opener

from botocore.exceptions import ClientError

from dealt_core.admin.answers import Row
from dealt_core.players import addresses
from dealt_infra.admin import suppression
from dealt_infra.admin.target import Target
from dealt_infra.admin.terminal import harmless
from dealt_infra.build import preflight
from dealt_infra.build.preflight import BRIEF, Finding, Lack, finding

SECONDS = 20  # enough for a cold start
MOST_CLOCK_SECONDS = 60


@dataclass(frozen=True)
class Launch:
    session: Any
    parameters: dict[str, str]
    outputs: dict[str, str]

    @property
    def url(self) -> str:
        return self.outputs["Url"]

    @property
    def sender(self) -> str:
        return self.parameters["SenderAddress"]

    @property
    def operator(self) -> str:
        return self.parameters["OperatorAddress"] or self.sender

    @property
    def mailbox(self) -> str:
        """As the console's codes are addressed. SES's list tells spellings apart."""
        try:
            return addresses.clean(self.operator)
        except ValueError:
            raise Lack(f"{self.operator} is not an address that can get mail.") from None


def check(target: Target, session: Any) -> list[Row]:
    stacks = session.client("cloudformation", config=BRIEF)
    (stack,) = stacks.describe_stacks(StackName=target.stack)["Stacks"]
    launch = Launch(
        session,
        {one["ParameterKey"]: one.get("ParameterValue", "") for one in stack["Parameters"]},
        {one["OutputKey"]: one["OutputValue"] for one in stack["Outputs"]},
    )
    found = _on_a_server(launch, target.hosting) if target.hosting else _on_aws(launch)
    return [asdict(one) for one in found]


def as_text(rows: list[Row]) -> str:
    lines = (f"{'ok  ' if row['ok'] else 'MEND'}  {row['check']}: {row['detail']}" for row in rows)
    return "\n".join(harmless(part) for line in lines for part in line.split("\n"))


def _on_aws(launch: Launch) -> Iterator[Finding]:
    yield from preflight.findings(launch.session, launch.sender)
    yield finding("the domain", partial(_domain, launch))
    yield finding("the app links", partial(_app_links, launch))
    yield finding("the alerts' subscription", partial(_subscription, launch))
    yield finding("a test mail", partial(_test_mail_by_ses, launch))


def _on_a_server(launch: Launch, hosting: dict[str, Any]) -> Iterator[Finding]:
    yield finding("the public address", partial(_public_url, launch, hosting))
    yield finding("the app links", partial(_app_links, launch))
    yield finding("the clock", partial(_clock, hosting["clock_ahead_seconds"]))
    yield finding("browsers' pushes", partial(_web_push, hosting["web_push"]))
    yield finding("the sender", partial(_own_sender, launch))
    yield finding("a test mail", partial(_test_mail, launch) if hosting["smtp"] else _no_smtp)


def _domain(launch: Launch) -> str:
    if not launch.parameters["DomainName"]:
        _require_dealt(launch.url, "Search the log group for errors.")
        raise Lack(
            f"{launch.url} answers, but it would be lost with the stack, and with it every link"
            " and every browser's session. Set DomainName and CertificateArn before you launch."
        )
    target = launch.outputs["DomainTarget"]
    _require_dealt(launch.url, f"Point {launch.parameters['DomainName']} at {target} with a CNAME.")
    return f"Dealt answers at {launch.url}."


def _public_url(launch: Launch, hosting: dict[str, Any]) -> str:
    if not hosting["public"]:
        raise Lack("There is none. Put a proxy in front of the runner, and give --public-url.")
    _require_dealt(launch.url, "See that the name leads here, and that the proxy is running.")
    if _get(f"{launch.url}/_dev/health")[0] == HTTPStatus.OK:
        raise Lack("Anyone can read /_dev. Point the proxy at --port, and not at --dev-port.")
    if urlsplit(launch.url).scheme != "https":
        raise Lack(f"{launch.url} is not HTTPS, so anyone on the way can take a player's account.")
    return f"Dealt answers at {launch.url}, and /_dev does not."


def _require_dealt(url: str, advice: str) -> None:
    status, answer = _get(f"{url}/v1/config")
    if not isinstance(answer, dict) or "terms_url" not in answer:
        said = f"status {status}" if status else answer
        raise Lack(f"Dealt does not answer at {url} ({said}). {advice}")


def _app_links(launch: Launch) -> str:
    package, prints = (launch.parameters[f"Android{part}"] for part in ("Package", "Fingerprints"))
    if bool(package) != bool(prints):
        raise Lack("Android needs both AndroidPackage and AndroidFingerprints.")
    wanted = {
        "apple-app-site-association": launch.parameters["AppleAppIds"],
        "assetlinks.json": package and f"{package},{prints}",
    }
    for file, names in wanted.items():
        url = f"{launch.url}/.well-known/{file}"
        served = json.dumps(_get(url)[1]).lower() if names else ""
        if missing := [name for name in names.split(",") if name.strip().lower() not in served]:
            raise Lack(
                f"{url} does not name {missing[0]}, so invites will not open the app."
                " It must come from Dealt itself, with no redirect."
            )
    return "They name your apps." if any(wanted.values()) else "No native app is set up."


def _subscription(launch: Launch) -> str:
    topic = launch.outputs["AlertsTopic"]
    listed = launch.session.client("sns", config=BRIEF).list_subscriptions_by_topic(TopicArn=topic)
    ours = (one for one in listed["Subscriptions"] if one["Endpoint"] == launch.operator)
    if any(one["SubscriptionArn"].startswith("arn:") for one in ours):
        return f"Alarms and reports reach {launch.operator}."
    again = (
        f"sns subscribe --topic-arn {topic} --protocol email"
        f" --notification-endpoint {launch.operator}"
    )
    raise Lack(
        f"No alarm or report reaches you. Open the link that AWS mailed to {launch.operator}, or"
        " set OperatorAddress to an address that you read. For a new link, run:"
        + preflight.command(launch.session, again)
    )


def _test_mail_by_ses(launch: Launch) -> str:
    ses = launch.session.client("sesv2", config=BRIEF)
    if suppression.found_by(ses.get_suppressed_destination, launch.mailbox):
        raise Lack(
            f"SES drops all mail to {launch.mailbox}, which bounced or complained. So you get no"
            f" code for the console. Mend the mailbox, and run `dealt admin unsuppress`."
        )
    return _test_mail(launch)


def _test_mail(launch: Launch) -> str:
    text = f"`dealt admin check` sent this from {launch.url}. Players' mail takes the same way."
    try:
        launch.session.client("sesv2", config=preflight.PATIENT).send_email(
            FromEmailAddress=f"Dealt <{launch.sender}>",
            Destination={"ToAddresses": [launch.mailbox]},
            ConfigurationSetName=launch.outputs["MailSettings"],
            Content={
                "Simple": {
                    "Subject": {"Data": "Dealt: a test mail"},
                    "Body": {"Text": {"Data": text}},
                }
            },
        )
    except ClientError as error:
        said = error.response["Error"].get("Message") or error
        raise Lack(f"It was refused. {said}") from None
    return f"It is on its way to {launch.operator}. See that it arrives, and not as spam."


def _no_smtp() -> str:
    raise Lack("Mail stays at /_dev, so no code, card or report reaches anybody. Give --smtp.")


def _own_sender(launch: Launch) -> str:
    if launch.sender.endswith("@example.com"):
        raise Lack(
            f"Mail and the legal pages name {launch.sender}. Give --parameter SenderAddress=..."
        )
    return f"Mail comes from {launch.sender}."


def _web_push(sent: bool) -> str:
    if not sent:
        raise Lack("They are off, so only mail tells a player of a card. Give --send-web-push.")
    return "They are sent."


def _clock(ahead: float) -> str:
    if ahead > MOST_CLOCK_SECONDS:
        raise Lack(
            f"It was moved on by {ahead / 3600:,.1f} hours at /_dev, so every deadline reads wrong."
            " It cannot go back: start with another --data."
        )
    return "It tells the real time."


class _NoRedirects(HTTPRedirectHandler):
    """Apple and Google follow none."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def _get(url: str) -> tuple[int, Any]:
    """The status and the JSON, or 0 and the reason why there was no answer."""
    try:
        with build_opener(_NoRedirects).open(url, timeout=SECONDS) as reply:
            return reply.status, json.load(reply)
    except HTTPError as error:
        return error.code, None
    except (OSError, HTTPException, ValueError) as error:
        return 0, str(getattr(error, "reason", error))
