"""Stopping a kind of mail from the mail itself. Scanners open every link, so a GET only asks."""

from http import HTTPStatus
from urllib.parse import parse_qs

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.http.request import current
from dealt_core.notifications.mail import layout, unsubscribe_links
from dealt_core.notifications.mail.unsubscribe_links import Subscription
from dealt_core.platform import store
from dealt_core.players import reach
from dealt_players.common import about

router = APIGatewayHttpRouter()

PATH = "/v1/unsubscribe/<token>"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}


@router.get(PATH, **about("unsubscribe_page", "A page that asks first"))
def ask(token: str) -> Response[str]:
    return _page(unsubscribe_links.subscription(token))


@router.post(PATH, **about("unsubscribe", "Stop summaries, or card mail, in one click"))
def unsubscribe(token: str) -> Response[str]:
    # Mail providers post `List-Unsubscribe=One-Click`, in either form encoding: anything stops.
    form = parse_qs(current().body[:256].decode("latin-1"))
    if subscription := unsubscribe_links.subscription(token):
        reader, wanted = subscription.reader, form.get(subscription.kind) == ["on"]
        if getattr(reader, subscription.kind) != wanted:
            setattr(reader, subscription.kind, wanted)
            store.write(reader.saved(), reach.changed(reader.player))
    return _page(subscription)


def _page(subscription: Subscription | None) -> Response[str]:
    if subscription is None:
        status, html = (
            HTTPStatus.NOT_FOUND,
            layout.render("unsubscribe.html", current().locale, kind=None),
        )
    else:
        reader, kind = subscription.reader, subscription.kind
        wanted = getattr(reader, kind)
        html = layout.render("unsubscribe.html", reader.language, kind=kind, wanted=wanted)
        status = HTTPStatus.OK
    return Response(status, "text/html; charset=utf-8", html, dict(_HEADERS))
