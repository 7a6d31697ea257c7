"""Giving an account an address, and taking it away."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.delivery.mail.codes import send_code
from dealt_core.delivery.mail.ses import Undeliverable
from dealt_core.http.auth import Caller, authenticate, receipt_key
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.retries import RetryableError
from dealt_core.players import emails, mail_codes, rate_limits
from dealt_core.players.emails import EmailOwner
from dealt_core.players.mail_codes import MailCode
from dealt_core.players.views import Player
from dealt_players import codes
from dealt_players.codes import CodeRequested, EmailRequest, TypedCode
from dealt_players.common import about, commit_with_secret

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
        *codes.mail_quotas(body.email),
        rate_limits.MAILS.for_player(current().player),
    ]
    caller = authenticate(*(quota.key for quota in quotas))
    if caller.repeat is None:
        code, item = mail_codes.draw(MailCode.to_confirm(caller.id), email=body.email)
        writes = [item.issuing(), *(quota.spending(caller.found) for quota in quotas)]
        commit_with_secret(lambda: caller.commit(*writes), landed=item.issued)
        _mail(caller, code, to=body.email)
    return codes.REQUESTED


@router.post(
    "/v1/me/email/confirm",
    **about("confirm_email", "Confirm the address with its code", "email_in_use", "rate_limited"),
)
def confirm_email(body: ConfirmEmailRequest) -> Player:
    key = MailCode.to_confirm(current().player)
    caller = authenticate(key, codes.wrong_codes().key)
    profile = caller.profile
    if caller.repeat is not None:
        return Player.of(profile)
    code = codes.require_right(caller.found.get(key), body.code, caller.found)
    # Only now, or anybody could ask who has an account.
    taken = store.get(EmailOwner.key(code.email))
    if taken and taken.owner != caller.id:
        raise Problem("email_in_use")

    writes = [code.using(), emails.claiming(code.email, caller.id)]
    if profile.email and profile.email != code.email:
        writes.append(emails.freeing(profile.email, caller.id))
    profile.email, profile.summaries = code.email, True
    caller.commit(profile.saved(), *writes)
    return Player.of(profile)


@router.delete(
    "/v1/me/email",
    status_code=204,
    **about("remove_email", "Remove your address, and any that waits for its code"),
)
def remove_email() -> None:
    caller = authenticate()
    if caller.repeat is not None:
        return
    profile, writes = caller.profile, [store.delete(MailCode.to_confirm(caller.id))]
    if email := profile.email:
        profile.email = None
        writes += [profile.saved(), emails.freeing(email, caller.id)]
    caller.commit(*writes)


def _mail(caller: Caller, code: str, *, to: str) -> None:
    try:
        send_code(to=to, code=code, locale=caller.locale, signing_in=False)
    except (Undeliverable, RetryLater, RetryableError) as refusal:
        logger.warning("code not mailed", cause=str(refusal))
        # This is no success, so a retry with the same key must be free to mail a new code.
        store.try_write(store.delete(receipt_key(caller.request)))
        if isinstance(refusal, Undeliverable):
            raise invalid("email", "undeliverable") from None
        raise Problem("busy", retry_after=MAIL_BUSY_SECONDS) from None
