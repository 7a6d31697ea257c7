"""From an alert's link to the end of its report, by the buttons that the page shows."""

import pytest

from dealt_core.admin import log
from tests.support.admin import own_deck, serve, started_table
from tests.support.console import OPERATOR, Console, alerted_page
from tests.support.player import Player
from tests.support.tables import DAY, Table

MARKUP = '<i x="1">\'{{7*7}}'


@pytest.fixture
def console(stack):
    return Console(stack).sign_in()


def logged(stack):
    with stack.acting_as():
        rows = log.page()
    assert {row["who"] for row in rows} == {OPERATOR}
    return [row["action"] for row in reversed(rows)]


def test_a_note_is_removed_its_author_warned_renamed_and_banned_and_the_table_closed(
    stack, console
):
    ana, bea, table = started_table(stack, host=Player(stack, MARKUP, locale="en"))
    ana.ok("PATCH", table, {"name": MARKUP})
    notes = f"{table}/cards/{serve(ana, bea, table)['id']}/notes"
    note = ana.ok("POST", notes, {"text": MARKUP})["id"]
    bea.ok("POST", f"{table}/notes/{note}/report", {"reason": MARKUP})
    report = alerted_page(stack)
    for page in ("/operator", report, f"/operator/players/{ana.id}"):
        assert "<i " not in console.read(page)
        assert "&lt;i x=&#34;1&#34;&gt;&#39;{{7*7}}" in console.read(page)

    after = console.tap(report, "Remove the note")
    assert ("Closed <time" in after, "Remove the note" in after) == (True, False)
    assert bea.ok("GET", notes)["items"] == []
    console.tap(report, "Warn them", rule="abuse", reason=MARKUP)
    assert ana.ok("GET", "/v1/me")["warning"]["reason"].endswith(f"another player. {MARKUP}")
    console.tap(report, "Reset their name")
    assert ana.ok("GET", "/v1/me")["name"].startswith("Player ")
    assert "in 7 days" in console.tap(report, "Ban: 7 days", rule="abuse")
    assert "until" in ana.get("/v1/me").json
    console.tap(report, "Lift the ban")
    assert "Banned for good" in console.tap(report, "Ban: for good")
    assert "This table is closed" in console.tap(report, "Close it for good")

    assert bea.ok("GET", table)["status"] == "ended"
    assert len(bea.ok("GET", "/v1/me/notices")["account_notices"]) == 1
    assert "No open reports" in console.read("/operator")
    assert "<i " not in console.read("/operator/log")
    assert logged(stack) == [
        *("remove-note", "close", "warn", "reset-name"),
        *("ban", "unban", "ban", "close-table"),
    ]


def reported_from_an_own_deck(stack):
    ana = Player(stack, "Ana")
    deck = ana.ok("POST", "/v1/decks", own_deck(*(f"Dare {n}" for n in range(30))))["id"]
    _, bea, table = started_table(stack, deck=deck, host=ana)
    card = serve(ana, bea, table)
    bea.ok("POST", f"{table}/cards/{card['id']}/report", {"reason": "Too much"})
    return ana, bea, deck, table, card


def test_a_dare_is_withdrawn_put_back_and_then_withdrawn_with_its_owners_deck(stack, console):
    ana, bea, _, table, card = reported_from_an_own_deck(stack)
    report = alerted_page(stack)
    assert f'name="player" value="{ana.id}"' in console.read(report)

    def text_after(button):
        console.tap(report, button)
        return bea.ok("GET", table)["cards"][0]["text"]

    assert text_after("Withdraw the dare") is None
    assert text_after("Put the dare back in play") == card["text"]
    assert text_after("Withdraw their whole deck") is None


def test_a_deck_that_its_owner_has_deleted_can_still_be_withdrawn(stack, console):
    ana, bea, deck, table, _ = reported_from_an_own_deck(stack)
    ana.ok("DELETE", f"/v1/decks/{deck}")
    console.tap(alerted_page(stack), "Withdraw their whole deck")
    assert bea.ok("GET", table)["cards"][0]["text"] is None


def test_a_dismissal_from_a_stale_page_leaves_what_was_done_on_record(stack, console):
    ana, bea = Player(stack, "Ana"), Player(stack, "Bea")
    ana.ok("POST", f"/v1/players/{bea.id}/report", {"reason": "Her name"})
    report = alerted_page(stack)
    console.tap(report, "Ban: 7 days")
    console.post("/operator/actions/close", {"report": report.rpartition("/")[2]})
    assert "They are banned." in console.read(report)
    assert logged(stack) == ["ban", "close"]


def test_a_dare_written_at_the_table_is_removed(stack, console):
    ana, bea = Player(stack, "Ana"), Player(stack, "Bea")
    table = Table(ana, bea, start=False)
    for n in range(3):
        dare = {"text": f"Mine {n}", "intensity": "suave", "audience": "everyone"}
        ana.ok("POST", f"{table.path}/dares", dare)
    ana.ok("POST", f"{table.path}/start")
    holder, card = next(
        (p, c) for p in (bea, ana) for c in table.view(p)["hand"] if c["text"].startswith("Mine")
    )
    if holder is ana:
        ana.ok("POST", f"{table.path}/cards/{card['id']}/serve", {"to": bea.id})
    bea.ok("POST", f"{table.path}/cards/{card['id']}/report", {"reason": "No"})

    assert "Remove the dare" not in console.tap(alerted_page(stack), "Remove the dare")
    assert card["text"] not in str(table.view(bea))


def test_a_report_is_dismissed_once_even_after_both_its_players_have_gone(stack, console):
    ana, bea = Player(stack, "Ana"), Player(stack, "Bea")
    ana.ok("POST", f"/v1/players/{bea.id}/report", {"reason": "Her name"})
    report = alerted_page(stack)
    for player in (ana, bea):
        player.ok("DELETE", "/v1/me")
    assert "1 open report<" in console.read("/operator")

    console.tap(report, "Dismiss the report")
    again = console.post("/operator/actions/close", {"report": report.rpartition("/")[2]})
    assert (again.status, logged(stack)) == (303, ["close"])


def test_the_alert_for_several_reports_leads_to_their_list_and_quotes_none(stack):
    ana, bea = Player(stack, "Ana"), Player(stack, "Bea")
    for _ in range(3):
        ana.ok("POST", f"/v1/players/{bea.id}/report", {"reason": "Her name"})
    assert f"{stack.url}/operator/reports/" in stack.alerts[0]["message"]
    stack.advance(DAY)
    assert "3 open reports" in Console(stack).sign_in().read(alerted_page(stack))
    assert "Her name" not in str(stack.alerts)


def test_a_player_is_found_by_id_or_address(stack, console):
    ana = Player(stack, "Íñigo")
    ana.confirm_email("inigo@example.com")
    for who in (f" {ana.id.upper()} ", "Inigo@Example.com"):
        assert "Íñigo" in console.tap("/operator/players", "Find", who=who)
    nobody = console.post("/operator/players", {"who": MARKUP})
    assert (nobody.status, "No player has the id &lt;i" in nobody.text) == (422, True)


def test_the_brake_is_pulled_and_let_go(stack, console):
    ana, page = Player(stack, "Ana", locale="es"), "/operator/brake"
    console.tap(page, "Pause sign-ups")
    assert stack.request("POST", "/v1/players", json={"name": "Cai"}).status == 403
    assert "<i " not in console.tap(page, "Show the banner", es="¡Mañana! " + MARKUP)
    assert ana.ok("GET", "/v1/me")["banner"] == "¡Mañana! " + MARKUP
    assert "zoquete" in console.tap(page, "Add to the filter", words="Zoquete")

    for button in ("Remove", "Take it down", "Resume sign-ups"):
        after = console.tap(page, button)
    assert ("zoquete" in after, Player(stack).profile["banner"]) == (False, None)
    assert len(logged(stack)) == 6


def test_the_figures_and_the_failures_are_shown_and_the_failures_stay(stack):
    ana, bea, table = started_table(stack)
    card = serve(ana, bea, table)
    bea.ok("POST", f"{table}/cards/{card['id']}/refuse")
    stack.advance(3 * DAY)
    console = Console(stack).sign_in()
    figures = console.read("/operator/stats")
    assert "<td>2</td><td>2</td><td>1</td><td>0</td><td>0</td>" in figures
    assert "Dares most refused" in figures

    def crash(event, context):
        raise RuntimeError("the disk is on fire")

    stack.lambdas.stand_ins["DeadlinesFunction"] = crash
    stack.lambdas.queue(stack.blueprint.functions["DeadlinesFunction"], {})
    stack.advance(600)
    stack.troubles.clear()
    for _ in range(2):
        assert "the disk is on fire" in console.read("/operator/failures")


@pytest.mark.parametrize(
    ("action", "fields", "told"),
    [
        ("ban", {"term": "soon"}, "Choose how long"),
        ("ban", {"term": "1 day", "player": "ñ"}, "No player has the id"),
        ("withdraw", {}, "names no dare"),
        ("pause-sign-ups", {"report": "none"}, "There is no report"),
        ("close", {}, "There is no report"),
        ("close-table", {}, "There is no table"),
        ("remove-note", {"table": "ñ"}, "There is no note"),
        ("remove-dare", {"dare": "²"}, "No player has written"),
        ("withdraw-deck", {}, "There is no deck"),
        ("banner", {"en": "\x1b"}, "plain text"),
        ("delete", {}, "no such action"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(stack, console, action, fields, told):
    before = stack.items()
    reply = console.post(f"/operator/actions/{action}", fields)
    assert (reply.status, told in reply.text) == (422, True), reply.text
    assert stack.items() == before


def test_a_form_past_the_limit_is_refused(console):
    assert console.post("/operator/actions/add-words", {"words": "x" * 70_000}).status == 413
