"""A copy of each of a browser's tokens, kept where Safari's weekly clear-out does not reach.

A cookie authenticates no request. Our own page trades it for its token, and sends that as any
app does, so another site has nothing to forge.
"""

import re
from datetime import timedelta
from urllib.parse import urlsplit

from dealt_core.http.request import Request

KEPT = timedelta(days=400)  # the longest that browsers allow. Each use renews it
MOST_ACCOUNTS = 20

_VALUE = re.compile(r"(?P<token>(?P<player>[a-z0-9]{1,32})\.[a-f0-9]{1,128})~(?P<at>[0-9]{1,15})")


def sent(request: Request) -> list[re.Match[str]]:
    """Newest first."""
    found = ((name, _VALUE.fullmatch(value)) for name, value in request.cookies.items())
    ours = [one for name, one in found if one and name == _name(request, one["player"])]
    return sorted(ours, key=lambda cookie: -int(cookie["at"]))[:MOST_ACCOUNTS]


def keep(request: Request, player: str, value: str) -> None:
    """An empty value clears it."""
    seconds = int(KEPT.total_seconds()) if value else 0
    secure = "; Secure" if request.base_url.startswith("https:") else ""
    attributes = f"Max-Age={seconds}; Path=/; HttpOnly; SameSite=Strict{secure}"
    request.set_cookies.append(f"{_name(request, player)}={value}; {attributes}")


def renew(request: Request) -> None:
    """For a page's own response. Safari may give a cookie that a script fetched only a week."""
    for cookie in sent(request):
        keep(request, cookie["player"], cookie[0])


def _name(request: Request, player: str) -> str:
    site = urlsplit(request.base_url)
    # `__Host-` keeps a neighbouring subdomain from setting it. Ports share their cookies.
    return f"{'__Host-' if site.scheme == 'https' else ''}dealt{site.port or ''}-{player}"
