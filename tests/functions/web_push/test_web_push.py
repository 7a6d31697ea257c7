import base64
import json
import time
from types import SimpleNamespace

import pytest

from dealt_core.platform.outbound import Answer, Unreachable
from tests.formats.test_formats import put_raw
from tests.support.crowd import at_once
from tests.support.deployment import OWN_SETTINGS
from tests.support.faults import failing
from tests.support.mail import card_mails
from tests.support.player import Player
from tests.support.push_service import PushService
from tests.support.server import Server
from tests.support.tables import DAY, HOUR, Table, notices, sign_up
from tests.support.web_push import Subscription, decoded, encoded, vapid_claims

DEVICES, BEA = "/v1/me/devices", "bea@example.com"


@pytest.fixture
def table(stack):
    return Table(*sign_up(stack, 3, locale="en"), name="El piso")


def config(stack):
    return stack.request("GET", "/v1/config").json


def headers(push):
    return {name.lower(): value for name, value in push["headers"].items()}


def no_answer(url):
    raise Unreachable("timeout")


def test_a_served_card_reaches_the_browser_encrypted_and_signed(stack, table):
    ana, bea, _ = table.players
    browser = Subscription().register(bea)
    card = table.serve(ana, bea).rpartition("/")[2]

    assert browser.received(stack) == [
        {
            "id": notices(bea)[-1]["id"],
            "kind": "served",
            "table": table.id,
            "card": card,
            "match": None,
            "player": bea.id,
            "title": "El piso",
            "body": "Ana has served you a dare.",
            "lang": "en",
            "url": f"/#/table/{table.id}/{card}",
            "badge": 1,
            "silent": False,
        }
    ]
    sent = headers(stack.pushes[-1])
    claims = vapid_claims(sent["authorization"], config(stack)["web_push_key"])
    assert (claims["aud"], claims["sub"][:7]) == ("https://fcm.googleapis.com", "mailto:")
    assert time.time() < claims["exp"] <= time.time() + DAY
    assert (sent["ttl"], sent["content-encoding"]) == (str(DAY), "aes128gcm")


def test_a_push_service_sees_one_token_for_hours(stack, table, monkeypatch):
    ana, bea, cai = table.players
    Subscription().register(bea).register(cai)
    for now, sender, target in ((0, ana, bea), (5 * HOUR, ana, cai), (7 * HOUR, cai, bea)):
        clock = SimpleNamespace(time=lambda now=now: now)
        monkeypatch.setattr("dealt_core.notifications.web_push.time", clock)
        table.serve(sender, target)
    first, second, third = (headers(push)["authorization"] for push in stack.pushes)
    assert first == second != third


def test_the_heaviest_names_fit_in_a_push(stack):
    name = "👩‍👩‍👧‍👦" * 16
    ana, bea = Player(stack, name), Player(stack)
    browser = Subscription().register(bea)
    Table(ana, bea, name=name).serve(ana, bea)
    assert name in browser.received(stack)[-1]["body"]
    assert len(base64.b64decode(stack.pushes[-1]["body"])) <= 4096


def test_each_stack_makes_one_key_however_many_ask_at_once(make_stack):
    stack = make_stack()
    (key,) = {answer["web_push_key"] for answer in at_once([lambda: config(stack)] * 6)}
    assert len(decoded(key)) == 65
    assert config(make_stack())["web_push_key"] != key


def test_only_a_push_service_or_one_of_the_operators_hosts_is_an_endpoint(make_stack):
    stack = make_stack(parameters=OWN_SETTINGS)
    expected = {
        "https://web.push.apple.com/Q": 201,
        "https://jmt17.google.com/fcm/send/1": 201,
        "https://wns2-par02p.notify.windows.com/w/?token=B%2f": 201,
        "https://updates.push.services.mozilla.com:443/wpush/v2/g": 201,
        "https://push.example.org/up": 201,
        "http://127.0.0.1:8443/up": 201,
        "http://fcm.googleapis.com/fcm/send/1": 422,
        "http://push.example.org/up": 422,
        "https://fcm.googleapis.com:8443/fcm/send/1": 422,
        "https://fcm.googleapis.com.example.org/1": 422,
        "https://fcm.googleapis.com@example.org/1": 422,
        "https://example.org\\.push.apple.com/1": 422,
        "https://example.org#.push.apple.com/1": 422,
        "https://notpush.apple.com/1": 422,
        "https://push.example.org:444/up": 422,
        "https://127.0.0.1/up": 422,
        "phone": 422,
    }
    ana = Player(stack)
    assert {url: ana.post(DEVICES, Subscription(url).body).status for url in expected} == expected


def test_the_signature_names_the_port_and_a_dropped_host_gets_nothing(make_stack, monkeypatch):
    stack = make_stack(parameters=OWN_SETTINGS)
    ana, bea = sign_up(stack, 2)
    Subscription("https://127.0.0.1:8443/up").register(bea)
    table = Table(ana, bea)
    authorization = headers(stack.pushes[-1])["authorization"]
    claims = vapid_claims(authorization, config(stack)["web_push_key"])
    assert claims["aud"] == "https://127.0.0.1:8443"

    environment = stack.blueprint.functions["WebPushFunction"].environment
    monkeypatch.setitem(environment, "WEB_PUSH_HOSTS", "")
    table.serve(ana, bea)
    assert (len(stack.pushes), bea.ok("GET", "/v1/me/reach")["devices"]) == (1, [])


def test_keys_that_could_never_be_used_are_refused(stack):
    ana, body = Player(stack), Subscription().body
    off_the_curve = encoded(b"\x04" + b"\x01" * 64)
    wrong = [{"p256dh": off_the_curve}, {"p256dh": "ñ"}, {"auth": "AAAA"}]
    for keys in (None, *(body["keys"] | part for part in wrong)):
        reply = ana.post(DEVICES, body | {"keys": keys})
        assert (reply.status, reply.json["field"]) == (422, "keys")


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_ended_is_dropped_and_mail_takes_over(stack, table, status):
    ana, bea, _ = table.players
    bea.confirm_email(BEA)
    Subscription().register(bea)
    stack.web_push.answer = lambda url: status
    table.serve(ana, bea)
    stack.advance(15 * 60)
    assert bea.ok("GET", "/v1/me/reach")["devices"] == []
    assert len(card_mails(stack, BEA)) == 1


@pytest.mark.parametrize("fault", [no_answer, lambda url: 503])
def test_while_a_service_is_down_mail_goes_and_the_push_follows(stack, table, fault):
    ana, bea, cai = table.players
    bea.confirm_email(BEA)
    down, up = Subscription().register(bea), Subscription().register(cai)
    taken = []

    def service(url):
        if url == down.endpoint and stack.now < back:
            return fault(url)
        taken.append(url)
        return 201

    back, stack.web_push.answer = stack.now.replace(hour=14), service
    table.serve(ana, bea)
    table.serve(ana, cai)
    stack.advance(15 * 60)
    assert (taken, len(card_mails(stack, BEA))) == ([up.endpoint], 1)
    assert [d["working"] for d in bea.ok("GET", "/v1/me/reach")["devices"]] == [False]
    stack.advance(4 * HOUR)
    assert taken == [up.endpoint, down.endpoint]
    assert [d["working"] for d in bea.ok("GET", "/v1/me/reach")["devices"]] == [True]


def test_a_service_that_asks_for_patience_gets_it(stack, table):
    ana, bea, _ = table.players
    Subscription().register(bea)
    asked, began = [], stack.now

    def service(url):
        asked.append((stack.now - began).total_seconds())
        return 201 if len(asked) > 1 else Answer(429, {"retry-after": "1800"})

    stack.web_push.answer = service
    table.serve(ana, bea)
    stack.advance(HOUR)
    assert len(asked) == 2
    assert 1800 <= asked[1] <= 1920


def test_a_push_whose_function_dies_every_time_is_sent_later(stack, table):
    ana, bea, _ = table.players
    browser = Subscription().register(bea)
    with failing(stack, "Post", RuntimeError("out of memory"), times=3):
        table.serve(ana, bea)
        stack.advance(HOUR)
    assert [push["kind"] for push in browser.received(stack)] == ["served"]
    assert "ERRAND#push" not in str(stack.items())
    stack.troubles.clear()


def test_a_laptop_pushes_to_a_real_service_while_another_endpoint_hangs(tmp_path):
    with PushService() as service:
        options = ("--send-web-push", "--parameter", f"WebPushHosts={service.host}")
        with Server(tmp_path / "data", *options) as server:
            ana, bea, cai = sign_up(server, 3)
            table = Table(ana, bea, cai)
            server.drain()
            Subscription(f"http://{service.host}/slow").register(bea)
            quick = Subscription(f"http://{service.host}/quick").register(cai)
            table.serve(ana, bea)
            assert service.arrivals.get(timeout=60)[0] == "/slow"
            table.serve(ana, cai)
            path, _, body = service.arrivals.get(timeout=60)
            service.released.set()
    assert (path, quick.open(body)["kind"]) == ("/quick", "served")


def test_the_outbox_itself_never_waits_for_a_push_service(stack, table):
    ana, bea, _ = table.players
    Subscription().register(bea)
    table.serve(ana, bea)
    assert [c.function for c in stack.calls if c.service == "webpush"] == ["WebPushFunction"]
    published = [call.request for call in stack.calls if call.operation == "Publish"]
    assert not any(word in json.dumps(published) for word in ("Ana", "El piso", "googleapis"))


def test_a_browser_serves_every_account_that_registers_it(stack, table):
    ana, bea, cai = table.players
    browser = Subscription().register(bea).register(cai)
    table.serve(ana, bea)
    table.serve(ana, cai)
    assert [push["player"] for push in browser.received(stack)] == [bea.id, cai.id]


def test_a_browser_that_was_stored_under_another_id_is_not_pushed_twice(stack, table):
    ana, bea, _ = table.players
    browser = Subscription().register(bea)
    (stored,) = (item for item in stack.items() if item["kind"]["S"] == "device")
    put_raw(stack, stored | {"sk": {"S": "REACH#DEVICE#" + "0" * 32}})
    browser.register(bea)
    table.serve(ana, bea)
    assert len(browser.received(stack)) == 1


def test_removing_a_device_or_signing_out_ends_its_pushes(stack, table):
    ana, bea, cai = table.players
    removed, _ = Subscription().register(bea), Subscription().register(cai)
    assert ana.delete(f"{DEVICES}/{removed.id}").status == 204
    assert len(bea.ok("GET", "/v1/me/reach")["devices"]) == 1
    assert [bea.delete(f"{DEVICES}/{removed.id}").status for _ in range(2)] == [204, 204]
    cai.ok("POST", "/v1/sign-out")
    table.serve(ana, bea)
    table.serve(ana, cai)
    assert (stack.pushes, "googleapis" in str(stack.items())) == ([], False)


def test_devices_registered_at_once_are_held_to_ten(stack):
    ana = Player(stack)
    bodies = [Subscription().body for _ in range(16)]
    at_once([lambda body=body: ana.ok("POST", DEVICES, body) for body in bodies])
    assert 0 < len(ana.ok("GET", "/v1/me/reach")["devices"]) <= 10
