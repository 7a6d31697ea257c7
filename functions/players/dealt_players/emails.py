"""Giving an account an address, and taking it away."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.http.auth import Caller
from dealt_core.http.commands import (
    Decision,
    command,
    no_content,
    receipt_key,
)
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.notifications.mail.codes import send_code
from dealt_core.notifications.mail.ses import Undeliverable
from dealt_core.platform import store
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.retries import RetryableError
from dealt_core.players import emails, mail_codes, rate_limits, reach
from dealt_core.players.emails import EmailOwner
from dealt_core.players.mail_codes import MailCode
from dealt_core.players.views import Player
from dealt_players import codes
from dealt_players.codes import CodeRequested, EmailRequest, TypedCode
from dealt_players.common import about, own_profile

router = APIGatewayHttpRouter()

MAIL_BUSY_SECONDS = 30


class ConfirmEmailRequest(Body):
    code: TypedCode


@router.post(
    "/v1/me/email",
    status_code=202,
    **about("add_email", "Mail a code to an address that you want to use", "rate_limited"),
)
def add_email(body: EmailRequest) -> CodeRequested:
    quotas = [
        *codes.confirmation_quotas(body.email),
        rate_limits.MAILS.for_player(current().player),
    ]

    def decide(caller: Caller) -> Decision:
        code, item = mail_codes.draw(MailCode.to_confirm(caller.id), email=body.email)
        return Decision(
            item.issuing(), landed=item.issued, then=lambda: _mail(caller, code, to=body.email)
        )

    command(decide, no_content, quotas=quotas)
    return codes.REQUESTED


@router.post(
    "/v1/me/email/confirm",
    **about("confirm_email", "Confirm the address with its code", "email_in_use", "rate_limited"),
)
def confirm_email(body: ConfirmEmailRequest) -> Player:
    key = MailCode.to_confirm(current().player)

    def decide(caller: Caller) -> Decision:
        profile = caller.profile
        code = codes.require_right(filter(None, [caller.found.get(key)]), body.code, caller.found)
        # Only now, or anybody could ask who has an account.
        taken = store.get(EmailOwner.key(code.email))
        if taken and taken.owner != caller.id:
            raise Problem("email_in_use")

        writes = [*code.using(), emails.claiming(code.email, caller.id)]
        if profile.email and profile.email != code.email:
            writes.append(emails.freeing(profile.email, caller.id))
        profile.email = code.email
        return Decision(profile.saved(), reach.changed(caller.id), *writes)

    return command(decide, own_profile, reads=[key, codes.wrong_codes().key])


@router.delete(
    "/v1/me/email",
    status_code=204,
    **about("remove_email", "Remove your address, and any that waits for its code"),
)
def remove_email() -> None:
    key = MailCode.to_confirm(current().player)

    def decide(caller: Caller) -> Decision:
        profile = caller.profile
        writes = [store.delete(key)] if caller.found.even_expired(key) else []
        if email := profile.email:
            profile.email = None
            writes += [profile.saved(), emails.freeing(email, caller.id), reach.changed(caller.id)]
        return Decision(*writes)

    command(decide, no_content, reads=[key], budgeted=False)


def _mail(caller: Caller, code: str, *, to: str) -> None:
    try:
        send_code(to=to, code=code, locale=caller.locale)
    except (Undeliverable, RetryLater, RetryableError) as refusal:
        logger.warning("code not mailed", cause=str(refusal))
        # This is no success, so a retry with the same key must be free to mail a new code.
        store.try_write(store.delete(receipt_key(caller.request)))
        if isinstance(refusal, Undeliverable):
            raise invalid("email", "undeliverable") from None
        raise Problem("busy", retry_after=MAIL_BUSY_SECONDS) from None
