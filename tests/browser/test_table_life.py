"""What keeps a group playing: talk, nudges, the next table, the picture, the record, practice."""

import re
import struct

from playwright.sync_api import expect

from tests.browser.scenes import cast, lobby, path_of, running_table, screen_of, serve_over_http
from tests.support.admin import admin

CARDS_EACH = 15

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
    mine.sees("You have nudged Bea", re.compile("You can nudge in 2[34]\\sh"))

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
    mine.sees("Bea did it")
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
    hers.tap("No, thanks", "No, thanks")
    expect(hers.page.get_by_text("Ana invites you to")).to_have_count(0)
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
    alone.sees("The bot accepted")  # the bot moved because the page looked in time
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
    mine.page.get_by_text("Between the others · 1").click()
    assert mine.page.locator(".others .journey b").evaluate(POINTS_RIGHT, ["ليلى", "דוב"])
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


def test_a_full_table_reads_at_a_glance_on_the_narrowest_phone(phone, shared_server):
    names = "Ana", "Bea", "Cai", "Dan", "Eva", "Fer", "Gus", "Hal", "Ian", "Jon"
    ana, *others = players = cast(shared_server, *names, adult=True, limit="picante")
    table = running_table(*players, deck="amigos", term="month")
    for at, sender in enumerate(players):
        for step, card in enumerate(sender.ok("GET", path_of(table))["hand"][:CARDS_EACH]):
            target, path = players[(at + 1 + step % 9) % 10], f"{path_of(table)}/cards/{card['id']}"
            sender.ok("POST", f"{path}/serve", {"to": target.id})
            if step < CARDS_EACH - 3:
                target.ok("POST", f"{path}/accept")
    owed = ana.ok("GET", path_of(table))["cards"][0]
    others[0].ok("POST", f"{path_of(table)}/cards/{owed['id']}/notes", {"emoji": "😱"})

    mine = phone(ana).open("/")
    mine.page.set_viewport_size({"width": 320, "height": 568})
    pending = CARDS_EACH - 3
    mine.sees("3 to answer", f"{pending} to do", f"{pending} owed to you")
    mine.open(screen_of(table))
    counts = mine.page.locator(".glance button")
    expect(counts).to_have_text(["3 To answer", f"{pending} You owe", f"{pending} Owed to you"])
    expect(counts.last).to_be_in_viewport(ratio=1)
    assert mine.page.evaluate("document.documentElement.scrollHeight") < 4500
    mine.inspect("full-table")
    counts.last.click()
    expect(mine.page.get_by_role("heading", name="Owed to you")).to_be_in_viewport()

    # A card's link opens it with its own actions, and Back closes it without leaving the table.
    hers = phone(others[0]).open(f"/table/{table['id']}/{owed['id']}")
    hers.page.locator(f"[data-dare='{owed['id']}'] .talk:visible, dialog").first.click()
    expect(hers.dialog).to_contain_text("Mark done")
    hers.page.evaluate(WATCH_WORDS)
    hers.tap("Share")
    assert owed["text"] in hers.page.evaluate("written")
    hers.inspect("card-picture")
    hers.page.go_back()
    expect(hers.dialog).to_have_count(0)
    hers.sees("Your hand")

    others[1].ok("PUT", f"{path_of(table)}/limit", {"limit": "suave"})
    shared_server.advance(31 * 24 * 3600)
    mild = phone(others[1]).open(screen_of(table))
    mild.page.set_viewport_size({"width": 320, "height": 568})
    mild.sees("Each one's best moment")
    mild.inspect("full-summary")
    mild.tap("Story")
    mild.sees(re.compile("moves? with (a card|cards) that"))
    mild.inspect("full-story")
    mild.tap("Players")
    mild.inspect("full-scoreboard")


def test_a_host_is_warned_of_mixed_limits_and_led_past_a_deck_for_adults(phone, shared_server):
    ana, bea = cast(shared_server, "Ana", "Bea", adult=True, limit="infernal")
    (kid,) = cast(shared_server, "Kid")
    dares = [{"text": f"Dare {number}", "intensity": "suave"} for number in range(30)]
    deck = ana.ok("POST", "/v1/decks", {"name": "Ours", "cards": dares})["id"]
    host = phone(ana).open(screen_of(lobby(ana, bea, kid, deck=deck)))
    host.tap("Write a dare")
    host.type("The dare", "Do the gannet dance")
    host.tap("Add it to the deal")
    host.sees("Say who it is for")
    host.pick("For everyone")
    host.inspect("write-dare")
    host.tap("Add it to the deal")
    host.sees("About 50% of the cards will be above Suave", "Our own dares · 1")
    host.inspect("mixed-lobby")
    host.tap(re.compile("^Deal$"), "Deal anyway")
    host.sees("This deck is for adults")
    host.was_refused(409)
    host.inspect("deck-for-adults")
    host.tap("My deck is for everyone")
    host.sees("Your hand · 8")
    host.tap("Players", "Bea", "Hand over the table", "Hand over the table")
    expect(host.page.get_by_role("button", name="Bea Host")).to_be_visible()
