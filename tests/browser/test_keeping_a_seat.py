"""Tabs, wiped storage and second browsers: nobody loses a seat, and nobody gets two."""

import copy
import json
import re
import time

from playwright.sync_api import expect

from tests.support.admin import serve, started_table
from tests.support.player import Player, mailed_code

SEATED = re.compile("#/table/")


def lobby(server, name):
    host = Player(server, "Host")
    return host, host.ok("POST", "/v1/tables", {"deck": "piso", "term": "month", "name": name})


def another_tab(phone):
    tab = copy.copy(phone)
    tab.page = phone.context.new_page()
    tab.page.on("pageerror", lambda error: phone.errors.append(error.stack))
    tab.dialog = tab.page.get_by_role("dialog")
    return tab


def take_seat(phone, name):
    phone.type("Your name", name)
    phone.page.get_by_role("textbox", name="Your name").press("Enter")


def player_of(phone, server):
    return Player(server, token=phone.page.evaluate("localStorage.getItem('dealt.token')"))


def ask_for_code(phone, address):
    phone.type("Email", address)
    phone.tap("Send a code")
    phone.sees("Look for six digits")


def confirm_code(phone, server, address):
    phone.type("Code", mailed_code(server, address))
    phone.tap("Confirm")


def test_two_invites_in_two_tabs_make_one_guest_who_outlives_wiped_storage(phone, shared_server):
    (_, one), (_, two) = lobby(shared_server, "Luna"), lobby(shared_server, "Sol")
    first = phone().open(one["invite"]["link"] + "/")
    second = another_tab(first).open(two["invite"]["link"])
    first.sees("14 or older")
    for tab in (first, second):
        tab.type("Your name", "Bea")
    for tab in (first, second):
        tab.page.evaluate("document.querySelector('form')?.requestSubmit()")
    for tab in (first, second):
        expect(tab.page).to_have_url(SEATED)
    bea = player_of(first, shared_server)
    assert {line["name"] for line in bea.ok("GET", "/v1/tables")["items"]} == {"Luna", "Sol"}
    assert bea.profile["terms_version"] == bea.ok("GET", "/v1/config")["terms_version"]

    second.page.close()
    first.open("/terms").page.evaluate("localStorage.clear()")
    first.open("/").sees("Hello, Bea", "Luna", "Sol")
    assert first.page.evaluate("document.cookie") == ""


def test_a_sleeping_tab_forgets_only_its_own_token_and_claims_no_deletion(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en")
    awake = phone(ana).open("/#/account")
    asleep = another_tab(awake)
    asleep.page.route("**/v1/tickets", lambda route: None)  # it hears nothing while it sleeps
    asleep.page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    asleep.open("/#/account").tap("Delete my account")
    awake.tap("Sign out", "Sign out", "Open a table")
    take_seat(awake, "Bea")
    expect(awake.page).to_have_url(re.compile("#/new"))

    asleep.tap("Delete my account")
    asleep.sees("Nothing was deleted", "Hello, Bea")
    expect(asleep.page.get_by_text("has been deleted")).to_have_count(0)
    assert player_of(awake, shared_server).name == "Bea"
    awake.forgive(401)  # its socket may have redialled


def test_a_link_code_carries_a_guest_to_another_browser_which_they_can_cut_off(
    phone, shared_server
):
    host, table = lobby(shared_server, "Luna")
    bea = Player(shared_server, "Bea", locale="en")
    bea.ok("POST", "/v1/tables/join", {"link": table["invite"]["link"]})
    old = phone(bea).open("/#/account")
    with old.page.expect_response("**/v1/me/link") as answer:
        old.tap("Link another phone")
    made = answer.value.json()
    expect(old.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    old.inspect("link-code")

    new = phone().open(made["link"])
    new.sees("This code opens the account of Bea")  # and opening it has spent nothing
    new.inspect("link-offer")
    new.open(table["invite"]["link"]).tap("Bring my account")
    new.type("Code", made["code"].lower().replace("-", " "))
    new.tap("Next", "Sign in as Bea")
    expect(new.page).to_have_url(SEATED)
    assert len(host.ok("GET", f"/v1/tables/{table['id']}")["players"]) == 2
    new.open(made["link"]).sees("has expired or has been used")
    new.was_refused(422)

    bea.ok("PATCH", "/v1/me", {"name": "Beatriz", "locale": "es"})
    new.open("/#/").page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    new.sees("Hola, Beatriz")
    bea.ok("PATCH", "/v1/me", {"locale": "en"})
    old.tap("Close", "Disconnect", "Disconnect")
    new.sees("Entrar con mi correo")
    new.forgive(401)


def test_a_guest_who_gives_another_accounts_address_keeps_both(phone, shared_server):
    address, ana = "ana.both@example.com", Player(shared_server, "Ana", locale="en")
    ana.confirm_email(address)
    guest = Player(shared_server, "Guest", locale="en")
    guest.ok("POST", "/v1/tables", {"deck": "piso", "term": "month", "name": "Luna"})
    mine = phone(guest).open("/#/account")
    mine.tap("Add an email")
    ask_for_code(mine, address)
    confirm_code(mine, shared_server, address)
    mine.sees("belongs to another account")
    mine.was_refused(409)
    mine.tap("Sign in and keep both")
    mine.sees("Look for six digits")
    confirm_code(mine, shared_server, address)
    mine.tap("Switch to Guest")
    mine.sees("Hello, Guest", "Luna")
    other = another_tab(mine).open(f"/#/?as={ana.id}")
    other.sees("Hello, Ana")
    mine.page.reload()
    mine.sees("Hello, Guest")  # each tab keeps its own
    other.page.close()

    mine.open("/terms").page.evaluate("localStorage.clear()")
    mine.open(f"/#/?as={ana.id}").sees("Hello, Ana", "Switch to Guest")  # as a notification does
    mine.open("/#/account").tap("Sign out", "Sign out")
    mine.sees("Hello, Guest", "Luna")
    assert ana.get("/v1/me").status == 200  # her own phone is still signed in
    mine.forgive(401)


def test_each_account_has_its_own_drafts_and_those_of_1_1_go_to_the_last_used(phone, shared_server):
    ana, bea = (Player(shared_server, name, locale="en") for name in ("Ana", "Bea"))
    accounts = [{"token": each.token, "player": each.profile} for each in (bea, ana)]
    typed = {"at": time.time() * 1000, "typed": {"text": "Pasted secret"}}
    stored = {
        "dealt.accounts": json.dumps(accounts),
        "dealt.decks": json.dumps({"new": {"name": "Secret deck", "edits": []}}),
        "dealt.drafts": json.dumps({"pasted dares": typed}),
    }
    mine = phone(ana).open("/terms")
    mine.page.evaluate("stored => void Object.assign(localStorage, stored)", stored)

    def drafts_of(player):
        mine.open(f"/#/?as={player.id}").sees(f"Hello, {player.name}")
        fields = (("new", "The deck's name"), ("import", "Or paste"))
        return [mine.open(f"/#/decks/{at}").page.get_by_label(f).input_value() for at, f in fields]

    assert drafts_of(bea) == ["", ""]
    mine.type("Or paste", "Bea's own")
    assert drafts_of(ana) == ["Secret deck", "Pasted secret"]
    mine.open("/#/account").tap("Sign out", "Sign out")
    mine.sees("Hello, Bea")
    assert "secret" not in mine.page.evaluate("JSON.stringify(localStorage)").lower()
    assert drafts_of(bea) == ["", "Bea's own"]
    mine.forgive(401)  # its socket may have redialled


def test_a_mails_link_leads_through_a_sign_in_that_outlives_a_reload(phone, shared_server):
    address, ana = "ana.reload@example.com", Player(shared_server, "Ana", locale="en")
    ana.confirm_email(address)
    table = ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "month", "name": "Luna"})
    mine = phone().open(f"/#/table/{table['id']}")
    mine.sees("Sign in to see this")
    mine.inspect("sign-in")
    mine.tap("Sign in with my email")
    ask_for_code(mine, address)
    mine.page.reload()
    mine.tap("Send it again")
    mine.sees("Use the newest code")
    while shared_server.request("POST", "/v1/sign-in", json={"email": address}).status != 429:
        pass
    mine.tap("Send it again")
    expect(mine.dialog).to_contain_text(re.compile(r"for \d+ (min|h).*link in the latest"))
    mine.was_refused(429)
    confirm_code(mine, shared_server, address)
    expect(mine.page.get_by_role("heading", level=1)).to_have_text("Luna")


def test_a_mails_link_for_another_account_offers_to_sign_in_to_it(phone, shared_server):
    address, ana = "ana.other@example.com", Player(shared_server, "Ana", locale="en")
    ana.confirm_email(address)
    table = ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "month", "name": "Luna"})
    mine = phone(Player(shared_server, "Bea", locale="en"))
    mine.open(f"/#/table/{table['id']}?as={ana.id}").sees("an account other than Bea's")
    mine.tap("Sign in with my email")
    ask_for_code(mine, address)
    confirm_code(mine, shared_server, address)
    expect(mine.page.get_by_role("heading", level=1)).to_have_text("Luna")
    expect(mine.page).to_have_url(re.compile(f"{table['id']}$"))

    link = ana.ok("POST", "/v1/me/link")["link"]
    mine.open(f"{link}?then=%2Fdecks")  # as an app sends its player
    expect(mine.page).to_have_url(re.compile("#/decks$"))


def test_what_happened_with_the_page_closed_is_in_the_inbox(phone, shared_server):
    ana, bea, table = started_table(shared_server)
    bea.ok("PATCH", "/v1/me", {"locale": "en"})
    serve(ana, bea, table)
    shared_server.advance(25 * 3600)
    host, other = lobby(shared_server, "Sol")
    bea.ok("POST", "/v1/tables/join", {"link": other["invite"]["link"]})
    host.ok("POST", f"/v1/tables/{other['id']}/players/{bea.id}/remove")
    shared_server.drain()
    told = bea.ok("GET", "/v1/me/notices")
    assert {"auto_accepted", "removed"} <= {notice["kind"] for notice in told["items"]}

    mine, asked = phone(bea), set()
    mine.page.on("request", lambda request: asked.add(request.url.partition("/v1/")[2]))
    mine.open("/").sees("1 to do", "Ana")
    mine.inspect("home")
    with mine.page.expect_response("**/notices/read"):
        mine.page.get_by_role("link", name=f"Inbox: {told['unread']} unread").click()
    mine.sees(*(notice["text"] for notice in told["items"]))
    assert not [path for path in asked if path.startswith("tables/")]  # no call for each table
    assert bea.ok("GET", "/v1/me/notices")["unread"] == 0
    mine.inspect("inbox")

    shared_server.advance(3 * 24 * 3600)
    mine.open("/#/").sees("Ended on")
    expect(mine.page.locator(".badge")).to_have_count(0)
