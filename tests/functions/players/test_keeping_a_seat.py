"""Cookies, link codes and the list of sessions."""

from http.cookies import SimpleCookie

import pytest

from dealt_players.links import LINK_CODES
from tests.functions.players.scenes import MINUTE, items_with, refusal
from tests.support.crowd import at_once
from tests.support.deployment import OWN_SETTINGS
from tests.support.faults import failing
from tests.support.player import Player

OUR_PAGE = {"Sec-Fetch-Site": "same-origin"}
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.4 Mobile/15E148 Safari/604.1"
)
WRONG = (422, "invalid", "code")


class Browser:
    """Our own page, with a cookie jar and no other storage."""

    def __init__(self, stack):
        self.stack, self.jar = stack, {}

    def request(self, method, path, json=None, *, headers=OUR_PAGE, token=None):
        sent = {"Cookie": "; ".join(f"{n}={c.value}" for n, c in self.jar.items()), **headers}
        sent |= {"Authorization": f"Bearer {token}"} if token else {}
        reply = self.stack.request(method, path, json=json, headers=sent)
        for line in reply.cookies:
            self.jar |= SimpleCookie(line)
        self.jar = {name: c for name, c in self.jar.items() if c["max-age"] != "0"}
        return reply

    def sign_up(self, name):
        self.stack.advance(1)
        return self.request("POST", "/v1/players", {"name": name}).json["token"]

    def kept(self, **options):
        accounts = self.request("POST", "/v1/sign-in/cookie", **options).json["accounts"]
        return [account["token"] for account in accounts]


@pytest.fixture
def browser(stack):
    return Browser(stack)


def redeem(stack, code, path="/v1/sign-in/link", **options):
    return stack.request("POST", path, json={"code": code}, **options)


def second_phone(player, **options):
    code = player.ok("POST", "/v1/me/link")["code"]
    return Player(player.stack, token=redeem(player.stack, code, **options).json["token"])


def test_a_browser_gets_back_every_account_that_it_kept_newest_first(stack, browser):
    guest, other = browser.sign_up("Ana"), browser.sign_up("Bea")
    assert browser.kept() == [other, guest]
    stack.advance(1)
    browser.request("PUT", "/v1/me/cookie", token=guest)
    assert browser.kept() == [guest, other]
    for cookie in browser.jar.values():
        assert (cookie["httponly"], cookie["samesite"], cookie["domain"]) == (True, "Strict", "")


def test_on_https_the_cookie_is_secure_and_bound_to_the_host(make_stack):
    browser = Browser(make_stack(parameters=OWN_SETTINGS))
    token = browser.sign_up("Ana")
    ((name, cookie),) = browser.jar.items()
    assert (name[:7], cookie["secure"], cookie["path"]) == ("__Host-", True, "/")
    assert browser.kept() == [token]


@pytest.mark.parametrize(
    "elsewhere",
    [
        {"Sec-Fetch-Site": "cross-site", "Origin": "https://example.org"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://example.org"},
        {"Origin": "null"},
    ],
)
def test_another_site_can_neither_read_a_token_nor_plant_an_account(browser, elsewhere):
    token = browser.sign_up("Ana")
    assert browser.kept(headers=elsewhere) == []
    browser.request("POST", "/v1/players", {"name": "Planted"}, headers=elsewhere)
    assert browser.kept() == [token]


def test_the_cookie_alone_acts_on_nothing(browser):
    browser.sign_up("Ana")
    assert browser.request("DELETE", "/v1/me").status == 401


@pytest.mark.parametrize("ending", [("POST", "/v1/sign-out"), ("DELETE", "/v1/me")])
def test_an_ending_clears_that_accounts_cookie_and_a_copy_of_it_is_dead(browser, ending):
    stays, goes = browser.sign_up("Ana"), browser.sign_up("Bea")
    copy = dict(browser.jar)
    browser.request(*ending, token=goes)
    assert len(browser.jar) == 1
    browser.jar = copy
    assert (browser.kept(), len(browser.jar)) == ([stays], 1)


def test_an_old_tab_that_signs_out_leaves_a_newer_cookie_of_the_account(stack, browser):
    old = Player(stack, token=browser.sign_up("Ana"))
    code = old.ok("POST", "/v1/me/link")["code"]
    new = browser.request("POST", "/v1/sign-in/link", {"code": code}).json["token"]
    browser.request("POST", "/v1/sign-out", token=old.token)
    assert browser.kept() == [new]


def test_a_link_carries_a_guest_once_and_looking_at_it_spends_nothing(stack):
    ana = Player(stack)
    made = ana.ok("POST", "/v1/me/link")
    assert made["link"].endswith(f"/#/link/{made['code']}")
    assert items_with(stack, made["code"]) == []
    for typed in (made["link"], made["code"].lower().replace("-", " ")):
        preview = redeem(stack, typed, "/v1/sign-in/link/preview")
        assert preview.json == {"id": ana.id, "name": "Ana"}

    replies = at_once([lambda: redeem(stack, made["code"])] * 4)

    assert sorted(reply.status for reply in replies) == [200, 422, 422, 422]
    won = next(reply.json for reply in replies if reply.status == 200)
    assert (
        Player(stack, token=won["token"]).id == won["player"]["id"] == ana.ok("GET", "/v1/me")["id"]
    )


def test_a_link_whose_write_lands_and_times_out_still_signs_in(stack):
    code = Player(stack).ok("POST", "/v1/me/link")["code"]
    with failing(stack, "TransactWriteItems", landed=True):
        assert redeem(stack, code).status == 200


def test_a_link_lasts_ten_minutes(stack):
    ana = Player(stack)
    first, second = (ana.ok("POST", "/v1/me/link")["code"] for _ in range(2))
    stack.removes_expired = False
    stack.advance(10 * MINUTE - 1)
    assert redeem(stack, first).status == 200
    stack.advance(1)
    assert refusal(redeem(stack, second)) == WRONG


@pytest.mark.parametrize("ending", [("POST", "/v1/sign-out"), ("DELETE", "/v1/me")])
def test_a_link_ends_with_the_session_that_made_it(stack, ending):
    ana = Player(stack)
    code = ana.ok("POST", "/v1/me/link")["code"]
    ana.ok(*ending)
    assert refusal(redeem(stack, code)) == WRONG
    assert refusal(redeem(stack, code, "/v1/sign-in/link/preview")) == WRONG
    assert ending[0] == "POST" or items_with(stack, ana.id) == []


def test_links_are_rationed(stack):
    ana = Player(stack)
    statuses = [ana.post("/v1/me/link").status for _ in range(LINK_CODES.most + 1)]
    assert statuses == [201] * LINK_CODES.most + [429]


def test_one_phone_signs_another_out_with_its_socket_and_its_pushes(stack):
    ana = Player(stack)
    stack.advance(1)
    lost = second_phone(ana, headers={"User-Agent": IPHONE})
    lost.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "lost"})
    socket = lost.connect()
    theirs, mine = ana.ok("GET", "/v1/me/sessions")["items"]
    assert (theirs["browser"], theirs["system"], theirs["current"]) == ("Safari", "iPhone", False)
    assert mine["current"] is True
    path = f"/v1/me/sessions/{theirs['id']}"
    assert refusal(Player(stack).delete(path)) == (404, "not_found")
    assert refusal(ana.delete(path[:-20])) == (404, "not_found")

    assert [ana.delete(path, key="once").status for _ in range(2)] == [204, 204]

    assert (lost.get("/v1/me").status, socket.close_code is None) == (401, False)
    assert ana.ok("GET", "/v1/me/sessions")["items"] == [mine]
    assert ana.ok("GET", "/v1/me/reach") == {"reachable": False, "email": "none", "devices": []}


def test_a_player_is_told_when_their_address_gets_no_mail(stack):
    ana, eva = Player(stack), Player(stack)
    ana.confirm_email("ana@example.com")
    eva.confirm_email("bounce@simulator.amazonses.com")
    reaches = [player.ok("GET", "/v1/me/reach") for player in (ana, eva)]
    assert [(r["reachable"], r["email"]) for r in reaches] == [
        (True, "working"),
        (False, "suppressed"),
    ]


def test_the_terms_that_a_player_accepted_are_recorded(make_stack):
    stack = make_stack(parameters=OWN_SETTINGS)
    config = stack.request("GET", "/v1/config").json
    assert (config["terms_version"], config["oldest_app_version"]) == ("2", "1.4.0")
    assert [config[f"{page}_url"] for page in ("terms", "privacy", "support")] == [
        f"https://dealt.example.org/{page}" for page in ("terms", "privacy", "support")
    ]
    assert Player(stack).profile["terms_version"] is None
    ana = Player(stack, terms_version="1")
    stack.advance(MINUTE)
    assert ana.ok("PATCH", "/v1/me", {"terms_version": "2"})["terms_version"] == "2"
    assert ana.ok("GET", "/v1/me/export")["terms_accepted_at"] == "2027-01-01T12:01:00Z"
