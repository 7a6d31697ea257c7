import json
import re

from playwright.sync_api import expect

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
    banned, problem = phone(ana), {"code": "banned", "detail": "This account is suspended."}
    banned.page.route("**/v1/me", lambda route: route.fulfill(status=403, json=problem))
    banned.open("/account").sees("suspended", "Delete my account")
    banned.was_refused(403)
    assert ana.id in downloaded(banned, "Download my data").decode()


def test_a_token_that_ended_elsewhere_leaves_a_newcomers_screen(phone, shared_server):
    ana = Player(shared_server, "Ana", locale="en")
    ana.ok("POST", "/v1/sign-out")
    stale = phone(ana).open("/#/decks")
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
