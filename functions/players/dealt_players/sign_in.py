"""Signing in with a mailed code."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance
from dealt_core.http.commands import (
    commit_with_secret,
)
from dealt_core.http.request import current
from dealt_core.notifications.mail.codes import send_code
from dealt_core.notifications.mail.ses import Undeliverable
from dealt_core.platform import problems, store
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import RetryableError
from dealt_core.platform.store import ReadItems
from dealt_core.players import link_codes, mail_codes, rate_limits
from dealt_core.players.emails import EmailOwner
from dealt_core.players.mail_codes import MailCode
from dealt_core.players.profiles import Profile
from dealt_core.texts import Text
from dealt_players import codes
from dealt_players.codes import CodeRequested, EmailRequest, TypedCode
from dealt_players.common import SignedIn, about
from dealt_players.new_sessions import Admission, open_session

router = APIGatewayHttpRouter()


class ConfirmSignInRequest(EmailRequest):
    code: TypedCode


@router.post(
    "/v1/sign-in",
    status_code=202,
    **about("sign_in", "Mail a code to this address, if an account has it", "rate_limited"),
)
def ask_for_code(body: EmailRequest) -> CodeRequested:
    """An unknown address is charged, and given a code, like any other. It is just not mailed."""
    request, quotas = current(), codes.sign_in_quotas(body.email)
    found = store.read(EmailOwner.key(body.email), *(quota.key for quota in quotas))
    try:
        writes = [quota.spending(found) for quota in quotas]
    except Problem as limited:
        wait = limited.retry_after or 1
        way_in = Text("accounts.no_more_codes", wait=problems.wait(wait))
        raise Problem(limited.code, retry_after=wait, detail=way_in) from None
    link = link_codes.draw()
    code, item = mail_codes.draw(
        MailCode.to_sign_in(body.email, f"#{chance.new_dated_id()}"),
        network=rate_limits.network_of(request.ip),
        link=link_codes.key_of(link).pk,
    )
    if owner := _owner(found, body.email):
        mailed = link_codes.keeping_mailed(link, player=owner.player, email=body.email)
        writes += [*mailed, owner.unchanged()]
    commit_with_secret(item.issuing(), *writes, landed=item.issued)
    if owner:
        url = link_codes.url(link, request.base_url)
        try:
            send_code(to=body.email, code=code, locale=owner.language, sign_in_link=url)
        except (Undeliverable, RetryLater, RetryableError) as refusal:
            # Saying so would give the account away, so only the operator hears of it.
            logger.error("code not mailed", cause=str(refusal))
    return codes.REQUESTED


@router.post(
    "/v1/sign-in/confirm", **about("confirm_sign_in", "Trade the code for a token", "rate_limited")
)
def confirm_sign_in(body: ConfirmSignInRequest) -> SignedIn:
    def admit() -> Admission:
        found = store.read(EmailOwner.key(body.email), codes.wrong_codes().key)
        waiting = store.query(MailCode.to_sign_in(body.email), newest_first=True)
        code = codes.require_right(waiting, body.code, found)
        owner = _owner(found, body.email)
        if owner is None:
            raise codes.wrong()
        return owner, (*code.using(), owner.unchanged())

    return open_session(admit)


def _owner(found: ReadItems, email: str) -> Profile | None:
    item = found.get(EmailOwner.key(email))
    profile = store.get(Profile.key(item.owner)) if item else None
    return profile if profile and profile.email == email else None
