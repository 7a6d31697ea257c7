import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.thumb import SIZES, Thumb
from tests.support.admin import admin
from tests.support.player import Player, mailed_code


def downloaded(phone, button):
    with phone.page.expect_download() as download:
        phone.tap(button)
    return download.value.path().read_bytes()


def prove(phone, server, address):
    phone.type("Email", address)
    phone.tap(re.compile("Send a code"))
    phone.sees("Look for six digits")
    phone.type("Code", mailed_code(server, address))


def test_an_email_signs_in_on_the_deletion_page_which_exports_and_deletes(phone, shared_server):
    ana, address = Player(shared_server, "Ana", locale="en"), "ana.browser@example.com"
    old = phone(ana).open("/#/account")
    old.tap("Add an email")
    prove(old, shared_server, address)
    old.inspect("mailed-code")
    old.tap("Confirm")
    old.sees("Email me the summaries")
    old.inspect("account")
    old.context.close()

    new = phone().open("/account")
    new.sees("delete your Dealt account")
    new.inspect("deletion")
    new.tap("Sign in with my email")
    prove(new, shared_server, address)
    new.tap("Confirm")
    exported = json.dumps(json.loads(downloaded(new, "Download my data")))
    assert ana.id in exported
    assert address in exported
    new.tap("Delete my account", "Delete my account")
    new.sees("Your account has been deleted", "Sign in with my email")
    assert ana.get("/v1/me").status == 401
    assert new.page.evaluate("localStorage.getItem('dealt.token')") is None
    new.forgive(401)  # its socket may have redialled


def test_a_guest_changes_their_profile_and_is_warned_before_signing_out(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en")
    mine = phone(ana).open("/#/account")
    mine.type("Your name", "👩‍🚀 Anita")
    mine.pick("Español")
    mine.tap("Save")
    mine.sees("Mi cuenta")
    assert ana.ok("GET", "/v1/me")["name"] == "👩‍🚀 Anita"
    mine.tap("Salir")
    mine.sees("Sin un correo no podrás volver")
    mine.tap("Salir")
    mine.sees("Jugar contra un bot")
    assert ana.get("/v1/me").status == 401
    mine.forgive(401)  # its socket may have redialled


def test_a_banned_player_is_told_and_can_still_take_their_data(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en")
    admin(shared_server, "ban", ana.id)
    banned = phone(ana)
    banned.open("/account").sees("suspended", "Delete my account")
    banned.was_refused(403)
    assert ana.id in downloaded(banned, "Download my data").decode()
    banned.tap("Delete my account", "Delete my account")
    banned.sees("Your account has been deleted")
    assert ana.get("/v1/me/export").status == 401


def test_a_token_that_ended_elsewhere_leaves_a_newcomers_screen(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en")
    ana.ok("POST", "/v1/sign-out")
    stale = phone(ana).open("/#/decks")
    stale.sees("Sign in with my email")
    stale.page.get_by_role("link", name="I'm new here").click()
    stale.sees("Play a bot", "Sign in with my email")
    stale.was_refused(401)


def test_a_script_that_fails_to_load_leaves_a_way_to_ask_again(phone):
    visitor = phone()
    visitor.page.route("**/app/*/b*.js", lambda route: route.fulfill(status=503), times=1)
    visitor.open("/").page.evaluate("document.getAnimations().forEach((wait) => wait.finish())")
    visitor.page.get_by_role("link", name="Load it again").click()
    visitor.sees("Play a bot")
    visitor.was_refused(503)


def test_the_language_follows_the_browser_until_it_is_changed(phone):
    visitor = phone(locale="es-MX").open("/")
    visitor.page.get_by_role("link", name="Reglas").click()
    visitor.sees("el rey y el as son vecinos", "El silencio")
    visitor.inspect("rules")
    visitor.page.go_back()
    visitor.sees("Jugar contra un bot")
    visitor.inspect("inicio")
    visitor.tap("English")
    visitor.sees("Play a bot")
    visitor.page.reload()
    visitor.sees("Play a bot")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "en")


def test_an_export_of_several_pages_is_downloaded_whole(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en")
    cards = [{"text": f"{n} {'𠀋' * 270}", "intensity": "suave"} for n in range(2000)]
    for name in ("One", "Two"):
        deck = json.dumps({"name": name, "cards": cards}, ensure_ascii=False)
        ana.ok("POST", "/v1/decks", body=deck, headers={"Content-Type": "application/json"})
    assert ana.ok("GET", "/v1/me/export")["cursor"]
    saved = json.loads(downloaded(phone(ana).open("/#/account"), "Download my data"))
    assert [[card["text"] for card in deck["cards"]] for deck in saved["decks"]] == [
        [card["text"] for card in cards]
    ] * 2


def test_a_screen_left_open_sends_only_what_was_changed_on_it(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en")
    ana.confirm_email("ana.stale@example.com")
    mine = phone(ana).open("/#/account")
    mine.type("Your name", "Oops")
    mine.page.reload()
    mine.sees("not saved yet")
    mine.inspect("unsaved")
    mine.tap("Drop the edit")
    expect(mine.page.get_by_label("Your name")).to_have_value("Ana")
    mine.type("Your name", "Anita")
    ana.ok("PATCH", "/v1/me", {"summaries": False, "card_mail": False})  # as unsubscribing does
    with mine.page.expect_request(lambda request: request.method == "PATCH") as sent:
        mine.tap("Save")
    assert sent.value.post_data_json == {"name": "Anita"}
    expect(mine.page.get_by_label("Email me the summaries")).not_to_be_checked()

    mine.page.get_by_label("Email me the summaries").check()
    with mine.page.expect_response(lambda response: response.request.method == "PATCH"):
        mine.tap("Save")
    saved = ana.ok("GET", "/v1/me")
    assert (saved["summaries"], saved["card_mail"]) == (True, False)


def test_a_lower_limit_is_offered_to_running_tables_and_a_minors_drops(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en", adult=True, limit="infernal")
    ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "month", "name": "Luna"})

    def limits():
        return ana.ok("GET", "/v1/me")["limit"], ana.ok("GET", "/v1/tables")["items"][0]["limit"]

    mine = phone(ana).open("/#/account")
    mine.pick("Picante")
    mine.tap("Save")
    mine.sees("still above Picante at Luna")
    assert limits() == ("picante", "infernal")
    mine.tap("Lower it there too")
    expect(mine.dialog).to_have_count(0)
    assert limits() == ("picante", "picante")

    mine.type("Your name", "Anita")
    mine.pick("Intenso")
    mine.page.get_by_label("I am an adult").uncheck()
    mine.tap("Save")
    mine.sees("Your limit is Suave at every table")
    assert (ana.ok("GET", "/v1/me")["name"], *limits()) == ("Anita", "suave", "suave")


def test_a_traveller_is_offered_the_new_zone_and_sets_quiet_hours(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="es", time_zone="Europe/Madrid")
    mine = phone(ana, timezone_id="Etc/GMT+6").open("/")
    mine.sees("otra zona horaria: UTC-06:00")
    mine.tap("Usarla", "De acuerdo")
    expect(mine.page.locator(".banner")).to_have_count(0)
    saved = ana.ok("GET", "/v1/me")
    assert (saved["time_zone"], saved["terms_version"]) == ("Etc/GMT+6", "1")

    mine.open("/#/account").tap("Zona horaria")
    mine.dialog.get_by_role("combobox").select_option("Asia/Tokyo")
    mine.tap("Guardar")
    mine.sees("de Japón (UTC+09:00)")
    mine.tap("Horas de silencio")
    mine.dialog.get_by_label("Desde").fill("21:30")
    mine.inspect("quiet-hours")
    mine.tap("Guardar")
    mine.sees("21:30 – 08:00")
    assert ana.ok("GET", "/v1/me")["quiet_hours"] == {"start": "21:30", "end": "08:00"}


def test_an_address_that_bounced_is_flagged(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en")
    ana.confirm_email("bounce+account@simulator.amazonses.com")
    shared_server.drain()
    phone(ana).open("/#/account").sees("We no longer write to this address", "can't reach you")


def test_home_says_when_its_list_fails_and_asks_again(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en")
    ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "month", "name": "Luna"})
    mine, busy = phone(ana), {"code": "busy", "detail": "Not now."}
    mine.page.route("**/v1/tables", lambda route: route.fulfill(status=503, json=busy))
    mine.open("/").sees("We'll keep trying")
    mine.page.unroute("**/v1/tables")
    mine.sees("Luna")
    mine.was_refused(503)


def test_the_legal_pages_are_a_tap_from_home(phone):
    visitor = phone(locale="es-ES").open("/")
    address = visitor.page.get_by_role("link", name="Privacidad").get_attribute("href")
    visitor.open(address).sees("Qué guardamos")
    visitor.inspect("privacy")


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_double_tap_on_the_account_screen_acts_once(phone, shared_server, size):
    ana = Player(shared_server, "Ana", locale="en")
    ana.confirm_email(f"ana.{size[0]}@example.com")
    for name in ("Bea", "Cris"):
        code = ana.ok("POST", "/v1/me/link")["code"]
        shared_server.request("POST", "/v1/sign-in/link", json={"code": code})
        other = Player(shared_server, name)
        ana.ok("PUT", f"/v1/me/blocks/{other.id}")
    mine = phone(ana, guarded=True)
    thumb = Thumb(mine, size)
    mine.open("/#/account")
    thumb.stays_to_be_read("Remove the email")
    thumb.stays_to_be_read("Disconnect")
    assert len(thumb.double_tap("Unblock")) == 1

    thumb.reach("Add another account", "Bring my account")
    mine.type("Code", other.ok("POST", "/v1/me/link")["code"])
    assert thumb.double_tap("Next", then="Sign in as Cris") == ["preview"]
