"""Carrying an account to another browser or app, with a code that needs no address."""

from dataclasses import dataclass
from itertools import islice

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictStr

from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem, invalid
from dealt_core.players import link_codes
from dealt_core.players.link_codes import LinkCode
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.players.rate_limits import HOUR, Limit
from dealt_core.players.sessions import Token
from dealt_players.common import SignedIn, about
from dealt_players.new_sessions import Admission, open_session

router = APIGatewayHttpRouter()

LINK_CODES = Limit("link", 120, HOUR)
MOST_SESSIONS = 50


class LinkCodeRequest(Body):
    code: StrictStr = Field(max_length=512, description="As typed, or the whole link.")


@dataclass(frozen=True)
class SignInLink:
    code: str
    link: str
    expires_in: int


@dataclass(frozen=True)
class LinkOwner:
    id: str
    name: str


@router.post(
    "/v1/me/link",
    status_code=201,
    **about("create_link", "Get a code that signs you in elsewhere", "too_many", "rate_limited"),
)
def create_link() -> SignInLink:
    request, code = current(), link_codes.draw()
    request.headers.pop("idempotency-key", None)  # a code is not kept, so each is new

    def decide(caller: Caller) -> Decision:
        if len(list(islice(store.query(Token.key(caller.id)), MOST_SESSIONS))) == MOST_SESSIONS:
            raise Problem("too_many", facts={"most": MOST_SESSIONS})
        writes = link_codes.keeping(code, player=caller.id, token=caller.token)
        return Decision(*writes, landed=lambda: store.get(link_codes.key_of(code)))

    command(decide, no_content, quotas=[LINK_CODES.for_player(request.player)])
    link = link_codes.url(code, request.base_url)
    return SignInLink(code, link, int(link_codes.LASTS.total_seconds()))


@router.delete("/v1/me/link", status_code=204, **about("end_links", "End all your link codes"))
def end_links() -> None:
    link_codes.end_all(authenticate(even_if_banned=True).id)


@router.post("/v1/sign-in/link/preview", **about("preview_link", "See whose code this is"))
def preview_link(body: LinkCodeRequest) -> LinkOwner:
    _, owner = _opened(body.code)
    return LinkOwner(owner.player, owner.name)


@router.post("/v1/sign-in/link", **about("sign_in_by_link", "Trade the code for a token"))
def sign_in_by_link(body: LinkCodeRequest) -> SignedIn:
    def admit() -> Admission:
        code, owner = _opened(body.code)
        # A sign-out saves the profile, so what the code rests on still stands.
        return owner, (link_codes.spending(code), owner.unchanged())

    return open_session(admit)


def _opened(typed: str) -> tuple[LinkCode, Profile]:
    if code := store.get(link_codes.key_of(typed)):
        # The profile first: if it is as read when the write lands, no sign-out came after.
        owner = unless_leaving(store.get(Profile.key(code.owner)))
        if owner and code.stands_for(owner):
            return code, owner
    raise invalid("code", "dead_link")
