"""Signing in on a new phone, and signing out."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance
from dealt_core.http.auth import Caller
from dealt_core.http.commands import (
    Decision,
    command,
    commit_with_secret,
    receipt_key,
)
from dealt_core.http.request import Request, current
from dealt_core.notifications.mail.codes import send_code
from dealt_core.notifications.mail.ses import Undeliverable
from dealt_core.platform import store
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import RetryableError
from dealt_core.platform.store import ReadItems
from dealt_core.platform.time_budget import run_inline
from dealt_core.players import mail_codes
from dealt_core.players.emails import EmailOwner
from dealt_core.players.mail_codes import MailCode
from dealt_core.players.profiles import Profile
from dealt_core.players.sessions import issue_token
from dealt_core.workflows import accounts
from dealt_players import codes, cookies
from dealt_players.codes import CodeRequested, EmailRequest, TypedCode
from dealt_players.common import SignedIn, about, signing_out, user_agent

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
    quotas = codes.mail_quotas(body.email)
    found = store.read(EmailOwner.key(body.email), *(quota.key for quota in quotas))
    code, item = mail_codes.draw(MailCode.to_sign_in(body.email))
    writes = [item.issuing(), *(quota.spending(found) for quota in quotas)]
    owner = _owner(found, body.email)
    commit_with_secret(*writes, landed=item.issued)
    if owner:
        try:
            send_code(to=body.email, code=code, locale=owner.language, signing_in=True)
        except (Undeliverable, RetryLater, RetryableError) as refusal:
            # Saying so would give the account away, so only the operator hears of it.
            logger.error("code not mailed", cause=str(refusal))
    return codes.REQUESTED


@router.post(
    "/v1/sign-in/confirm", **about("confirm_sign_in", "Trade the code for a token", "rate_limited")
)
def confirm_sign_in(body: ConfirmSignInRequest) -> SignedIn:
    key = MailCode.to_sign_in(body.email)
    found = store.read(key, EmailOwner.key(body.email), codes.wrong_codes().key)
    code = codes.require_right(found.get(key), body.code, found)
    owner = _owner(found, body.email)
    if owner is None:
        raise codes.wrong()
    token, issuing = issue_token(owner.player, user_agent())
    writes = (code.using(), issuing, owner.unchanged())
    commit_with_secret(*writes, landed=lambda: store.get(issuing.key))
    return cookies.signed_in(owner, token)


@router.post(
    "/v1/sign-out",
    status_code=204,
    **about("sign_out", "End this token, with its cookie, link codes, devices and sockets"),
)
def sign_out() -> None:
    request = current()
    token = chance.digest(request.bearer)

    def decide(caller: Caller) -> Decision:
        return signing_out(caller, token)

    try:
        if command(decide, lambda _, ended: ended, even_if_banned=True, budgeted=False) != token:
            raise Problem("idempotency_key_reused")  # it signed out another phone
    except Problem as refusal:
        if refusal.code != "unauthorized" or not _signed_out_by(request, token):
            raise
    run_inline(accounts.propagate_sign_out, request.player, token)
    cookies.forget(request.player, digest=token)


def _signed_out_by(request: Request, token: str) -> bool:
    """A repeat of a sign-out succeeds too, though the token that it brings is dead."""
    receipt = store.get(receipt_key(request))
    return receipt is not None and receipt.result == token


def _owner(found: ReadItems, email: str) -> Profile | None:
    item = found.get(EmailOwner.key(email))
    profile = store.get(Profile.key(item.owner)) if item else None
    return profile if profile and profile.email == email else None
