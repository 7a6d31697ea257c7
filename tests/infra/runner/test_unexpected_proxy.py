"""A proxy in front of a runner that has no `--public-url`."""

from types import SimpleNamespace

import pytest
from aiohttp import HttpVersion10, HttpVersion11
from multidict import CIMultiDict

from dealt_infra.runner.serving.proxies import sign_of_proxy
from tests.support.player import Player


def sign(headers, peer="127.0.0.1", version=HttpVersion11):
    head = CIMultiDict({"Host": "127.0.0.1:8000", **headers})
    return sign_of_proxy(SimpleNamespace(headers=head, remote=peer, version=version))


@pytest.mark.parametrize(
    "name",
    [
        *("Forwarded", "Via", "X-Forwarded-For", "x-forwarded-host", "X-Forwarded-Proto"),
        *("X-Real-IP", "CF-Connecting-IP", "CF-Ray", "True-Client-IP", "Tailscale-Funnel-Request"),
    ],
)
def test_a_header_that_proxies_add_is_a_sign_from_any_machine(name):
    assert name in sign({name: "192.0.2.1"})
    assert name in sign({name: "192.0.2.1"}, peer="192.168.1.9")


def test_a_proxy_that_adds_no_header_shows_in_other_ways():
    assert sign({}, version=HttpVersion10)
    assert sign({"Host": "friends.example"})
    assert sign({"Host": "127.0.0.1.rebound.example"})
    assert sign({"Origin": "https://friends.example", "Sec-Fetch-Site": "same-origin"})


@pytest.mark.parametrize("host", ["localhost:8000", "[::1]:8000", "10.0.2.2:8000", "laptop.local"])
def test_this_machines_browser_and_its_emulators_show_none(host):
    assert not sign({"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"})
    assert not sign({"Host": host, "Origin": "http://localhost:81", "Sec-Fetch-Site": "same-site"})
    assert not sign({"Host": "laptop.home.example"}, peer="192.168.1.9")


def test_it_is_refused_on_every_route_and_closes_dev_until_a_restart(server):
    ana = Player(server)
    ana.ok("POST", "/v1/me/email", {"email": "ana@example.com"})
    for route in ("GET /", "POST /v1/players", "GET /live", "GET /_dev/mail", "POST /_dev/aws"):
        reply = server.request(*route.split(), headers={"X-Real-IP": "192.0.2.1"})
        assert (reply.status, "--public-url" in reply.json["detail"]) == (403, True), route

    assert server.request("GET", "/_dev/mail").json["code"] == "unexpected_proxy"
    assert ana.get("/v1/me").status == 200
    server.stop()
    assert "".join(server.output).count("/_dev is closed until a restart") == 1
    server.start()
    assert len(server.mail) == 1
