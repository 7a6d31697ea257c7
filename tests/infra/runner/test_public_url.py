"""`dealt serve --public-url`. The test is the tunnel: it calls from loopback, as one would."""

import asyncio

import aiohttp
import pytest

from dealt_infra.demo.client import Api
from dealt_infra.runner.command import main
from tests.support.player import Player
from tests.support.server import Server

pytestmark = pytest.mark.xdist_group("public")

PUBLIC = "https://friends.example"


@pytest.fixture(scope="module")
def tunnelled(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("public"), "--public-url", "https://Friends.example:443/"
    ) as up:
        yield up
    assert up.troubles == []


@pytest.mark.parametrize("host", ["friends.example", "localhost:8000", "elsewhere.example"])
def test_links_and_the_socket_use_the_public_address_whatever_host_is_passed_on(tunnelled, host):
    ana, through = Player(tunnelled), {"Host": host}
    table = ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "night"}, headers=through)
    assert table["invite"]["link"].startswith(f"{PUBLIC}/j/")
    page = tunnelled.request("GET", "/", headers=through)
    assert "wss://friends.example" in page.headers["Content-Security-Policy"]
    url = ana.ok("POST", "/v1/tickets", headers=through)["url"]
    assert url.startswith("wss://friends.example/live?")
    socket = tunnelled.connect(
        url.replace("wss://friends.example", f"ws://127.0.0.1:{tunnelled.port}")
    )
    socket.send({"action": "ping"})
    socket.wait_for(lambda frame: frame["type"] == "pong")


def test_mail_links_to_the_public_address(tunnelled):
    ana, bea = Player(tunnelled), Player(tunnelled, "Bea")
    ana.confirm_email("ana@example.com")
    table = ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "night"})
    bea.ok("POST", "/v1/tables/join", {"link": table["invite"]["link"]})
    ana.ok("POST", f"/v1/tables/{table['id']}/start")
    tunnelled.advance(13 * 3600)
    assert tunnelled.mail[-1]["headers"]["List-Unsubscribe"].startswith(f"<{PUBLIC}/")


def test_the_demo_leaves_real_players_clock_alone_even_from_the_dev_port(tunnelled, shared_server):
    async def may_leap(url):
        async with aiohttp.ClientSession() as session:
            return await Api(session, url).is_local()

    assert [asyncio.run(may_leap(one.dev_url)) for one in (tunnelled, shared_server)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("path", ["/_dev", "/_dev/mail", "/_dev/aws", "/%5Fdev/mail"])
def test_dev_is_out_of_the_tunnels_reach_even_with_this_machines_own_headers(tunnelled, path):
    for headers in ({}, {"Host": tunnelled.dev_url.removeprefix("http://")}):
        assert tunnelled.request("GET", path, headers=headers).status == 403
    assert tunnelled.request("GET", f"{tunnelled.dev_url}/_dev/mail").status == 200


def test_limits_go_by_the_address_that_the_proxy_added(tunnelled):
    ana = Player(tunnelled)

    def guess(player, forwarded):
        headers = {"X-Forwarded-For": forwarded}
        return player.post("/v1/tables/join", {"code": "0000"}, headers=headers).status

    # New players each time, so that only the address can be what is limited.
    for number in range(400):
        ana = Player(tunnelled) if number % 5 == 0 else ana
        if guess(ana, f"10.{number % 250}.0.1, 203.0.113.7:{4000 + number}") == 429:
            break
    assert guess(Player(tunnelled), "203.0.113.7") == 429
    assert guess(Player(tunnelled), "203.0.113.7, 198.51.100.9") == 404


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("--public-url friends.example", "must be like https://"),
        ("--public-url https://friends.example/dealt", "with no path"),
        ("--dev-port 8001", "needs --public-url"),
        ("--smtp http://ana:hunter2@127.0.0.1", "must be like smtp://"),
        ("--smtp smtp://ana:hunter2@127.0.0.1:port", "must be like smtp://"),
    ],
)
def test_a_wrong_option_is_explained_and_no_password_is_printed(capsys, arguments, told):
    with pytest.raises(SystemExit):
        main(arguments.split())
    printed = capsys.readouterr().err
    assert told in printed
    assert "hunter2" not in printed


def test_the_sessions_cookie_is_secure_and_comes_back_through_the_gateway(tunnelled):
    ours = {"Origin": PUBLIC, "Sec-Fetch-Site": "same-origin"}
    ana = Player(tunnelled)
    (cookie,) = ana.put("/v1/me/cookie", headers=ours).cookies
    assert "Secure" in cookie
    sent = {**ours, "Cookie": f"theme=dark;{cookie.partition(';')[0]}"}
    (account,) = tunnelled.request("POST", "/v1/sign-in/cookie", headers=sent).json["accounts"]
    assert account["player"]["id"] == ana.id
