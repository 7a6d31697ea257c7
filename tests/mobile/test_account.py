"""The account in the app, and all that a store's review looks for."""

import json
import re

from playwright.sync_api import expect

from tests.browser.scenes import cast, path_of, running_table, serve_over_http
from tests.support.admin import admin
from tests.support.player import mailed_code


def test_report_block_export_and_delete(app, shared_server):
    me, other = cast(shared_server, "Ana", "Bea")
    table = running_table(me, other)
    serve_over_http(table, other, me)
    ana = app(me).open("/")
    ana.tap(re.compile(r"^Inbox: \d unread"))
    ana.sees("Bea")
    ana.inspect("inbox")
    ana.tap(re.compile("served"), "Report")
    ana.type("What happened?", "It is cruel")
    ana.tap("Close", "Report")
    expect(ana.page.get_by_role("textbox")).to_have_value("It is cruel")
    ana.tap("Send")
    ana.sees("Report sent")
    ana.show("Players")
    ana.tap(re.compile("^Bea"), "Block")
    ana.sees("You won't be able to serve each other")
    ana.tap("Block")
    ana.sees("You have blocked this player")

    ana.tap("Back", "Rules")
    ana.inspect("rules")
    ana.tap("Back", "My account")
    expect(ana.control("Unblock: Bea")).to_be_visible()
    ana.inspect("account")
    for link, heading in (("Terms", "Terms"), ("Privacy", "Privacy")):
        with ana.context.expect_page() as opened:
            ana.tap(link, role="link")
        expect(opened.value.get_by_role("heading", level=1)).to_contain_text(heading)
        opened.value.close()
    with ana.page.expect_download() as download:
        ana.tap("Download my data")
    export = json.loads(download.value.path().read_text())
    assert [report["reason"] for report in export["reports"]] == ["It is cruel"]
    assert [blocked["id"] for blocked in export["blocks"]] == [other.id]

    ana.tap("Delete my account")
    ana.sees("for good")
    ana.tap("Delete my account")
    ana.sees("Your account has been deleted", "I already play")
    assert me.get("/v1/me").status == 401
    shared_server.drain()
    assert [p["deleted"] for p in other.ok("GET", path_of(table))["players"]] == [True, False]
    assert table["id"] not in ana.page.evaluate("JSON.stringify(localStorage)")
    ana.forgive("status of 401")


def test_signing_in_leads_to_the_card_and_the_deck_editor_opens_signed_in(app, shared_server):
    me, other = cast(shared_server, "Ana", "Bea")
    me.confirm_email("ana@example.com")
    table = running_table(me, other)
    card = serve_over_http(table, other, me, "accept")
    ana = app().open(f"/table/{table['id']}/{card['id']}")
    ana.sees("This phone doesn't know you yet")
    ana.inspect("sign-in")
    ana.tap("Sign in with my email")
    ana.type("Email", "ana@example.com")
    ana.tap("Send a code")
    ana.sees("Look for six digits")
    ana.type("Code", mailed_code(shared_server, "ana@example.com"))
    ana.tap("Confirm")
    expect(ana.sheet).to_contain_text(card["text"])
    with ana.page.expect_download() as picture:
        ana.tap("Share as a picture")
        ana.inspect("picture")
        ana.tap("Share or save")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")

    ana.open("/account")
    for first_time in (True, False):
        with ana.context.expect_page() as opened:
            ana.tap("My decks")
        if first_time:
            opened.value.get_by_role("button", name="Sign in as Ana").press("Enter")
        expect(opened.value.get_by_role("heading", level=1)).to_contain_text("decks")
        opened.value.close()
    ana.pick("Español")
    ana.sees("Mi cuenta")
    ana.inspect("account-es")
    assert me.ok("GET", "/v1/me")["locale"] == "es"


def test_an_app_that_is_too_old_says_so(app, shared_server):
    ana = app(*cast(shared_server, "Ana"))

    def newer(route):
        answer = route.fetch()
        route.fulfill(response=answer, json=answer.json() | {"oldest_app_version": "99.0.0"})

    ana.context.route("**/v1/config", newer)
    ana.open("/").sees("too old for the server", "Play in the browser")
    ana.inspect("too-old")


def test_the_moderators_warning_and_ban_are_shown(app, shared_server):
    (me,) = cast(shared_server, "Ana")
    admin(shared_server, "warn", me.id, "--reason", "Be kind")
    ana = app(me).open("/")
    ana.sees("A warning from the moderators", "Be kind")
    ana.inspect("warning")
    ana.tap("I understand")
    ana.sees("Hello, Ana")
    admin(shared_server, "ban", me.id, "--days", "3", "--reason", "Unkind again")
    ana.open("/").sees("Account suspended", "Unkind again", "Download my data")
    ana.inspect("ban")
    ana.page.close()
    assert ana.forgive("status of 403")


def test_a_link_code_brings_the_account_to_a_new_phone(app, shared_server):
    old = app(*cast(shared_server, "Ana")).open("/account")
    with old.page.expect_response("**/v1/me/link") as made:
        old.tap("Link another phone")
    code = made.value.json()["code"]
    old.sees(code)
    old.inspect("link-code")
    new = app().open("/")
    new.tap(re.compile("^I already play"), "Bring my account from another phone")
    new.type("Code", code.lower())
    new.tap("Next", "Sign in as Ana")
    new.sees("Hello, Ana")
