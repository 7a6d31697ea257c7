"""Stopping a kind of mail from the mail itself. Scanners open every link, so a GET only asks."""

from http import HTTPStatus
from urllib.parse import parse_qs

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.http.request import current
from dealt_core.notifications.mail import layout, unsubscribe_links
from dealt_core.notifications.mail.topics import Topic
from dealt_core.notifications.mail.unsubscribe_links import Subscription
from dealt_core.platform import store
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
        reader, wanted = subscription.reader, form.get(subscription.topic) == ["on"]
        if getattr(reader, subscription.topic) != wanted:
            setattr(reader, subscription.topic, wanted)
            store.write(reader.saved())
    return _page(subscription)


def _page(subscription: Subscription | None) -> Response[str]:
    if subscription is None:
        status, html = (
            HTTPStatus.NOT_FOUND,
            layout.render("unsubscribe.html", current().locale, topic=None),
        )
    else:
        reader, topic = subscription.reader, subscription.topic
        wanted = reader.summaries if topic is Topic.SUMMARIES else reader.wants_card_mail
        html = layout.render("unsubscribe.html", reader.language, topic=topic, wanted=wanted)
        status = HTTPStatus.OK
    return Response(status, "text/html; charset=utf-8", html, dict(_HEADERS))
