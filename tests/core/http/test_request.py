"""Reading the gateway's event."""

import json
from pathlib import Path

import pytest

from dealt_core.http.request import Request
from dealt_core.players.rate_limits import SIGN_UPS_BY_IP

EVENT = (Path(__file__).parents[3] / "events/http-sign-up.json").read_text(encoding="utf-8")


def request(*, source="192.0.2.1", **headers):
    event = json.loads(EVENT)
    event["requestContext"]["http"]["sourceIp"] = source
    event["headers"] = {name.replace("_", "-"): value for name, value in headers.items()}
    return Request.of(event)


@pytest.mark.parametrize(
    ("seen", "plain"),
    [
        ("192.0.2.1:51234", "192.0.2.1"),
        ("[2001:db8::1]:443", "2001:db8::1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8::2", "2001:db8::1"),
    ],
)
def test_an_address_is_counted_as_one_however_it_is_written(seen, plain):
    assert SIGN_UPS_BY_IP.for_ip(request(source=seen).ip) == SIGN_UPS_BY_IP.for_ip(plain)
    assert SIGN_UPS_BY_IP.for_ip(plain) != SIGN_UPS_BY_IP.for_ip("192.0.2.2")


def test_only_our_own_page_is_of_the_same_origin():
    ours = request().base_url
    assert request(sec_fetch_site="same-origin").same_origin
    assert request(origin=ours).same_origin
    assert not request(sec_fetch_site="same-site", origin=ours).same_origin
    assert not request(origin="https://elsewhere.example").same_origin
    assert not request().same_origin
