"""A slip of the thumb does no harm."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import cast, lobby, path_of, running_table, screen_of, serve_over_http
from tests.browser.thumb import SIZES, WATCH, Thumb


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_double_tap_on_what_cannot_be_undone_acts_once(phone, shared_server, size):
    ana, *others = cast(shared_server, "Ana", "Bea", "Cris", "Dani", "Eva", "Fer", "Gil", "Hugo")
    guests, knockers = others[:4], others[4:]
    table = running_table(ana, *guests)
    for guest in guests[:2]:
        serve_over_http(table, guest, ana, "accept")
    for guest in guests:
        card = serve_over_http(table, guest, ana)
    ana.ok("POST", f"{path_of(table)}/cards/{card['id']}/notes", {"emoji": "👀"})
    for knocker in knockers:
        knocker.ok("POST", "/v1/tables/join", {"code": table["invite"]["code"]})
    mine = phone(ana, guarded=True)
    thumb = Thumb(mine, size)
    mine.open(screen_of(table))

    assert thumb.double_tap("Let in") == ["admit"]
    assert thumb.double_tap("Not now") == ["decline"]
    thumb.stays_to_be_read("Stop them knocking")
    assert thumb.double_tap("Mark done") == ["fulfil"]
    assert thumb.double_tap(re.compile("^Refuse")) == ["refuse"]
    assert thumb.double_tap(re.compile("^Accept")) == ["accept"]
    assert thumb.double_tap(re.compile("^Counter")) == ["counter"]
    serve_over_http(table, guests[0], ana)
    expect(mine.page.locator(".question")).to_have_count(2)
    assert thumb.double_tap(re.compile("^Shield")) == ["shield"]

    thumb.sent.clear()
    thumb.slip(*thumb.tap(mine.page.locator(".hand .dare").first), mine.button("Bea"))
    expect(mine.button("Bea")).to_be_enabled()
    assert thumb.double_tap(re.compile("^Veto$"), then="Veto the card") == []
    mine.page.keyboard.press("Escape")
    mine.page.locator(".hand .dare").first.press("Enter")
    assert thumb.double_tap("Cris") == ["serve"]
    expect(mine.dialog).to_have_count(0)
    thumb.reach("Options")
    thumb.stays_to_be_read("Leave the table")
    thumb.reach("Options", re.compile("^Invite$"))
    assert thumb.double_tap("Replace the link", then="Replace the link") == []
    expect(mine.dialog).to_have_count(2)
    mine.page.reload()
    for name in ("Remove from the table", "Block"):
        thumb.reach("Players", "Bea")
        thumb.stays_to_be_read(name)
    thumb.reach("Story")
    thumb.stays_to_be_read("Delete the note")

    mine.open(screen_of(ana.ok("POST", "/v1/tables/practice", {})))
    thumb.stays_to_be_read("End it and see the summary")
    mine.open(screen_of(lobby(ana, guests[0])))
    assert thumb.double_tap(re.compile("^Deal$")) == ["start"]
    expect(mine.dialog).to_have_count(0)
    mine.open("/#/account")
    thumb.stays_to_be_read("Sign out")
    thumb.stays_to_be_read("Delete my account")
    assert ana.ok("GET", path_of(table))["invite"] == table["invite"]


def test_a_card_that_arrives_under_the_finger_is_not_answered(phone, shared_server):
    ana, bea = cast(shared_server, "Ana", "Bea")
    table = lobby(ana, bea)
    mine = phone(ana, guarded=True)
    thumb = Thumb(mine, SIZES[1])
    mine.open(screen_of(table))
    thumb.tap(mine.button(re.compile("^Deal$")))
    thumb.reach("No, thanks")  # to a push, so that the hand is where the card will land
    expect(mine.button("No, thanks")).to_have_count(0)
    point = thumb.aim(mine.page.locator(".hand .dare").first)
    mine.page.evaluate(WATCH)
    serve_over_http(table, bea, ana)
    thumb.slip(point, thumb.changed_at(), mine.button(re.compile("^Accept")))
    assert [card["state"] for card in ana.ok("GET", path_of(table))["cards"]] == ["waiting"]

    thumb.tap(mine.button(re.compile("^Accept")))
    assert thumb.sent == ["start", "accept"]
