"""One message to one address."""

from dataclasses import dataclass, field

from botocore.exceptions import BotoCoreError, ClientError

from dealt_core.platform import aws, logs, store
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.settings import env
from dealt_core.players.addresses import Suppressed

# SES cannot tell a repeat, so giving up on a slow answer is what would double a mail.
READ_SECONDS = 8

_FOR_GOOD = {"BadRequestException", "MessageRejected"}
_MISCONFIGURED = {
    "AccessDeniedException",
    "AccountSuspendedException",
    "MailFromDomainNotVerifiedException",
    "NotFoundException",
    "SendingPausedException",
}


class Undeliverable(Exception):
    """SES will never take this message."""


@dataclass(frozen=True)
class Email:
    subject: str
    text: str
    html: str
    headers: dict[str, str] = field(default_factory=dict)


def send(letter: Email, *, to: str, even_if_suppressed: bool = False) -> None:
    """Raises RetryLater or Undeliverable. To a suppressed address it sends nothing."""
    if not even_if_suppressed and store.get(Suppressed.key(to)):
        logs.logger.info("mail suppressed")
        return
    headers = {"Auto-Submitted": "auto-generated", **letter.headers}
    try:
        sent = aws.client("sesv2", read_seconds=READ_SECONDS).send_email(
            FromEmailAddress=f"Dealt <{env.sender_address}>",
            Destination={"ToAddresses": [to]},
            ConfigurationSetName=env.mail_settings,
            Content={
                "Simple": {
                    "Subject": _utf8(_literal(letter.subject)),
                    "Body": {"Text": _utf8(letter.text), "Html": _utf8(letter.html)},
                    "Headers": [{"Name": name, "Value": value} for name, value in headers.items()],
                }
            },
        )
    # Only the code goes on: SES's own messages quote the address.
    except ClientError as error:
        code = error.response["Error"].get("Code", "")
        # An unverified sender, or any reader while SES is in its sandbox, is `MessageRejected`.
        if code in _MISCONFIGURED or "not verified" in error.response["Error"].get("Message", ""):
            logs.logger.error("SES is not set up to send this mail", cause=code)
            raise RetryLater(code) from None
        raise (Undeliverable(code) if code in _FOR_GOOD else RetryLater(code)) from None
    except BotoCoreError as error:
        raise RetryLater(type(error).__name__) from None
    logs.logger.info("mail sent", message_id=sent["MessageId"])


def _literal(subject: str) -> str:
    """Mail apps decode `=?…?=` in a header. An invisible joiner keeps such a name as typed."""
    return subject.replace("=?", "=\u2060?")


def _utf8(text: str) -> dict[str, str]:
    return {"Data": text, "Charset": "UTF-8"}
