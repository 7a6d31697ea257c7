"""The phones and browsers in which a player is signed in, and whether anything reaches them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import clock
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import Decision, command
from dealt_core.http.fields import PAGE_SIZE, Cursor, Page, checked_cursor
from dealt_core.notifications.devices import Device, Platform
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.time_budget import run_inline
from dealt_core.players.addresses import Suppressed
from dealt_core.players.sessions import ID_LENGTH, Token
from dealt_core.workflows import accounts
from dealt_players import cookies
from dealt_players.common import about, signing_out

router = APIGatewayHttpRouter()


@dataclass(frozen=True)
class Session:
    id: str
    since: datetime
    current: bool
    browser: str | None
    system: str | None


@dataclass(frozen=True)
class OwnDevice:
    id: str
    platform: Platform
    since: datetime
    working: bool
    this_session: bool


class AddressState(StrEnum):
    NONE = "none"
    WORKING = "working"
    SUPPRESSED = "suppressed"


@dataclass(frozen=True)
class Reach:
    reachable: bool
    email: AddressState
    devices: list[OwnDevice]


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
    **about("end_session", "Sign one of your phones out", "not_found"),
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


@router.get("/v1/me/reach", **about("get_reach", "Whether a card would reach you, and how"))
def get_reach() -> Reach:
    caller = authenticate()
    profile, email = caller.profile, AddressState.NONE
    if profile.email:
        suppressed = store.get(Suppressed.key(profile.email))
        email = AddressState.SUPPRESSED if suppressed else AddressState.WORKING
    devices = [
        OwnDevice(
            d.id,
            Platform(d.platform),
            clock.from_epoch(d.since),
            d.working,
            d.token == caller.token,
        )
        for d in store.query(Device.key(caller.id))
    ]
    by_mail = email is AddressState.WORKING and profile.wants_card_mail
    return Reach(by_mail or any(device.working for device in devices), email, devices)
