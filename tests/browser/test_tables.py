import re

from playwright.sync_api import expect

from tests.browser.scenes import running_table, serve_over_http
from tests.support.player import Player


def serve(phone, to):
    phone.page.locator(".hand .dare").first.click()
    phone.tap(to)
    expect(phone.dialog).to_have_count(0)


def test_two_newcomers_play_a_table_to_its_summary_and_its_rematch(phone, shared_server):
    ana = phone().open("/")
    ana.tap("Open a table")
    ana.type("Your name", "Ana")
    ana.tap("Let's play")
    ana.type("The table's name", "Calle Luna 4")
    ana.pick("Flatmates")
    ana.inspect("new-table")
    with ana.page.expect_response("**/v1/tables") as created:
        ana.tap("Open the table")
    ana.sees("It takes at least one more", created.value.json()["invite"]["code"])
    expect(ana.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)

    bea = phone(locale="es-ES").open(created.value.json()["invite"]["link"])
    bea.sees("Ana te invita a su mesa", "Calle Luna 4", "Fin de semana", "Suave · 1")
    bea.inspect("table-invite")
    bea.type("Tu nombre", "Bea")
    bea.tap("Sentarme")
    bea.sees("Ya tienes sitio")
    assert "/j/" not in bea.page.url
    bea.tap("Escribir un reto")
    bea.type("El reto", "Imita al vecino del quinto")
    bea.tap("Añadirlo al reparto")
    bea.sees("Nuestros retos · 1", "Imita al vecino")
    bea.inspect("lobby-guest")
    ana.sees("Our own dares · 1", "No push or mail reaches them")
    expect(ana.page.get_by_text("vecino")).to_have_count(0)
    bea.tap("Retirar este reto", "Retirar este reto")
    ana.sees("Our own dares · 0")
    ana.sees("At the table · 2/10")
    ana.inspect("lobby")
    ana.tap(re.compile("^Deal$"))
    bea.sees("Tu mano · 8")

    serve(ana, "Bea")
    ana.page.locator(".hand .dare").first.click()
    expect(ana.button("Hasn't answered your last card")).to_be_disabled()
    ana.inspect("serve")
    bea.sees("De parte de Ana", re.compile("Si callas, la aceptas en 2[34]\\sh"))
    bea.inspect("answer")
    bea.tap("Acepto")
    ana.tap("Bea")  # the dialog stayed open, and learnt of the answer
    bea.tap(
        "Marcar como cumplido",
        "Aún no está cumplido",
        "Marcar como cumplido",
        "Gástala y devuélvesela",
    )
    ana.tap("Spend it to bin this")
    serve(ana, "Bea")
    expect(bea.button("Contra Ya no te queda")).to_be_disabled()
    bea.tap("Me niego")
    ana.sees("You steal", "Your hand · 6")
    bea.sees("Tu mano · 7")
    serve(bea, "Ana")
    ana.tap("You'll owe the dare")
    ana.sees("Mark done")
    ana.inspect("table")

    shared_server.advance(61 * 3600)
    expect(ana.page.locator(".award")).to_have_text(
        ["Served the mostAna3", "Did the mostBea1", "Refused the mostBea1"]
    )
    bea.sees("Se quedaron pendientes")
    bea.inspect("summary")
    ana.tap("Extend the term", re.compile("^Extend$"))
    bea.sees(re.compile("Quedan 2[34]\\sh"))  # by the server's clock, which is now days ahead
    shared_server.advance(25 * 3600)
    bea.tap("Revancha")
    bea.sees("Tu mano · 8")
    ana.tap("Go to the rematch")
    ana.sees("Your hand · 8")


def test_whoever_knocks_learns_the_answer_even_if_they_were_away(phone, shared_server):
    ana, bea, cris = (Player(shared_server, name, locale="en") for name in ("Ana", "Bea", "Cris"))
    table = running_table(ana, bea)
    host, guest = phone(ana).open(f"/#/table/{table['id']}"), phone(cris).open("/")

    def knock():
        guest.tap("I have a code")
        guest.type("Code", table["invite"]["code"].lower())
        guest.tap("Continue", "Knock")
        guest.sees("You have knocked")

    knock()
    guest.page.goto("/app/icon.svg")
    host.sees("Let in")
    host.inspect("knock")
    host.tap("Not now")
    expect(host.button("Let in")).to_have_count(0)
    shared_server.drain()
    guest.open("/").sees("didn't let you in")
    knock()
    host.tap("Let in")
    guest.sees("Your hand · 8")

    host.tap("Players", "Cris", "Remove from the table", "Remove from the table")
    guest.sees("has removed you", "No tables yet")
    guest.forgive(404)  # it may have been mid-refresh


def test_markup_in_a_name_or_a_dare_stays_text(phone, shared_server):
    markup = "<b>x</b>"
    odd, bea = Player(shared_server, markup), Player(shared_server, "Bea", locale="en")
    dares = [{"text": f"<img src=x> {n} {'w' * 250}", "intensity": "suave"} for n in range(20)]
    deck = odd.ok("POST", "/v1/decks", {"name": markup, "cards": dares, "audience": "everyone"})
    table = running_table(odd, bea, deck=deck["id"], name=f"<i>{'W' * 33}</i>")
    serve_over_http(table, odd, bea)

    reader = phone(bea).open("/")
    reader.sees("1 to answer")
    reader.inspect("home-long")
    reader.page.get_by_role("link", name="<i>").click()
    reader.sees(f"From {markup}", "<img src=x>")
    reader.inspect("table-long")
    expect(reader.page.locator("main img, b:text-is('x'), h1 i")).to_have_count(0)


def test_a_live_update_leaves_the_focus_and_a_half_written_report_alone(phone, shared_server):
    ana, bea, cris = (Player(shared_server, name, locale="en") for name in ("Ana", "Bea", "Cris"))
    table = running_table(ana, bea, cris)
    mine = phone(ana).open(f"/#/table/{table['id']}")
    third = mine.page.locator(".hand .dare").nth(2)
    third.focus()
    serve_over_http(table, bea, ana)
    mine.sees("From Bea")
    expect(third).to_be_focused()

    mine.tap(re.compile("^Veto$"))
    mine.type("What happened?", "Too much")
    serve_over_http(table, cris, ana)
    mine.sees("From Cris")
    expect(mine.dialog.get_by_role("textbox")).to_be_focused()
    expect(mine.dialog.get_by_role("textbox")).to_have_value("Too much")
    mine.inspect("veto")
    with mine.page.expect_request("**/veto") as veto:
        mine.tap("Veto the card")
    assert veto.value.post_data_json == {"report": "Too much"}
    expect(mine.page.get_by_text("From Bea")).to_have_count(0)
    mine.sees("Card vetoed and reported")

    mine.tap("Players", "Cris", "Block", "Block")
    mine.sees("You have blocked this player")
    mine.tap("Cards")
    expect(mine.page.get_by_text("From Cris")).to_have_count(0)
    third.click()
    expect(mine.button("You have blocked them")).to_be_disabled()
    mine.open("/#/account").tap("Unblock")
    expect(mine.button("Unblock")).to_have_count(0)
    assert ana.ok("GET", "/v1/me/blocks")["items"] == []


def test_a_higher_limit_needs_an_adult_and_the_refusal_is_the_servers(phone, shared_server):
    ana, bea = Player(shared_server, "Ana", locale="en"), Player(shared_server, "Bea")
    mine = phone(ana).open(f"/#/table/{running_table(ana, bea)['id']}")
    mine.tap("My limit")
    mine.pick("Intenso")
    mine.tap("Save")
    expect(mine.dialog).to_contain_text("you must state that you are an adult")
    mine.was_refused(403)
    mine.inspect("limit")
    mine.page.get_by_label("I am an adult").check()
    mine.tap("Save")
    mine.sees("My limit: Intenso")
    mine.tap("Options")
    mine.inspect("options")
    mine.tap("Leave the table", "Leave the table")
    mine.sees("No tables yet")


def test_the_host_changes_the_lobby_replaces_the_invite_and_reports(phone, shared_server):
    ana, bea = Player(shared_server, "Ana", locale="en"), Player(shared_server, "Bea")
    table = ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "weekend"})
    bea.ok("POST", "/v1/tables/join", {"link": table["invite"]["link"]})
    host = phone(ana).open(f"/#/table/{table['id']}")
    host.tap("Options", "Change the table")
    host.pick("Family")
    host.pick("One night")
    host.tap("Save", "Replace the link and code")
    host.sees("will stop working")
    host.tap("Replace the link and code")
    expect(host.page.locator(".code")).not_to_have_text(table["invite"]["code"])
    expect(host.page.get_by_role("heading", level=1)).to_have_text("Family")
    host.sees("Family")
    host.tap(re.compile("^Deal$"))
    host.sees("Your hand · 5")

    for tab, subject, route in (
        ("Cards", ".hand .dare", "**/cards/*/report"),
        ("Players", "button.person", "**/players/*/report"),
    ):
        host.tap(tab)
        host.page.locator(subject).first.click()
        host.tap("Report")
        host.type("What happened?", "Not for us")
        with host.page.expect_response(route) as report:
            host.tap("Send")
        assert report.value.ok
        expect(host.dialog).to_have_count(0)


def test_a_table_as_last_seen_takes_its_sheet_along_when_it_is_refused(phone, shared_server):
    ana, bea, cris = (Player(shared_server, name, locale="en") for name in ("Ana", "Bea", "Cris"))
    table = running_table(ana, bea, cris)["id"]
    mine, held = phone(bea).open(f"/#/table/{table}"), []
    mine.sees("Your hand")
    mine.open("/terms")
    ana.ok("POST", f"/v1/tables/{table}/players/{bea.id}/remove")
    shared_server.drain()
    mine.page.route(re.compile("/v1/tables"), lambda route: held.append(route))
    mine.open(f"/#/table/{table}").page.locator(".hand .dare").first.click()
    expect(mine.dialog).to_be_visible()
    mine.page.unroute_all()  # which lets the waiting requests through
    expect(mine.page.get_by_role("link", name="Home")).to_be_visible()
    expect(mine.dialog).to_have_count(0)
    mine.was_refused(404)


def test_a_dead_link_says_so_and_leads_home(phone):
    lost = phone().open(f"/j/{'a' * 16}-{'0' * 32}")
    lost.sees("We can't find that")
    lost.was_refused(404)
    lost.inspect("not-found")
    lost.page.get_by_role("link", name="Home").click()
    lost.sees("Play a bot")
