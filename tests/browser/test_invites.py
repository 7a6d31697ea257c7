import re

from playwright.sync_api import expect

from tests.browser.scenes import cast, lobby, path_of, running_table, screen_of


def paste(phone, text):
    phone.tap("I have a code")
    phone.type("Code or link", text)
    phone.tap("Continue")


def test_one_field_takes_any_invite_and_asks_the_limit_before_the_deal(phone, shared_server):
    ana, bea = cast(shared_server, "Ana", "Bea", adult=True)
    table, match = lobby(ana), ana.ok("POST", "/v1/matches")
    mine = phone(bea).open("/")
    paste(mine, "DLT-00000")
    expect(mine.dialog.locator(".field .error")).to_contain_text("We can't find that")
    mine.was_refused(404)
    mine.page.reload()
    mine.tap("I have a code")
    expect(mine.dialog.get_by_role("textbox")).to_have_value("DLT-00000")
    mine.type("Code or link", table["invite"]["code"].lower())
    mine.tap("Continue")
    mine.pick("Infernal")
    mine.tap("Take a seat", "Options", "Leave the table", "Leave the table")

    paste(mine, f"Fancy a game? {table['invite']['link']}/ 🃏")
    expect(mine.page.get_by_role("radio", name="Infernal")).to_be_checked()
    mine.tap("Take a seat")
    mine.sees("My limit: Infernal")
    mine.open(table["invite"]["link"]).sees("You have a seat")

    paste(mine.open("/"), match["invite"]["link"])
    mine.sees("Ana challenges you", "Not now")
    expect(mine.button("No, thanks")).to_have_count(0)  # the link may have gone to a whole group
    paste(mine.open("/"), match["invite"]["code"])
    expect(mine.page).to_have_url(re.compile(f"#/match/{match['id']}"))


def test_an_invite_that_is_no_use_says_so_before_any_form(phone, shared_server):
    ana, bea, *crowd = cast(shared_server, *"ABCDEFGHIJ")
    full, ended = lobby(ana, bea, *crowd), running_table(ana, bea, term="night")
    shared_server.advance(13 * 3600)
    used = ana.ok("POST", "/v1/matches")
    ana.ok("POST", f"/v1/matches/{used['id']}/decline")
    visitor = phone()
    for game, words in ((used, "is over"), (full, "is full"), (ended, "has ended")):
        visitor.open(game["invite"]["link"]).sees(words)
        expect(visitor.page.locator("form")).to_have_count(0)


def test_a_name_corrected_after_a_refusal_is_the_one_that_sits(phone, shared_server):
    (ana,) = cast(shared_server, "Ana")
    table = lobby(ana)
    guest = phone().open(table["invite"]["link"])
    guest.type("Your name", "B" * 41)
    guest.tap("Take a seat")
    expect(guest.page.locator(".field .error")).to_have_text(re.compile("^[^:]*40"))
    guest.was_refused(422)
    guest.type("Your name", "Bae")
    guest.pick("Picante")
    guest.tap("Take a seat")
    guest.sees("you must state that you are an adult")
    guest.was_refused(403)
    guest.type("Your name", "Bea")
    guest.pick("Suave")
    guest.tap("Take a seat")
    guest.sees("You have a seat")
    assert [player["name"] for player in ana.ok("GET", path_of(table))["players"]] == ["Ana", "Bea"]


def test_a_host_lets_others_invite_and_keeps_out_one_who_left(phone, shared_server):
    ana, bea, cris = cast(shared_server, "Ana", "Bea", "Cris")
    host = phone(ana).open("/#/new")
    expect(host.page.get_by_role("radio", name="Friends")).to_be_checked()
    host.pick("Couple")
    expect(host.page.get_by_role("textbox")).to_have_attribute("placeholder", "Couple")
    host.page.get_by_label("We're apart").check()
    host.page.get_by_label("Anyone at the table may invite").check()
    with host.page.expect_response("**/v1/tables") as created:
        host.tap("Open the table")
    table = created.value.json()
    host.sees("From afar")
    for guest in (bea, cris):
        guest.ok("POST", "/v1/tables/join", {"link": table["invite"]["link"]})
    guest = phone(bea).open(screen_of(table))
    guest.sees(table["invite"]["code"])
    expect(guest.button("Replace the link")).to_have_count(0)

    cris.ok("POST", f"{path_of(table)}/leave")
    host.tap("Cris Left", "Remove from the table", "Remove from the table")
    expect(host.dialog).to_have_count(0)
    link = ana.ok("GET", path_of(table))["invite"]["link"]
    assert cris.post("/v1/tables/join", {"link": link}).json["code"] == "removed"
