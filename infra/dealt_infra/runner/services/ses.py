"""SES v2's SendEmail, into a mailbox, with the mailbox simulator's bounces and complaints."""

import json
import re
from email.utils import parseaddr

from dealt_infra.runner.cloud import OPERATOR
from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.permissions import recipients
from dealt_infra.runner.process import ACCOUNT
from dealt_infra.runner.services.outgoing_mail import OutgoingMail
from dealt_infra.runner.services.smtp import Bounced, NotSent
from dealt_infra.runner.services.sns import Sns

MOST_HEADERS = 15
MOST_HEADER_LENGTH = 996
_SIMULATED = re.compile(r"(bounce|complaint)(\+.*)?@simulator\.amazonses\.com", re.IGNORECASE)
# SES writes these itself, and refuses them as custom headers.
_RESERVED = {"bcc", "cc", "content-disposition", "content-type", "date", "from", "message-id"}
_RESERVED |= {"mime-version", "reply-to", "return-path", "subject", "to"}


class Ses:
    def __init__(self, stack_context: StackContext, sns: Sns, outgoing: OutgoingMail) -> None:
        self._stack_context, self._sns, self._outgoing = stack_context, sns, outgoing
        outgoing.on_bounce = lambda mail, about: self._feed_back("bounce", mail, **about)
        # Somebody waits for these, and had better hear at once that their code is not coming.
        routes = stack_context.blueprint.http_routes
        self._awaited = {OPERATOR, *(function.logical for function in routes.values())}

    def handle(self, call: Call) -> Json:
        request, blueprint = call.request, self._stack_context.blueprint
        if call.operation != "SendEmail" or "Simple" not in request.get("Content", {}):
            raise _bad("The runner has only SendEmail, with Simple content")
        sender = request.get("FromEmailAddress", "")
        if _address(sender) != blueprint.parameters["SenderAddress"]:
            raise AwsError("MessageRejected", "Email address is not verified.")
        settings = request.get("ConfigurationSetName")
        if settings and settings not in blueprint.names("AWS::SES::ConfigurationSet"):
            raise AwsError("NotFoundException", f"No configuration set {settings}.", 404)
        addresses = [_address(recipient) for recipient in recipients(request)]
        if not addresses:
            raise _bad("Missing final '@domain'")
        content = _content(request["Content"]["Simple"])
        message_id = self._stack_context.uuid()
        for to in addresses:
            mail = {"to": to, **content, "from": sender, "at": self._stack_context.timestamp()}
            about = {"message_id": message_id, "settings": settings}
            if simulated := _SIMULATED.fullmatch(to):
                self._outgoing.keep(mail)
                self._feed_back(simulated[1].lower(), mail, message_id, settings)
            elif not self._outgoing.is_real:
                self._outgoing.keep(mail)
            elif call.function in self._awaited:
                # `dealt admin check` is told of a bounce itself.
                self._send_now(mail, None if call.function == OPERATOR else about)
            else:
                self._outgoing.send_later(mail, about)
        return {"MessageId": message_id}

    def _send_now(self, mail: Json, about: Json | None) -> None:
        try:
            self._outgoing.send_now(mail, about)
        except Bounced as cause:
            raise AwsError("MessageRejected", f"The SMTP server: {cause}") from None
        except NotSent as cause:
            raise AwsError("TooManyRequestsException", f"The SMTP server: {cause}", 429) from None

    def _feed_back(self, kind: str, mail: Json, message_id: str, settings: str | None) -> None:
        who = {"emailAddress": mail["to"]}
        failed = {"action": "failed", "status": "5.1.1", "diagnosticCode": "smtp; 550 5.1.1"}
        details: dict[str, Json] = {
            "bounce": {
                "bounceType": "Permanent",
                "bounceSubType": "General",
                "bouncedRecipients": [who | failed],
            },
            "complaint": {
                "complaintSubType": None,
                "complaintFeedbackType": "abuse",
                "complainedRecipients": [who],
            },
        }
        event = {
            "eventType": kind.title(),
            kind: details[kind]
            | {"feedbackId": self._stack_context.uuid(), "timestamp": mail["at"]},
            "mail": {
                "timestamp": mail["at"],
                "source": mail["from"],
                "sendingAccountId": ACCOUNT,
                "messageId": message_id,
                "destination": [mail["to"]],
                "headersTruncated": False,
                "commonHeaders": {"to": [mail["to"]], "subject": mail["subject"]},
                "tags": {"ses:configuration-set": [settings]},
            },
        }
        for one in self._stack_context.blueprint.all(
            "AWS::SES::ConfigurationSetEventDestination"
        ).values():
            destination = one["EventDestination"]
            wanted = destination.get("Enabled") and kind in destination["MatchingEventTypes"]
            if wanted and one["ConfigurationSetName"] == settings:
                self._sns.publish(destination["SnsDestination"]["TopicARN"], json.dumps(event))


def _address(text: str) -> str:
    address = parseaddr(text)[1]
    if not (text.isascii() and text.isprintable() and re.fullmatch(r".+@[^@\s]+", address)):
        raise _bad("Illegal address")
    return address


def _content(simple: Json) -> Json:
    body, headers = simple.get("Body", {}), simple.get("Headers", [])
    subject = _text(simple.get("Subject"))
    if subject is None or "\r" in subject or "\n" in subject:
        raise _bad("Illegal subject")
    if not body:
        raise _bad("The message has no body")
    if len(headers) > MOST_HEADERS:
        raise _bad("Too many headers")
    for header in headers:
        name, value = header["Name"], header["Value"]
        legal = re.fullmatch(r"[!-9;-~]{1,126}", name) and re.fullmatch(r"[ -~]+", value)
        if not legal or len(name + value) > MOST_HEADER_LENGTH or name.lower() in _RESERVED:
            raise _bad(f"Illegal header {name!r}")
    return {
        "subject": subject,
        "text": _text(body.get("Text")),
        "html": _text(body.get("Html")),
        "headers": {header["Name"]: header["Value"] for header in headers},
    }


def _text(part: dict[str, str] | None) -> str | None:
    if part and not part["Data"].isascii() and part.get("Charset", "").upper() != "UTF-8":
        raise _bad("Text that is not ASCII needs Charset UTF-8")
    return part["Data"] if part else None


def _bad(message: str) -> AwsError:
    return AwsError("BadRequestException", message)
