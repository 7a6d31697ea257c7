"""`--smtp`: the mail that SES would have sent, handed to a real mail server."""

import re
import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid, parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from dealt_infra.runner.loopback import is_loopback

# Giving up on a slow answer would double the mail, since the server may well have taken it.
TIMEOUT_SECONDS = 120
_PORTS = {"smtp": 587, "smtps": 465}
# Folding a longer header would encode it, which breaks the URL in List-Unsubscribe.
_POLICY = SMTP.clone(max_line_length=998, cte_type="7bit")
_NO_SUCH_MAILBOX = re.compile(r"5\.1\.(1|2|3|6|10)|5\.2\.1")
# A server with no status codes answers 550 to these too, and they are no fault of the address.
_ABOUT_US = re.compile(
    r"relay|auth|sender|from|spam|policy|block|limit|quota|denied", re.IGNORECASE
)


class Bounced(Exception):
    """There is no such mailbox."""


class NotSent(Exception):
    """The server did not take the mail, through no fault of the recipient's address."""


class Rejected(NotSent):
    """It read the mail, and will never take it."""


@dataclass(frozen=True)
class Relay:
    host: str
    port: int
    tls_from_the_start: bool = False
    user: str = ""
    password: str = field(default="", repr=False)

    @classmethod
    def parse(cls, url: str, password: str = "") -> "Relay":
        """Raises ValueError. `password` is for a URL that has none."""
        parts = urlsplit(url)
        if parts.scheme not in _PORTS or not parts.hostname or parts.path.strip("/"):
            raise ValueError("not an SMTP URL")
        return cls(
            parts.hostname,
            parts.port or _PORTS[parts.scheme],
            parts.scheme == "smtps",
            unquote(parts.username or ""),
            unquote(parts.password or "") or password,
        )

    def send(self, mail: dict[str, Any], *, seconds: float = TIMEOUT_SECONDS) -> None:
        """Raises Bounced or NotSent."""
        try:
            with closing(self._connect(seconds)) as server:
                self._sign_in(server)
                server.send_message(_message(mail), to_addrs=[mail["to"]])
                with suppress(OSError):  # it has the mail, so this must not cause another
                    server.quit()
        except smtplib.SMTPRecipientsRefused as error:
            ((code, reason),) = error.recipients.values()
            said = _unaddressed(code, reason)
            raise Bounced(said) if _is_bounce(code, said) else NotSent(said) from None
        except smtplib.SMTPDataError as error:
            said = _unaddressed(error.smtp_code, error.smtp_error)
            raise Rejected(said) if error.smtp_code >= 500 else NotSent(said) from None
        except (OSError, UnicodeError) as error:
            raise NotSent(str(error) or type(error).__name__) from None

    def _connect(self, seconds: float) -> smtplib.SMTP:
        how: dict[str, Any] = {"local_hostname": "localhost", "timeout": seconds}
        if self.tls_from_the_start:
            return smtplib.SMTP_SSL(
                self.host, self.port, context=ssl.create_default_context(), **how
            )
        return smtplib.SMTP(self.host, self.port, **how)

    def _sign_in(self, server: smtplib.SMTP) -> None:
        server.ehlo_or_helo_if_needed()
        if not self.tls_from_the_start:
            if server.has_extn("starttls"):
                server.starttls(context=ssl.create_default_context())
            elif self.user and not is_loopback(self.host):
                raise NotSent("it offers no STARTTLS, so it was not given the password")
        if self.user:
            server.login(self.user, self.password)


def _unaddressed(code: int, reason: bytes | str) -> str:
    """It goes in the log, which holds no address."""
    text = reason if isinstance(reason, str) else reason.decode(errors="replace")
    return re.sub(r"\S+@\S+", "(an address)", f"{code} {text}")


def _is_bounce(code: int, said: str) -> bool:
    if status := re.match(r"5\d\d (5\.\d+\.\d+)", said):
        return bool(_NO_SUCH_MAILBOX.fullmatch(status[1]))
    return code in (550, 551, 553) and not _ABOUT_US.search(said)


def _message(mail: dict[str, Any]) -> EmailMessage:
    message = EmailMessage(_POLICY)
    headers = {
        "From": mail["from"],
        "To": mail["to"],
        "Subject": mail["subject"],
        "Date": formatdate(usegmt=True),
        "Message-ID": make_msgid(domain=parseaddr(mail["from"])[1].rpartition("@")[2]),
    }
    for name, value in (headers | mail["headers"]).items():
        message[name] = value
    message.set_content(mail["text"] or "")
    if mail["html"]:
        message.add_alternative(mail["html"], subtype="html")
    return message
