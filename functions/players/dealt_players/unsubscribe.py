"""Stopping summaries from the email itself. Scanners open every link, so a GET only asks."""

from http import HTTPStatus
from urllib.parse import parse_qs

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.delivery.mail import layout
from dealt_core.delivery.mail.unsubscribe_links import Unsubscriber
from dealt_core.http.contract import described
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.players import addresses
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.texts import Locale

router = APIGatewayHttpRouter()

PATH = "/v1/unsubscribe/<token>"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}


@router.get(PATH, **described("unsubscribe_page", "A page that asks first", tag="Players"))
def ask(token: str) -> Response[str]:
    return _page(_reader(token))


@router.post(PATH, **described("unsubscribe", "Stop summaries in one click", tag="Players"))
def unsubscribe(token: str) -> Response[str]:
    # Mail providers post `List-Unsubscribe=One-Click`, in either form encoding: anything stops.
    form = parse_qs(current().body[:256].decode("latin-1"))
    wanted = form.get("summaries") == ["on"]
    reader = _reader(token)
    if reader and reader.summaries != wanted:
        reader.summaries = wanted
        store.write(reader.saved())
    return _page(reader)


def _reader(token: str) -> Profile | None:
    link_key, profile_key = Unsubscriber.key(token), Profile.key(token.partition("-")[0])
    found = store.read(link_key, profile_key)
    link, profile = found.get(link_key), unless_leaving(found.get(profile_key))
    if link is None or profile is None:
        return None
    return profile if profile.email and addresses.digest(profile.email) == link.inbox else None


def _page(reader: Profile | None) -> Response[str]:
    locale = Locale(reader.locale) if reader else current().locale
    html = layout.render("unsubscribe.html", locale, wanted=reader.summaries if reader else None)
    status = HTTPStatus.OK if reader else HTTPStatus.NOT_FOUND
    return Response(status, "text/html; charset=utf-8", html, dict(_HEADERS))
