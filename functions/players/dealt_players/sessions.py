"""Where a player is signed in, and signing out."""

from dataclasses import dataclass
from datetime import datetime

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance, clock
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import Decision, command, receipt_key
from dealt_core.http.fields import PAGE_SIZE, Cursor, Page, checked_cursor
from dealt_core.http.request import Request, current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.time_budget import run_inline
from dealt_core.players.sessions import ID_LENGTH, Token, ended_elsewhere
from dealt_core.workflows import accounts
from dealt_core.workflows.jobs import SignedOut
from dealt_players import cookies
from dealt_players.common import about

router = APIGatewayHttpRouter()


@dataclass(frozen=True)
class Session:
    id: str
    since: datetime
    current: bool
    browser: str | None
    system: str | None


@router.get("/v1/me/sessions", **about("list_sessions", "Where you are signed in"))
def list_sessions(cursor: Cursor = None) -> Page[Session]:
    caller = authenticate(even_if_banned=True)
    tokens, cursor = store.page(Token.key(caller.id), cursor=checked_cursor(cursor), size=PAGE_SIZE)
    sessions = [
        Session(t.id, clock.from_epoch(t.created_at), t.digest == caller.token, t.browser, t.system)
        for t in tokens
    ]
    return Page(sorted(sessions, key=lambda session: session.since, reverse=True), cursor)


@router.delete(
    "/v1/me/sessions/<session>",
    status_code=204,
    **about("end_session", "End one of your sessions", "not_found"),
)
def end_session(session: str) -> None:
    def decide(caller: Caller) -> Decision:
        whole = len(session) == ID_LENGTH and session.isascii()
        token = next(store.query(Token.key(caller.id, session)), None) if whole else None
        if token is None:
            raise Problem("not_found")
        return signing_out(caller, token.digest)

    def answer(caller: Caller, ended: str) -> None:
        run_inline(accounts.propagate_sign_out, caller.id, ended)
        cookies.forget(caller.id, digest=ended)

    command(decide, answer, even_if_banned=True, budgeted=False)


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
            raise Problem("idempotency_key_reused")  # it signed out another session
    except Problem as refusal:
        if refusal.code != "unauthorized" or not _signed_out_by(request, token):
            raise
    run_inline(accounts.propagate_sign_out, request.player, token)
    cookies.forget(request.player, digest=token)


def _signed_out_by(request: Request, token: str) -> bool:
    """A repeat of a sign-out succeeds too, though the token that it brings is dead."""
    receipt = store.get(receipt_key(request))
    return receipt is not None and receipt.result == token


def signing_out(caller: Caller, token: str) -> Decision:
    """`token` is the digest of one of the caller's, and is the result."""
    elsewhere = [store.put(ended_elsewhere(caller.id, token))] if token != caller.token else []
    return Decision(
        store.delete(Token.key(caller.id, token)),
        # Saving the profile stops whatever else this token has in flight from landing.
        caller.profile.saved(),
        accounts.following(caller.profile, SignedOut(caller.id, token)),
        *elsewhere,
        result=token,
    )
