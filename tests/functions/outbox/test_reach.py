"""The mark on a player whom no push or mail can reach."""

import pytest

from dealt_core.admin import players
from tests.formats.test_formats import put_raw
from tests.functions.test_sample_events import event
from tests.support.tables import DAY, Table, sign_up
from tests.support.web_push import Subscription

PHONE = {"platform": "fcm", "token": "phone"}
BEA = "bea@example.com"


@pytest.fixture
def table(stack):
    return Table(*sign_up(stack, 3))


def marked(table, player):
    return table.line(player)["unreachable"]


def test_it_follows_the_address_and_the_switches(stack, table):
    bea = table.players[1]
    assert marked(table, bea)
    for change, expected in (
        (lambda: bea.confirm_email(BEA), False),
        (lambda: bea.ok("PATCH", "/v1/me", {"card_mail": False}), True),
        (lambda: bea.ok("PATCH", "/v1/me", {"show_unreachable": False}), False),
        (lambda: bea.ok("PATCH", "/v1/me", {"show_unreachable": True}), True),
        (lambda: bea.ok("PATCH", "/v1/me", {"card_mail": True}), False),
        (lambda: bea.ok("DELETE", "/v1/me/email"), True),
    ):
        change()
        assert marked(table, bea) is expected


def test_it_follows_a_phone_that_is_taken_over_or_uninstalled(stack, table):
    ana, bea, cai = table.players
    bea.ok("POST", "/v1/me/devices", PHONE)
    assert not marked(table, bea)
    cai.ok("POST", "/v1/me/devices", PHONE)
    assert (marked(table, bea), marked(table, cai)) == (True, False)
    stack.sns.disable("phone")
    table.serve(ana, cai)
    assert marked(table, cai)


def test_it_follows_a_push_service_down_and_up_again(stack, table):
    ana, bea, _ = table.players
    Subscription().register(bea)
    stack.web_push.answer = lambda url: 503
    table.serve(ana, bea)
    assert marked(table, bea)
    stack.web_push.answer = lambda url: 201
    stack.advance(600)
    assert not marked(table, bea)


def test_an_address_that_bounces_reaches_nobody(stack, table):
    bea = table.players[1]
    bea.confirm_email("ana@example.com")  # the sample's
    assert not marked(table, bea)
    stack.invoke("BouncesFunction", event("sns-bounce"))
    stack.drain()
    assert marked(table, bea)


def test_a_player_of_an_earlier_release_is_marked_with_their_next_notice(stack):
    ana, bea = sign_up(stack, 2)
    (stored,) = (i for i in stack.items() if i["sk"]["S"] == "PROFILE" and bea.id in i["pk"]["S"])
    put_raw(stack, {name: value for name, value in stored.items() if "unreachable" not in name})
    table = Table(ana, bea, start=False)
    assert not marked(table, bea)
    ana.ok("POST", f"{table.path}/start")
    assert marked(table, bea)


def test_an_address_that_bounced_during_a_ban_reaches_nobody_after_it(stack):
    ana, bea = sign_up(stack, 2)
    bea.confirm_email("ana@example.com")  # the sample's
    with stack.acting_as():
        players.ban(bea.id, days=1)
    stack.invoke("BouncesFunction", event("sns-bounce"))
    stack.advance(2 * DAY)
    assert marked(Table(ana, bea), bea)
