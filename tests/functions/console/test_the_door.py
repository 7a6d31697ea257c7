"""Who gets into the console, and who does not."""

import re

import pytest

from dealt_console import actions, handler, sign_in
from dealt_core.platform import store
from dealt_core.players.addresses import Suppressed
from tests.support.console import OPERATOR, Console, alerted_page
from tests.support.player import Player, mailed_code

HOUR = 3600


def every_route(report, player):
    """From the resolver itself, so that a new page or action is tried too."""
    for route in (*handler.resolver._static_routes, *handler.resolver._dynamic_routes):
        path = route.path.replace("<report_id>", report).replace("<player_id>", player)
        if path not in sign_in.PATHS:
            names = actions.ACTIONS if "<name>" in path else [""]
            yield from ((route.method, path.replace("<name>", name)) for name in names)


@pytest.fixture
def reported(stack):
    ana, bea = Player(stack, "Ana"), Player(stack, "Beatriz")
    ana.ok("POST", f"/v1/players/{bea.id}/report", {"reason": "Her name"})
    return alerted_page(stack).rpartition("/")[2], bea


def a_stranger(stack):
    return Console(stack)


def a_player_with_the_operators_address(stack):
    player = Player(stack)
    player.confirm_email(OPERATOR)
    cookie = f"dealt8000_console={player.token}; dealt8000-{player.id}={player.token}~1"
    return Console(stack, authorization=f"Bearer {player.token}", cookie=cookie)


def an_expired_session(stack):
    console = Console(stack).sign_in()
    stack.removes_expired = False
    stack.advance(HOUR - 1)
    console.read("/operator")
    stack.advance(1)
    return console


def a_session_that_signed_out(stack):
    console = Console(stack).sign_in()
    copied = Console(stack, **console.headers)
    console.tap("/operator", "Sign out")
    return copied


def a_mailed_links_secret_as_a_cookie(stack):
    Console(stack).ask_for_code()
    return Console(stack, cookie=f"dealt8000_console={mailed_link(stack).partition('=')[2]}")


def mailed_link(stack):
    return re.search(r"/operator/link\S+", stack.mail[-1]["text"])[0]


@pytest.mark.parametrize(
    "outsider",
    [
        a_stranger,
        a_player_with_the_operators_address,
        an_expired_session,
        a_session_that_signed_out,
        a_mailed_links_secret_as_a_cookie,
    ],
)
def test_every_page_and_action_refuses(stack, reported, outsider):
    (report, bea), console = reported, outsider(stack)
    fields = {"report": report, "player": bea.id, "who": bea.id, "term": "1 day", "en": "Hello"}
    before, routes = stack.items(), list(every_route(report, bea.id))

    for method, path in routes:
        reply = console.get(path) if method == "GET" else console.post(path, fields)
        assert reply.status == (303 if method == "GET" else 403), path
        assert method == "POST" or reply.headers["Location"].startswith("/operator/sign-in?")
        assert "Beatriz" not in reply.text

    assert len(routes) > len(actions.ACTIONS) + 8
    assert stack.items() == before


@pytest.mark.parametrize(
    "says",
    [
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
        {"origin": "https://elsewhere.example"},
        {"origin": "null"},
        {"user-agent": "says nothing"},
    ],
)
def test_another_site_cannot_act_through_a_moderators_browser(stack, reported, says):
    (report, bea), console = reported, Console(stack).sign_in()
    before = stack.items()
    posts = [path for method, path in every_route(report, bea.id) if method == "POST"]
    for path in (*posts, *sign_in.PATHS):
        assert console.post(path, {"player": bea.id, "email": OPERATOR}, **says).status == 403
    assert stack.items() == before


def test_opening_a_link_changes_nothing_and_no_page_can_be_framed_or_kept(stack, reported):
    (report, bea), console = reported, Console(stack).sign_in()
    Console(stack).ask_for_code()
    before = stack.items()
    routes = [*every_route(report, bea.id), ("GET", mailed_link(stack))]
    pages = {path for method, path in routes if method == "GET"}
    for _, path in routes:
        reply = console.get(f"{path}{'&' if '?' in path else '?'}player={bea.id}&report={report}")
        assert reply.status == (200 if path in pages else 404), path
        assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]
        assert reply.headers["Cache-Control"] == "no-store"
    assert stack.items() == before


def test_the_consoles_cookie_is_no_token_and_is_kept_from_scripts_and_plain_http(make_stack):
    stack = make_stack(url="https://dealt.example")
    console = Console(stack)
    hidden = console.ask_for_code()
    reply = console.post("/operator/code", hidden | {"code": mailed_code(stack, OPERATOR)})
    pair, *rules = reply.headers["Set-Cookie"].split("; ")
    name, _, secret = pair.partition("=")
    assert name == "__Host-dealt_console"
    assert {"HttpOnly", "Secure", "SameSite=Lax", "Max-Age=3600"} <= set(rules)
    as_token = {"Authorization": f"Bearer {secret}"}
    assert stack.request("GET", "/v1/me", headers=as_token).status == 401
    assert secret not in str(stack.items())


def test_only_the_operator_and_the_moderators_are_mailed_and_nobody_can_tell(make_stack):
    named = {"OperatorAddress": "Ops@example.com", "Moderators": "a@example.com, B@example.com"}
    stack = make_stack(parameters=named)
    for email in ("ops@example.com", "b@example.com"):
        assert "No open reports" in Console(stack).sign_in(email).read("/operator")
    for email in (OPERATOR, "eve@example.com"):
        assert Console(stack).ask_for_code(email).keys() == {"request", "then"}
    assert [mail["to"] for mail in stack.mail] == ["ops@example.com", "b@example.com"]
    assert "eve@" not in str(stack.items())


def test_a_moderator_who_is_taken_off_the_list_is_out_at_once(make_stack, tmp_path):
    before = make_stack(data=tmp_path, parameters={"Moderators": "mod@example.com"})
    cookie = Console(before).sign_in("mod@example.com").headers
    Console(before).ask_for_code("mod@example.com")
    link = mailed_link(before)
    before.close()

    after = Console(make_stack(data=tmp_path), **cookie)
    assert after.get("/operator").status == 303
    assert after.post("/operator/link", {"secret": link.partition("=")[2]}).status == 403


def test_a_code_has_five_tries_one_use_and_only_its_own_browser(stack):
    console = Console(stack)
    hidden, code = console.ask_for_code(), mailed_code(stack, OPERATOR)
    wrong = f"{(int(code) + 1) % 10**6:06}"
    for typed in (*[wrong] * 5, code):
        assert console.post("/operator/code", hidden | {"code": typed}).status == 422

    others = Console(stack).ask_for_code()
    hidden, code = console.ask_for_code(), mailed_code(stack, OPERATOR)
    link = mailed_link(stack)
    assert Console(stack).post("/operator/code", others | {"code": code}).status == 422
    spaced = hidden | {"code": f"{code[:3]} {code[3:]}"}
    assert [console.post("/operator/code", spaced).status for _ in range(2)] == [303, 422]
    assert console.post("/operator/link", {"secret": link.partition("=")[2]}).status == 403


def test_a_players_code_and_limits_are_apart_from_the_consoles(stack):
    Player(stack).confirm_email(OPERATOR)
    asked = [stack.request("POST", "/v1/sign-in", json={"email": OPERATOR}) for _ in range(21)]
    assert asked[-1].status == 429
    players_code, console = mailed_code(stack, OPERATOR), Console(stack)

    hidden = console.ask_for_code()
    code = mailed_code(stack, OPERATOR)
    assert console.post("/operator/code", hidden | {"code": players_code}).status == 422
    as_player = {"email": OPERATOR, "code": code}
    assert stack.request("POST", "/v1/sign-in/confirm", json=as_player).status == 422
    assert console.post("/operator/code", hidden | {"code": code}).status == 303


def test_strangers_cannot_lock_the_operator_out(stack):
    def ask(**where):
        return Console(stack, **where).post("/operator/sign-in", {"email": OPERATOR})

    assert [ask(ip="192.0.2.1").status for _ in range(6)] == [303] * 5 + [429]
    Console(stack).sign_in()
    assert [ask().status for _ in range(15)] == [303] * 14 + [429]
    stack.advance(23 * HOUR)
    assert "Use the link" in ask().text

    console, link = Console(stack), mailed_link(stack)
    assert "No open reports" in console.tap(link, "Sign in")
    assert Console(stack).post("/operator/link", {"secret": link.partition("=")[2]}).status == 403


@pytest.mark.parametrize(
    ("then", "goes_to"),
    [
        ("/operator/reports/abc123", "/operator/reports/abc123"),
        ("https://elsewhere.example/operator", "/operator"),
        ("//elsewhere.example", "/operator"),
        ("/operator/../v1/me", "/operator"),
        ("/operator\r\nSet-Cookie: a=b", "/operator"),
    ],
)
def test_signing_in_leads_only_into_the_console(stack, then, goes_to):
    console = Console(stack)
    fields = console.ask_for_code() | {"then": then, "code": mailed_code(stack, OPERATOR)}
    assert console.post("/operator/code", fields).headers["Location"] == goes_to


def test_an_address_that_once_bounced_still_gets_its_code(stack):
    with stack.acting_as():
        store.write(store.put(Suppressed.key(OPERATOR).new(cause="bounce")))
    assert "No open reports" in Console(stack).sign_in().read("/operator")
