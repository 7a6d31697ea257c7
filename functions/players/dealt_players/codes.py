"""Mailing a code and checking it, as adding an address and signing in both do."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field, StrictStr

from dealt_core.http.commands import idempotency_key
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.store import ReadItems
from dealt_core.players import addresses, mail_codes, rate_limits
from dealt_core.players.mail_codes import MailCode
from dealt_core.players.rate_limits import Quota
from dealt_core.players.user_text import BadText

LONGEST_TYPED = 64


def _address(typed: str) -> str:
    try:
        return addresses.clean(typed)
    except ValueError:
        raise BadText("email") from None


Email = Annotated[
    StrictStr,
    AfterValidator(_address),
    Field(description="Letter case does not matter.", json_schema_extra={"format": "email"}),
]
TypedCode = Annotated[
    StrictStr,
    Field(max_length=LONGEST_TYPED, description="The six digits from the email."),
    AfterValidator(mail_codes.as_typed),
]


class EmailRequest(Body):
    email: Email


@dataclass(frozen=True)
class CodeRequested:
    expires_in: int  # seconds


REQUESTED = CodeRequested(int(mail_codes.LASTS.total_seconds()))


def confirmation_quotas(email: str) -> list[Quota]:
    """Any address can be typed here, so all that reach one person are counted together."""
    inbox = addresses.undotted(email)
    return [rate_limits.MAILS_TO_MAILBOX_DAILY.for_mailbox(email), *_askers_quotas(inbox)]


def sign_in_quotas(email: str) -> list[Quota]:
    """Only requests that mail this very address count, so its owner always holds the last link."""
    return [rate_limits.SIGN_IN_MAILS_DAILY.for_email(email), *_askers_quotas(email)]


def _askers_quotas(email: str) -> list[Quota]:
    """Each code brings new tries, so these bound guessing as well as flooding."""
    ip = current().ip
    limits = rate_limits.MAILS_TO_INBOX_DAILY, rate_limits.MAILS_TO_INBOX  # the longest wait first
    return [
        *(limit.asked_from(ip).for_email(email) for limit in limits),
        rate_limits.MAILS_BY_IP.for_ip(ip),
    ]


def wrong_codes() -> Quota:
    return rate_limits.WRONG_MAIL_CODES_BY_IP.for_ip(current().ip)


def require_right(codes: Iterable[MailCode], typed: str, found: ReadItems) -> MailCode:
    """`found` must have been asked for `wrong_codes().key`."""
    wrong_codes().require_left(found)
    request = current()
    guess = idempotency_key(request) or request.id
    for code in codes:
        if code.opens(typed, request=guess, network=rate_limits.network_of(request.ip)):
            return code
    raise wrong()


def wrong() -> Problem:
    wrong_codes().spend()
    return invalid("code", "wrong_code")
