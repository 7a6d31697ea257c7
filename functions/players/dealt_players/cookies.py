"""A copy of each of a browser's tokens, kept where Safari's weekly clear-out does not reach.

A cookie authenticates no request. Our own page trades it for its token, and sends that as any
app does, so another site has nothing to forge.
"""

import re
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance, clock
from dealt_core.http.auth import authenticate
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.players.sessions import Token
from dealt_core.players.views import Player
from dealt_players.common import SignedIn, about

router = APIGatewayHttpRouter()

KEPT = timedelta(days=400)  # the longest that browsers allow. Each use renews it
MOST_ACCOUNTS = 20

_VALUE = re.compile(r"(?P<token>(?P<player>[a-z0-9]{1,32})\.[a-f0-9]{1,128})~(?P<at>[0-9]{1,15})")


@dataclass(frozen=True)
class KeptAccounts:
    accounts: list[SignedIn]


@router.put(
    "/v1/me/cookie", status_code=204, **about("keep_in_cookie", "Keep this token in a cookie too")
)
def put_cookie() -> None:
    caller = authenticate(even_if_banned=True)
    _set(caller.id, f"{caller.request.bearer}~{clock.millis()}")


@router.post("/v1/sign-in/cookie", **about("sign_in_by_cookie", "The accounts in your cookies"))
def sign_in_by_cookie() -> KeptAccounts:
    kept = _kept() if current().same_origin else []
    tokens = [Token.key(cookie["player"], chance.digest(cookie["token"])) for cookie in kept]
    found = store.read(*tokens, *(Profile.key(cookie["player"]) for cookie in kept))
    accounts = []
    for cookie, token in zip(kept, tokens, strict=True):
        profile = unless_leaving(found.get(Profile.key(cookie["player"])))
        if profile and found.get(token):
            accounts.append(SignedIn(Player.of(profile), cookie["token"]))
            _set(profile.player, cookie[0])
        else:
            _set(cookie["player"], "")
    return KeptAccounts(accounts)


def signed_in(profile: Profile, token: str) -> SignedIn:
    """The answer to a sign-up or a sign-in. Only our own page can plant an account."""
    if current().same_origin:
        _set(profile.player, f"{token}~{clock.millis()}")
    return SignedIn(Player.of(profile), token)


def forget(player: str, *, digest: str | None = None) -> None:
    """Clear a player's cookie; with `digest`, only if it holds that token and not a newer one."""
    for cookie in _kept():
        if cookie["player"] == player and digest in (None, chance.digest(cookie["token"])):
            _set(player, "")


def _kept() -> list[re.Match[str]]:
    """Newest first."""
    cookies = ((name, _VALUE.fullmatch(value)) for name, value in current().cookies.items())
    ours = [cookie for name, cookie in cookies if cookie and name == _name(cookie["player"])]
    return sorted(ours, key=lambda cookie: -int(cookie["at"]))[:MOST_ACCOUNTS]


def _name(player: str) -> str:
    site = urlsplit(current().base_url)
    # `__Host-` keeps a neighbouring subdomain from setting it. Ports share their cookies.
    return f"{'__Host-' if site.scheme == 'https' else ''}dealt{site.port or ''}-{player}"


def _set(player: str, value: str) -> None:
    request, seconds = current(), int(KEPT.total_seconds()) if value else 0
    secure = "; Secure" if request.base_url.startswith("https:") else ""
    line = f"{_name(player)}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Strict{secure}"
    request.set_cookies.append(line)
