"""A report's whole life, on the phones of the reporter, the operator and the player reported."""

from playwright.sync_api import expect

from tests.support.admin import serve, started_table
from tests.support.console import OPERATOR, alerted_page
from tests.support.player import Player, mailed_code


def test_from_a_report_through_its_alert_to_a_ban_that_ends_by_itself(phone, shared_server):
    shared_server.advance(2 * 3600)  # an earlier test's report must not hold this alert back
    ana, bea, table = started_table(shared_server, host=Player(shared_server, "Ana", locale="en"))
    bea.ok("PATCH", "/v1/me", {"locale": "en"})
    card = serve(ana, bea, table)
    for player, text in ((ana, "Your turn"), (bea, "<b>Nobody</b> likes you, Ana")):
        player.ok("POST", f"{table}/cards/{card['id']}/notes", {"text": text})

    reporter = phone(ana).open(f"/#/table/{table.rpartition('/')[2]}")
    reporter.tap("Story", "Report the note")
    reporter.type("What happened?", "She keeps insulting me")
    reporter.tap("Send")
    reporter.sees("Report sent")

    operator = phone().open(alerted_page(shared_server))
    operator.inspect("console-sign-in")
    operator.type("Your email address", OPERATOR)
    operator.tap("Mail me a code")
    operator.sees("a code is on its way")
    operator.type("The six digits", mailed_code(shared_server, OPERATOR))
    operator.tap("Sign in")
    operator.sees("A note was reported", "<b>Nobody</b> likes you", "She keeps insulting me")
    operator.inspect("console-report")
    report = operator.page.url
    operator.open("/operator").inspect("console-reports")

    operator.open(report).page.get_by_label("Reason, which").select_option("abuse")
    operator.tap("Warn them")
    operator.sees("They are warned.")
    reporter.sees("A moderator has dealt with your report")
    reported = phone(bea)
    reported.page.clock.install()
    reported.open("/").sees("A warning from the moderators", "harassed another player", bea.id)
    reported.inspect("warning")
    reported.tap("I understand")
    expect(reported.page.get_by_text("A warning from")).to_have_count(0)

    operator.type("More in your own words", "Take a day off.")
    operator.tap("Ban: 1 day")
    operator.sees("They are banned.", "in 24 h")
    expect(reporter.page.get_by_text("likes you")).to_have_count(0)
    reported.page.reload()
    reported.sees("Account suspended", "Take a day off.", "You can play again from", "Help page")
    reported.inspect("banned")

    operator.open("/operator/brake").type("In EN", "Back to normal soon.")
    operator.tap("Show the banner")
    operator.sees("The banner is up.")
    for page in ("brake", "stats", "log", f"players/{bea.id}"):
        operator.open(f"/operator/{page}").inspect(f"console-{page.partition('/')[0]}")

    shared_server.advance(24 * 3600)
    reported.page.clock.fast_forward("24:00:00")
    reported.sees("Hello, Bea", "Back to normal soon.")
    reported.was_refused(403)

    operator.open("/operator/brake").type("Your email address", OPERATOR)  # its hour is over
    operator.tap("Mail me a code")
    operator.sees("a code is on its way")
    operator.type("The six digits", mailed_code(shared_server, OPERATOR))
    operator.tap("Sign in", "Take it down")
    operator.sees("The banner is down.")
