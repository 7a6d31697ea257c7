"""The client as an app: its service worker, its pushes, and what a first visit costs."""

import json
import re
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.conftest import require_no_trouble
from tests.support.admin import serve, started_table
from tests.support.browser import Phone
from tests.support.player import Player, mailed_code
from tests.support.releases import bundled_server
from tests.support.server import PATIENCE
from tests.support.web_push import Subscription

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Mobile Safari/604.1"
CONTROLLED = "() => navigator.serviceWorker.controller !== null"
SHOWN = """async () => (await registration.getNotifications())
    .map(({title, body, silent, data}) => ({title, body, silent, data}))"""
# Listing the notifications while Chromium is still showing one can lose it, so wait for the show.
COUNTING = """() => {
    const show = registration.showNotification.bind(registration);
    self.shows = 0;
    registration.showNotification = (...what) => show(...what).then(() => self.shows++);
}"""
# No test may reach a push service, so the browser is handed a subscription of our own.
SUBSCRIBING = """{
    const {token: endpoint, keys} = %s;
    const made = {endpoint, options: {}, toJSON: () => ({keys}),
        unsubscribe: async () => localStorage.removeItem("subscribed")};
    PushManager.prototype.subscribe = async ({applicationServerKey: key}) => {
        if ((window.refused = window.serviceIsDown)) throw new DOMException("No push service");
        localStorage.setItem("subscribed", key.length);
        return made;
    };
    PushManager.prototype.getSubscription = async () => localStorage.subscribed ? made : null;
    navigator.setAppBadge = async (count) => (window.badge = count);
    Object.defineProperty(Notification, "permission", {get: () => localStorage.asked ?? "default"});
    Notification.requestPermission = async () =>
        (localStorage.asked = window.event?.type === "click" ? "granted" : "denied");
}"""
TAPPING = """async (killed) => {
    const [notification] = await registration.getNotifications();
    const dead = {url: location.origin, postMessage() {}, focus: () => Promise.reject(new Error())};
    if (killed) clients.matchAll = async () => [dead];
    else delete clients.matchAll;
    clients.openWindow = async () => null;
    const tap = new NotificationEvent("notificationclick", {notification});
    await new Promise((waitUntil) => dispatchEvent(Object.assign(tap, {waitUntil})));
}"""
KEEPING = """(account) => void localStorage.setItem("dealt.accounts",
    JSON.stringify([account, ...JSON.parse(localStorage["dealt.accounts"])]))"""
RENEWING = """({token: endpoint, keys}) => new Promise((done) => {
    PushManager.prototype.subscribe = async () => ({endpoint, toJSON: () => ({keys})});
    dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), {waitUntil: done}));
})"""


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    with bundled_server(tmp_path_factory.mktemp("deployed")) as server:
        yield server
    require_no_trouble(server)


@contextmanager
def installed(browser, server, player=None, **options):
    phone = Phone(browser, server, player, service_workers="allow", **options)
    with phone.context:
        yield phone
    assert phone.errors == []


def until(phone, check):
    """Waits through the browser, which delivers its events only while it is being called."""
    deadline = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < deadline
        phone.context.pages[0].wait_for_timeout(50)
    return found


def invocations(phone, server, since):
    """The routes that the server has answered, as it prints them."""
    server.request("GET", "/docs")
    until(phone, lambda: any("GET /docs" in line for line in server.output[since:]))
    found = (re.match(r"\d{3} (\w+ \S+)", line) for line in server.output[since:])
    return [route[1] for route in found if route and route[1] != "GET /docs"]


@pytest.mark.parametrize("invited", [False, True])
def test_a_first_visit_to_the_deployed_page_costs_at_most_six_invocations(
    browser, deployed, invited
):
    table = Player(deployed, "Ana").ok("POST", "/v1/tables", {"deck": "piso", "term": "night"})
    with installed(browser, deployed) as visitor:
        invocations(visitor, deployed, len(deployed.output))
        since = len(deployed.output)
        visitor.open(table["invite"]["link"] if invited else "/").sees("Sign in with my email")
        if not invited:
            until(visitor, lambda: visitor.page.evaluate(CONTROLLED))
        # A phone's browser also reads the manifest and one of its icons.
        visitor.context.new_cdp_session(visitor.page).send("Page.getAppManifest")
        visitor.page.evaluate("fetch(document.querySelector('[rel=apple-touch-icon]').href)")
        routes = invocations(visitor, deployed, since)
        assert "GET /manifest.webmanifest" in routes
        assert len(routes) <= 6, routes
        visitor.inspect("deployed")


def test_a_push_is_shown_with_the_page_closed_and_a_tap_opens_its_card(browser, deployed):
    ana, bea, table = started_table(deployed)
    bea.ok("PATCH", "/v1/me", {"locale": "en", "quiet_hours": {"start": "00:00", "end": "00:00"}})
    subscription, screen = Subscription(), table.replace("/v1/tables", "/#/table")
    with installed(browser, deployed, bea, permissions=["notifications"]) as phone:
        phone.context.add_init_script(SUBSCRIBING % json.dumps(subscription.body))
        phone.open(screen).sees("we can't reach you")
        phone.inspect("reach-prompt")
        phone.tap("Turn on notifications")
        expect(phone.page.locator(".reach")).to_have_count(0)
        assert phone.page.evaluate("localStorage.subscribed") == "65"  # the server's key
        app, worker = phone.page, phone.context.service_workers[0]
        app.goto("about:blank")

        card = serve(ana, bea, table)
        deployed.drain()
        push = next(each for each in subscription.received(deployed) if each["kind"] == "served")
        tools, registrations = phone.context.new_cdp_session(app), []
        tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: registrations.append(e))
        tools.send("ServiceWorker.enable")
        found = until(phone, lambda: [r for e in registrations for r in e["registrations"]])
        to = {"origin": deployed.url, "registrationId": found[0]["registrationId"]}

        worker.evaluate(COUNTING)

        def deliver(data, count):
            shows = worker.evaluate("shows")
            tools.send("ServiceWorker.deliverPushMessage", {**to, "data": data})
            until(phone, lambda: worker.evaluate("shows") > shows)
            until(phone, lambda: len(worker.evaluate(SHOWN)) == count)
            return worker.evaluate(SHOWN)

        deliver(json.dumps({**push, "body": "The first try"}), 1)
        deliver(json.dumps(push), 1)
        [shown] = until(phone, lambda: [n for n in worker.evaluate(SHOWN) if "Ana" in n["body"]])
        assert "Ana" in shown["body"]
        assert shown["silent"] is False
        assert card["text"] not in json.dumps(shown, ensure_ascii=False)

        # An iPhone that has killed the app opens it at home, where it collects the tap.
        worker.evaluate(TAPPING, True)
        phone.open("/")
        expect(app).to_have_url(f"{deployed.url}{screen}/{card['id']}")
        expect(phone.button("Accept").last).to_be_visible()
        app.goto("about:blank")
        deliver(json.dumps(push), 1)

        phone.open("/").sees("1 to answer")
        expect(app).to_have_title("(1) Dealt")
        assert app.evaluate("badge") == 1
        worker.evaluate(TAPPING, False)
        expect(app).to_have_url(f"{deployed.url}{screen}/{card['id']}")
        phone.tap("Accept")
        expect(app).to_have_title(re.compile(r"^[^(]"))
        assert app.evaluate("badge") == 0

        assert deliver("not JSON", 1)[0]["title"] == "Dealt"  # every push shows something
        assert any(each["silent"] for each in deliver(json.dumps({**push, "silent": True}), 2))
        phone.open("/#/account").tap("Sign out", "Sign out")
        phone.sees("Play a bot")
        until(phone, lambda: not worker.evaluate(SHOWN))
        until(phone, lambda: app.evaluate("!localStorage.subscribed"))
        assert bea.id not in app.evaluate("JSON.stringify(localStorage)")
        assert phone.context.cookies() == []
        phone.forgive(401)  # its socket may have redialled


def test_pushes_are_turned_off_by_a_tap_and_renewed_with_the_page_closed(browser, deployed):
    ana, bea, table = started_table(deployed)
    bea.ok("PATCH", "/v1/me", {"locale": "en"})
    first, second = Subscription(), Subscription()

    def devices():
        return len(bea.ok("GET", "/v1/me/reach")["devices"])

    with installed(browser, deployed, bea, permissions=["notifications"]) as phone:
        phone.context.add_init_script(SUBSCRIBING % json.dumps(first.body))
        phone.open("/#/account").tap("Turn on notifications")
        expect(phone.button("Turn them off here")).to_be_visible()
        assert devices() == 1

        # The server drops a subscription that its service has ended, and tells the page nothing.
        for can_subscribe in (True, False):
            [device] = bea.ok("GET", "/v1/me/reach")["devices"]
            bea.ok("DELETE", f"/v1/me/devices/{device['id']}")
            phone.page.evaluate(f"window.serviceIsDown = {json.dumps(not can_subscribe)}")
            phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            if not can_subscribe:
                until(phone, lambda: phone.page.evaluate("window.refused"))
                phone.sees("This phone gets no notifications")
                phone.page.evaluate("window.serviceIsDown = false")
                phone.tap("Turn on notifications")
            until(phone, devices)
            expect(phone.button("Turn them off here")).to_be_visible()

        # Another account of this browser has been signed out from elsewhere.
        cai = Player(deployed, "Cai")
        cai.ok("POST", "/v1/sign-out")
        phone.page.evaluate(KEEPING, {"token": cai.token, "player": cai.profile, "push": {}})
        phone.tap("Turn them off here")
        expect(phone.button("Turn on notifications")).to_be_visible()
        assert devices() == 0
        phone.was_refused(401)

        worker = phone.context.service_workers[0]
        phone.page.goto("about:blank")
        worker.evaluate(RENEWING, second.body)
    serve(ana, bea, table)
    deployed.drain()
    assert [push["kind"] for push in second.received(deployed)] == ["served"]


def test_the_app_opens_with_the_server_gone_and_moves_to_a_new_release(browser, deployed):
    ana, bea, table = started_table(deployed)
    bea.ok("PATCH", "/v1/me", {"locale": "en"})
    serve(ana, bea, table)
    with installed(browser, deployed, bea) as phone:
        phone.open("/").sees("1 to answer")
        until(phone, lambda: phone.page.evaluate(CONTROLLED))
        [old] = phone.page.evaluate("caches.keys()")
        deployed.stop()
        try:
            phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
            phone.page.reload()
            phone.sees("as last seen", "1 to answer", "Hello, Bea")
            phone.inspect("offline")
            expect(phone.page.get_by_text("We'll keep trying")).to_have_count(1)
            phone.open("/#/decks/import").type("Or paste", "Sing\nHop\nHum\nClap\nWink")
            # The browser may find the release by itself, as soon as the server is back.
            phone.page.evaluate("""() => navigator.serviceWorker
                .addEventListener("message", () => (window.told = true))""")
            texts = deployed.client / "clients/web/texts/en/account.json"
            texts.write_text(
                json.dumps({**json.loads(texts.read_bytes()), "hello": "Welcome, {name}"})
            )
        finally:
            deployed.start(deployed.port)

        # The page stays open, as an installed app's does, and is looked at again hours later.
        phone.tap("Preview", "Hum", "Leave this line out")
        phone.page.evaluate("""() => {
            const now = Date.now;
            Date.now = () => now() + 2 * 3600 * 1000;
            document.dispatchEvent(new Event("visibilitychange"));
        }""")
        until(phone, lambda: phone.page.evaluate("window.told"))
        phone.page.evaluate("""() => {
            Object.defineProperty(document, "hidden", {value: true, configurable: true});
            navigation.onnavigate = ({navigationType}) => (window.left ??= navigationType);
            document.dispatchEvent(new Event("visibilitychange"));
            delete document.hidden;
            if (window.left) throw new Error("A preview was reloaded, and its edits lost");
        }""")
        phone.sees("Save 4 dares")
        phone.open("/#/")
        phone.sees("Welcome, Bea", "1 to answer")
        expect(phone.page.get_by_text("as last seen")).to_have_count(0)
        [new] = phone.page.evaluate("caches.keys()")
        assert new != old
        phone.errors = [error for error in phone.errors if "net::ERR_" not in error]


def test_a_guest_whom_nothing_reaches_is_asked_once_at_each_table(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en")
    first, second = (
        ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "month"})["id"] for _ in range(2)
    )
    mine = phone(ana, user_agent=IPHONE, has_touch=True)
    mine.context.add_init_script("delete window.PushManager; delete window.Notification")
    mine.open(f"/#/table/{first}").tap("Turn on notifications")
    mine.sees("Add to Home Screen", re.compile(r"\w{5}-\w{5}-"))
    mine.inspect("install-steps")
    mine.tap("Close", "No, thanks")
    mine.page.reload()
    mine.sees("It takes at least one more")
    expect(mine.page.locator(".reach")).to_have_count(0)

    mine.open(f"/#/table/{second}").tap("Tell me by email")
    mine.type("Email", "ana.reached@example.com")
    mine.tap("Send a code")
    mine.sees("Look for six digits")
    mine.type("Code", mailed_code(shared_server, "ana.reached@example.com"))
    mine.tap("Confirm")
    mine.sees("We'll tell you of cards by email")
