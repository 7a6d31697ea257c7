"""Crapette between real browsers whose networks are slow, or dead, or whose server is."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.admin import serve, started_table
from tests.support.board import begin, look, look_away, seated
from tests.support.network import Network
from tests.support.player import Player


@pytest.fixture
def network(shared_server):
    with Network(shared_server, round_trip_ms=700) as made:
        yield made


def countdown(phone):
    """The seconds left, and when they run out, which does not depend on when they are read."""
    text, now = phone.page.locator(".timer").evaluate("timer => [timer.textContent, Date.now()]")
    minutes, seconds = text.split(":")
    left = int(minutes) * 60 + int(seconds)
    return left, now / 1000 + left


def wait_for_play(phone):
    expect(phone.page.locator(".board:not(.stopped, [data-phase=paused])")).to_be_visible()


def forgive_the_network(*phones):
    for phone in phones:
        phone.errors = [error for error in phone.errors if not re.search("net::|WebSocket", error)]


def test_a_far_phone_races_fairly_and_a_tunnel_pauses_both_screens(network, phone, shared_server):
    ana, bea = seated(phone, shared_server, bea_has={"proxy": network.proxy})
    for player, side in ((ana, "theirs"), (bea, "mine")):
        bars = player.page.locator(f".who.{side} .signal")
        expect(bars).to_have_attribute("aria-label", re.compile("Slow connection"))
    ana.tap("Options")
    ana.sees("Yours is the better connection, so you see new cards")
    ana.inspect("connections")
    ana.tap("Close")
    begin(ana, bea)

    network.enter_tunnel()
    ana.sees("Paused: Bea is away")
    bea.sees("Connection lost")
    (left, ends_for_ana), (_, ends_for_bea) = countdown(ana), countdown(bea)
    assert 0 < left <= 60
    assert abs(ends_for_ana - ends_for_bea) <= 5
    shared_server.hold_clock()
    stopped = look(ana)
    for row in "12345":
        ana.page.keyboard.press(row)
    network.leave_tunnel()
    bea.sees("You were away, and the match waited for you")
    assert look(ana)["rows"] == stopped["rows"]
    assert look(bea)["piles"] == stopped["piles"][::-1]
    shared_server.release_clock()
    wait_for_play(ana)

    shared_server.hold_clock()
    look_away(bea)
    ana.sees("Paused: Bea is away")
    look_away(bea, False)
    ana.sees("Back in a moment")

    network.enter_tunnel()
    bea.tap("Options", "Resign", "Resign")
    bea.sees("It will be sent as soon as there is")
    network.leave_tunnel()
    ana.sees("You win!", "Bea resigned")
    bea.sees("You resigned")
    forgive_the_network(bea)


def test_a_table_says_when_its_network_goes_and_reopens_as_last_seen(phone, shared_server):
    ana, bea, table = started_table(shared_server)
    bea.ok("PATCH", "/v1/me", {"locale": "en"})
    dare = bea.ok("GET", table)["hand"][0]["text"]
    with Network(shared_server) as network:
        mine = phone(bea, proxy=network.proxy).open("/")
        mine.page.locator("a.item").click()
        mine.sees(dare)
        network.enter_tunnel()
        mine.sees("No connection to the server")
        mine.page.go_back()
        mine.sees("Hello, Bea", "as last seen")
        mine.page.go_forward()
        mine.sees(dare, "as last seen")
        mine.inspect("last-seen")
        serve(ana, bea, table)
        network.leave_tunnel()
        expect(mine.button("Accept")).to_be_visible()
        expect(mine.page.get_by_text("last seen")).to_have_count(0)
        mine.page.close()
    forgive_the_network(mine)


def test_a_search_cancelled_in_a_tunnel_is_never_paired(network, phone, shared_server):
    ana = phone(Player(shared_server, "Ana", locale="en"), proxy=network.proxy).open("/")
    ana.tap("With anyone")
    ana.sees("The match starts here")
    network.enter_tunnel()
    ana.tap("Cancel")
    ana.sees("It will be sent as soon as there is")
    network.leave_tunnel()
    ana.sees("With a friend")

    bea = Player(shared_server, "Bea")
    search = bea.ok("POST", "/v1/matches", {"opponent": "anyone"})
    assert search["phase"] == "waiting"
    bea.ok("POST", f"/v1/matches/{search['id']}/decline")
    forgive_the_network(ana)


def test_a_match_resumes_where_a_killed_server_left_it(phone, shared_server):
    with Network(shared_server) as network:
        through = {"proxy": network.proxy}
        ana, bea = seated(phone, shared_server, bea_has=through, **through)
        begin(ana, bea)
        shared_server.stop(kill=True)
        try:
            ana.sees("Connection lost")
            stopped = look(ana)
            network.enter_tunnel()  # so that nobody is back before the clock has moved
        finally:
            shared_server.start(shared_server.port)
        shared_server.advance(90)
        shared_server.hold_clock()
        network.leave_tunnel()
        ana.sees("You were away, and the match waited for you")
        assert [look(ana)[part] for part in ("rows", "piles")] == [
            stopped["rows"],
            stopped["piles"],
        ]
        shared_server.release_clock()
        wait_for_play(bea)
        for player in (ana, bea):
            player.page.close()
        forgive_the_network(ana, bea)
