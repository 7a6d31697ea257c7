"""What keeps a group playing: talk, nudges, the next table, the picture, the record, practice."""

import re
import struct

from playwright.sync_api import expect

from tests.browser.scenes import cast, path_of, running_table, screen_of, serve_over_http
from tests.support.admin import admin

# The canvas's words, which a picture does not give back.
WATCH_WORDS = """() => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.written = "";
  CanvasRenderingContext2D.prototype.fillText = function (text, ...where) {
    written += `${text} `;
    fillText.call(this, text, ...where);
  };
}"""
# Whether the sender's name stands to the left of the target's.
POINTS_RIGHT = """(line, names) => {
  const [sender, target] = names.map((name) => {
    const range = new Range(), at = line.textContent.indexOf(name);
    range.setStart(line.firstChild, at);
    range.setEnd(line.firstChild, at + name.length);
    return range.getBoundingClientRect().x;
  });
  return sender < target;
}"""


def test_the_story_is_live_and_holds_notes_and_emoji(phone, shared_server):
    ana, bea = cast(shared_server, "Ana", "Bea")
    table = running_table(ana, bea)
    card = serve_over_http(table, ana, bea, "accept")
    notes = f"{path_of(table)}/cards/{card['id']}/notes"
    mine = phone(ana).open(f"{screen_of(table)}?card={card['id']}")
    mine.tap("🔥")
    mine.type("Say something", "<b>Go on")
    bea.ok("POST", notes, {"text": "Tomorrow!"})
    expect(mine.dialog).to_contain_text("Tomorrow!")
    mine.page.reload()
    expect(mine.dialog.get_by_role("textbox")).to_have_value("<b>Go on")
    mine.tap("Send")
    expect(mine.dialog.locator(".words")).to_have_text(["Tomorrow!", "<b>Go on"])
    expect(mine.dialog.get_by_role("textbox")).to_have_value("")
    mine.inspect("talk")
    mine.tap("Close", "1 Story")
    mine.sees("Ana serves Bea", "Bea accepts", "The cards are dealt")
    mine.inspect("story")

    mine.button("Delete the note").first.click()
    mine.tap("Delete the note", "Report the note")
    mine.type("What happened?", "Rude")
    mine.tap("Send")
    mine.sees("Report sent")
    said = [e for e in bea.ok("GET", f"{path_of(table)}/timeline")["items"] if e["kind"] == "note"]
    assert [entry["text"] or entry["emoji"] for entry in said] == ["Tomorrow!", "🔥"]


def test_a_sender_nudges_once_a_day_and_a_table_can_be_muted(phone, shared_server):
    ana, bea = cast(shared_server, "Ana", "Bea")
    table = running_table(ana, bea, term="month")
    serve_over_http(table, ana, bea, "accept")
    shared_server.advance(25 * 3600)
    mine = phone(ana).open(screen_of(table))
    mine.tap("Nudge")
    mine.sees("You have nudged Bea", re.compile("You can nudge in 2[34] h"))

    mine.tap("Options", "Mute this table", "Mute this table")
    mine.sees("Muted")
    assert ana.ok("GET", "/v1/me")["muted_tables"] == [table["id"]]
    mine.tap("Unmute this table")
    mine.sees("will notify you again")
    assert ana.ok("GET", "/v1/me")["muted_tables"] == []
    mine.tap("Options", "Rules")
    mine.page.get_by_role("link", name="Back").click()
    mine.sees("Your hand")


def test_an_ended_table_leaves_a_picture_a_record_and_the_same_people(phone, shared_server):
    ana, bea = cast(shared_server, "Ana", "Bea")
    table = running_table(ana, bea, term="night")
    card = serve_over_http(table, ana, bea, "accept", "fulfil")
    shared_server.advance(8 * 24 * 3600)  # too late for a rematch
    mine = phone(ana).open(screen_of(table))
    mine.page.evaluate(WATCH_WORDS)
    mine.tap("Share as a picture")
    written = mine.page.evaluate("written")
    assert "Did the most Bea 1" in written
    assert card["text"] not in written
    mine.page.get_by_label("Add a dare").select_option(card["id"])
    assert card["text"] in mine.page.evaluate("written")
    mine.inspect("picture")
    with mine.page.expect_download() as download:
        mine.tap("Share or save")
    assert struct.unpack(">x3s12xII", download.value.path().read_bytes()[:24]) == (
        b"PNG",
        1080,
        1920,
    )
    mine.tap("Close")

    expect(mine.button("Rematch")).to_have_count(0)
    mine.page.get_by_role("link", name="Same people, new table").click()
    mine.sees("We'll invite Bea")
    mine.pick("Family")
    mine.tap("Open and invite")
    mine.sees("Invited, and yet to answer")
    hers = phone(bea).open("/")
    hers.sees("Ana invites you to")
    hers.open(screen_of(table)).tap("Go to the new table", "Take a seat")
    mine.sees("At the table · 2/10")

    hers.open("/#/record").sees("1 table played", "1 table together")
    expect(hers.page.get_by_role("row")).to_have_text([re.compile("Who"), "Me010", "Them100"])
    hers.inspect("record")


def test_a_newcomer_tries_a_table_alone(phone, shared_server):
    alone = phone().open("/")
    alone.tap("Try it alone")
    alone.type("Your name", "Ana")
    alone.tap("Let's play")
    alone.page.locator(".hand .dare").first.click()
    alone.dialog.locator(".item").click()
    alone.sees("Pending")  # the bot moved because the page looked in time
    alone.tap("You'll owe the dare")
    alone.tap("End it and see the summary", "End it and see the summary")
    alone.sees("Served the most", "Open a table with friends")


def test_a_table_that_the_operator_closed_says_so_and_offers_nothing_that_is_refused(
    phone, shared_server
):
    ana, bea = cast(shared_server, "Ana", "Bea")
    table = running_table(ana, bea)
    serve_over_http(table, ana, bea, "accept")
    mine = phone(ana).open(screen_of(table))
    mine.sees("Your hand · 7")
    admin(shared_server, "close-table", table["id"])
    mine.sees("This table was closed", "Open a table with friends")
    expect(mine.page.get_by_text(re.compile("Rematch|Extend|Same people"))).to_have_count(0)
    mine.inspect("closed")
    mine.page.locator(".talk").first.click()
    expect(mine.dialog).to_be_visible()
    expect(mine.dialog.get_by_role("textbox")).to_have_count(0)


def test_namesakes_are_told_apart_and_an_arrow_points_at_its_target(phone, shared_server):
    ana, other, layla, dov = cast(shared_server, "Ana", "ana", "ليلى", "דוב")
    table = running_table(ana, other, layla, dov)
    serve_over_http(table, layla, dov)
    serve_over_http(table, other, ana)
    mine = phone(ana).open(screen_of(table))
    mine.sees("From ana (2)")
    assert mine.page.locator(".waiting .journey b").evaluate(POINTS_RIGHT, ["ليلى", "דוב"])
    mine.tap("Players")
    mine.inspect("scoreboard")


def test_a_table_that_fails_to_load_says_so_and_tries_again(phone, shared_server):
    ana, bea = cast(shared_server, "Ana", "Bea")
    table, mine = running_table(ana, bea), phone(ana)
    busy = {
        "status": 503,
        "headers": {"Retry-After": "6"},
        "json": {"code": "busy", "detail": "Busy."},
    }
    mine.page.route(f"**{path_of(table)}", lambda route: route.fulfill(**busy))
    mine.open(screen_of(table)).sees("Busy. We'll keep trying.")
    mine.page.unroute(f"**{path_of(table)}")
    mine.sees("Your hand · 8")
    mine.was_refused(503)
