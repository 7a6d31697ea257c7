"""Trading tokens for cookies, and cookies for tokens."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance, clock
from dealt_core.http import cookies
from dealt_core.http.auth import authenticate
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.players.sessions import Token
from dealt_core.players.views import Player
from dealt_players.common import SignedIn, about

router = APIGatewayHttpRouter()


@dataclass(frozen=True)
class KeptAccounts:
    accounts: list[SignedIn]


@router.put(
    "/v1/me/cookie", status_code=204, **about("keep_in_cookie", "Keep this token in a cookie too")
)
def put_cookie() -> None:
    caller = authenticate(even_if_banned=True)
    cookies.keep(current(), caller.id, f"{caller.request.bearer}~{clock.millis()}")


@router.post("/v1/sign-in/cookie", **about("sign_in_by_cookie", "The accounts in your cookies"))
def sign_in_by_cookie() -> KeptAccounts:
    kept = cookies.sent(current()) if current().same_origin else []
    tokens = [Token.key(cookie["player"], chance.digest(cookie["token"])) for cookie in kept]
    found = store.read(*tokens, *(Profile.key(cookie["player"]) for cookie in kept))
    accounts = []
    for cookie, token in zip(kept, tokens, strict=True):
        profile = unless_leaving(found.get(Profile.key(cookie["player"])))
        if profile and found.get(token):
            accounts.append(SignedIn(Player.of(profile), cookie["token"]))
            cookies.keep(current(), profile.player, cookie[0])
        else:
            cookies.keep(current(), cookie["player"], "")
    return KeptAccounts(accounts)


def signed_in(profile: Profile, token: str) -> SignedIn:
    """The answer to a sign-up or a sign-in. Only our own page can plant an account."""
    if current().same_origin:
        cookies.keep(current(), profile.player, f"{token}~{clock.millis()}")
    return SignedIn(Player.of(profile), token)


def forget(player: str, *, digest: str | None = None) -> None:
    """Clear a player's cookie; with `digest`, only if it holds that token and not a newer one."""
    for cookie in cookies.sent(current()):
        if cookie["player"] == player and digest in (None, chance.digest(cookie["token"])):
            cookies.keep(current(), player, "")
