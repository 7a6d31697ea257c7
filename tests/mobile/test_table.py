"""Dealt in the app, against a player in the web client."""

import re
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.scenes import cast, lobby, path_of, running_table, serve_over_http
from tests.support.app import SETTLE_MS
from tests.support.player import Player

IN_HAND = re.compile(r"^(Suave|Picante|Intenso|Infernal): ")


def starting(text):
    return re.compile(f"^{re.escape(text)}")


def serve(app, name):
    app.tap(IN_HAND)
    app.pick(starting(name))
    app.tap(f"Serve it to {name}")
    app.sees(f"Served to {name}")


def player_of(app, server):
    return Player(server, token=app.page.evaluate("localStorage.getItem('dealt.token')"))


def test_a_whole_table_from_sign_up_to_the_rematch(app, phone, shared_server):
    ana = app().open("/")
    ana.sees("A hand of secret dares")
    ana.inspect("welcome")
    ana.tap("Open a table")
    ana.type("Your name", "Ana")
    ana.sees("By playing you confirm that you are")
    ana.inspect("sign-up")
    ana.tap("Let's play")
    ana.pick(starting("Flatmates"))
    ana.type("The table's name", "Calle Luna 4")
    ana.pick("Intenso")
    ana.tap(starting("I am an adult"), role="checkbox")
    ana.inspect("new-table")
    ana.tap("Open the table")
    ana.sees("It takes at least one more")
    host = player_of(ana, shared_server)
    assert host.profile["terms_version"] == host.ok("GET", "/v1/config")["terms_version"]
    table = host.ok("GET", path_of(host.ok("GET", "/v1/tables")["items"][0]))
    ana.sees(table["invite"]["code"])

    bea = phone().open(table["invite"]["link"])
    bea.type("Your name", "Bea")
    bea.tap("Take a seat")
    ana.sees("At the table · 2/10")
    ana.inspect("lobby")
    ana.tap("Deal")
    ana.sees("Everyone gets their hand")
    ana.tap("Deal")
    ana.sees("Your hand · 8")
    bea.sees("Your hand · 8")
    guest = Player(shared_server, token=bea.page.evaluate("localStorage.getItem('dealt.token')"))

    mild = re.compile("^Suave: ")
    ana.tap(mild)
    ana.inspect("serve")
    ana.tap("Serve it to Bea")
    bea.tap("Accept")
    ana.tap("Nudge")
    ana.sees("You have nudged Bea")

    def answer(label):
        card = serve_over_http(table, guest, host)
        ana.sees("From Bea", card["text"])
        ana.tap(starting(label))
        if label != "Accept":
            expect(ana.sheet).to_be_visible()
            ana.tap(label)
        expect(ana.text("From Bea")).to_have_count(0)
        return card

    countered = answer("Counter")
    ana.sees("It goes back to Bea")
    bea.sees(countered["text"])
    bea.tap("Shield")
    answer("Shield")
    answer("Refuse")
    ana.sees("Bea steals")
    serve_over_http(table, guest, host)
    ana.sees("From Bea")
    expect(ana.control(starting("Counter"))).to_be_disabled()
    ana.inspect("served")
    ana.tap("Veto", "Veto the card")
    ana.sees("Card vetoed")
    done = answer("Accept")
    ana.sees("Yours to do")

    note = f"{path_of(table)}/cards/{done['id']}/notes"
    guest.ok("POST", note, {"text": "I want witnesses"})
    ana.show("Story: 1 new")
    ana.sees("I want witnesses", "Ana uses their shield", "Ana refuses")
    ana.inspect("story")
    ana.tap(done["text"])
    ana.tap("😂", role="checkbox")
    ana.type("Say something", "<b>After dinner</b>")
    ana.tap("Send")
    expect(ana.sheet).to_contain_text("<b>After dinner</b>")
    ana.inspect("card")
    ana.tap("Mark done")
    ana.sees("Dare done!")
    ana.tap("Not done after all")
    ana.sees("It is pending again")
    ana.tap("Mark done")
    ana.tap("Close")
    bea.tap("Story")
    bea.sees("<b>After dinner</b>", "Ana has done it!")
    ana.show("Players")
    ana.inspect("people")

    states = [card["state"] for card in host.ok("GET", path_of(table))["cards"]]
    assert states == ["pending", "shielded", "shielded", "refused", "vetoed", "done"]

    shared_server.advance(61 * 3600)
    ana.sees("Served the most", "6 cards played · 1 done")
    ana.inspect("summary")
    ana.tap("Rematch")
    ana.sees("Everyone gets a new hand")
    ana.tap("Rematch")
    ana.sees("Your hand · 8")
    bea.tap("Go to the rematch")
    bea.sees("Your hand · 8")
    ana.tap("Back")
    ana.sees("Hello, Ana", "Calle Luna 4")
    ana.inspect("home")
    ana.tap("My record")
    ana.sees("1 table played")
    ana.inspect("record")


def test_a_newcomer_knocks_with_a_code_and_comes_in_by_a_link(app, shared_server):
    host, guest = cast(shared_server, "Ana", "Bea")
    table = running_table(host, guest)
    ana = app(host).open(f"/table/{table['id']}")
    cris = app().open("/")
    cris.tap("I have a code")
    cris.type("Your name", "Cris")
    cris.tap("Let's play")
    cris.type("Code or link", table["invite"]["code"].lower())
    cris.tap("Continue", "Knock")
    cris.sees("You have knocked at")
    ana.sees("Cris is at the door")
    ana.inspect("knock")
    ana.tap("Let in")
    cris.sees("Your hand · 8")

    ana.show("Players")
    ana.tap(starting("Cris"), "Hand over the table")
    ana.sees("Cris will deal")
    ana.tap("Hand over the table")
    expect(ana.sheet).to_have_count(0)
    assert host.ok("GET", path_of(table))["host"] == player_of(cris, shared_server).id

    dani = app(locale="es-ES").open(urlsplit(table["invite"]["link"]).path)
    dani.type("Tu nombre", "Dani")
    dani.inspect("invite-es")
    dani.page.get_by_role("textbox").press("Enter")
    dani.sees("Tu mano · 8")
    serve_over_http(table, host, player_of(dani, shared_server))
    dani.sees("De Ana")
    dani.inspect("served-es")
    dani.tap("Volver")
    dani.sees("Hola, Dani")
    dani.inspect("home-es")


def test_a_lobby_takes_our_own_dares_and_finds_a_way_past_a_deck_for_adults(app, shared_server):
    host, guest = cast(shared_server, "Ana", "Bea")
    cards = [{"text": f"Sing song {n}", "intensity": "suave"} for n in range(30)]
    deck = host.ok("POST", "/v1/decks", {"name": "Ours", "cards": cards})
    host.ok("PATCH", f"/v1/decks/{deck['id']}", {"audience": "everyone"})
    table = lobby(host, guest, deck=deck["id"])
    host.ok("PATCH", f"/v1/decks/{deck['id']}", {"audience": "adults"})
    ana = app(host).open(f"/table/{table['id']}")
    ana.tap("Write a dare")
    ana.type("The dare", "Bow to the fridge")
    expect(ana.control(starting("Add it to the deal"))).to_be_disabled()
    ana.pick(starting("For everyone"))
    ana.inspect("own-dare")
    ana.tap("Add it to the deal")
    ana.sees("Our own dares · 1")
    ana.tap("Deal")
    ana.sees("Everyone gets their hand")
    ana.tap("Deal")
    ana.sees("This deck is for adults")
    assert ana.forgive("status of 409")
    ana.inspect("deck-for-adults")
    ana.tap(starting("My deck is for everyone"))
    ana.sees("Your hand · 8")
    hands = [card for one in (host, guest) for card in one.ok("GET", path_of(table))["hand"]]
    assert "Bow to the fridge" in [card["text"] for card in hands]


def test_a_lobby_whose_deck_has_left_with_its_owner_picks_another(app, shared_server):
    owner, *others = cast(shared_server, "Ana", "Bea", "Cris", adult=True)
    cards = [{"text": f"Sing song {n}", "intensity": "suave"} for n in range(30)]
    deck = owner.ok("POST", "/v1/decks", {"name": "Ours", "cards": cards})
    table = lobby(owner, *others, deck=deck["id"])
    owner.ok("POST", f"{path_of(table)}/leave")
    bea = app(others[0]).open(f"/table/{table['id']}")
    bea.tap("Deal")
    bea.sees("Everyone gets their hand")
    bea.tap("Deal", "Pick another deck")
    assert bea.forgive("status of 409")
    bea.pick(starting("Flatmates"))
    bea.tap("Save")
    expect(bea.sheet).to_have_count(0)
    assert others[0].ok("POST", f"{path_of(table)}/start")["deck"] == "piso"


def test_the_practice_table_says_what_the_bot_did_and_ends(app, shared_server):
    ana = app(*cast(shared_server, "Ana")).open("/")
    ana.tap("Try it alone")
    ana.sees("Your hand")
    ana.inspect("practice")
    ana.tap(IN_HAND, starting("Serve it to"))
    ana.sees("The bot accepted")
    ana.tap("End it and see the summary")
    ana.sees("The practice ends here")
    ana.tap("End it and see the summary")
    ana.sees("Served the most", "Open a table with friends")


def test_a_slip_of_the_thumb_answers_nothing_and_the_table_opens_with_no_network(
    app, shared_server
):
    host, guest, other = cast(shared_server, "Ana", "Bea", "Cris")
    table = running_table(host, guest, other)
    first, second = (serve_over_http(table, sender, host) for sender in (guest, other))
    ana = app(host).open(f"/table/{table['id']}/{first['id']}")
    accept = ana.control(starting("Accept")).first
    accept.scroll_into_view_if_needed()
    ana.page.wait_for_timeout(SETTLE_MS)
    # The second card's own Accept slides under the finger as soon as the first is answered.
    ana.page.evaluate(TAP_WHAT_COMES)
    accept.click()
    ana.page.wait_for_function("window.slipped")
    ana.page.wait_for_timeout(SETTLE_MS)
    assert [c["state"] for c in host.ok("GET", path_of(table))["cards"]] == ["pending", "waiting"]

    ana.context.route(f"{shared_server.url}/**", lambda route: route.abort())
    ana.page.reload()
    ana.sees("No connection to the server", second["text"], "Your hand · 8")
    ana.inspect("offline")
    ana.tap("Close", "Back")
    ana.sees("Hello, Ana", "1 to answer")
    ana.context.unroute_all()
    expect(ana.text("as last seen")).to_have_count(0)
    assert ana.forgive("net::ERR_FAILED")


def test_a_notice_opens_a_card_that_the_phone_knows_and_a_note_keeps_what_follows_it(
    app, shared_server
):
    host, guest = cast(shared_server, "Ana", "Bea")
    table = running_table(host, guest)
    card = serve_over_http(table, host, guest, "accept")
    ana = app(host).open(f"/table/{table['id']}")
    ana.sees("Owed to you · 1")
    ana.tap("Back", starting("Inbox"), re.compile("accept"))
    expect(ana.sheet).to_contain_text(card["text"])

    def slowly(route):
        if route.request.method == "POST":
            ana.type("Say something", "Soon? Tonight")
        route.continue_()

    ana.context.route("**/notes", slowly)
    ana.type("Say something", "Soon?")
    ana.tap("Send")
    expect(ana.page.get_by_role("textbox")).to_have_value("Tonight")


TAP_WHAT_COMES = """() => new MutationObserver((_, observer) => {
    const buttons = [...document.querySelectorAll("button")];
    const left = buttons.filter((b) => /^Accept/.test(b.textContent));
    if (left.length !== 1) return;
    observer.disconnect();
    for (const type of ["mousedown", "mouseup", "click"])
        left[0].dispatchEvent(new MouseEvent(type, {bubbles: true, buttons: 1}));
    window.slipped = true;
}).observe(document.body, {subtree: true, childList: true})"""


def test_a_table_is_muted_and_extended_and_its_sequel_invites_the_same_people(app, shared_server):
    host, guest, bold = cast(shared_server, "Ana", "Bea", "Cris", adult=True)
    table = lobby(host, guest, name="Calle Luna", limit="infernal")
    bold.ok("POST", "/v1/tables/join", {"link": table["invite"]["link"], "limit": "infernal"})
    ana = app(host).open(f"/table/{table['id']}")
    ana.tap("Deal")
    ana.sees("the lowest limit here")
    ana.inspect("mixed-limits")
    ana.tap("Deal anyway")
    ana.sees("Your hand · 8")
    ends = host.ok("GET", path_of(table))["ends_at"]
    ana.tap("Options", "Mute this table")
    ana.sees("You'll get no pushes from it")
    ana.tap("Mute this table")
    expect(ana.sheet).to_have_count(0)
    ana.tap("Options")
    ana.inspect("table-options")
    ana.tap("Unmute this table")
    ana.sees("This table will notify you again")
    with ana.page.expect_response("**/extend"):
        ana.tap("Options", "Extend the term", "A day")
    later = datetime.fromisoformat(host.ok("GET", path_of(table))["ends_at"])
    assert later - datetime.fromisoformat(ends) == timedelta(days=1)

    shared_server.advance(85 * 3600)
    ana.tap("Same people, new table")
    ana.inspect("sequel")
    ana.tap("Open and invite")
    ana.sees("At the table · 1/10")
    bea = app(guest).open("/")
    bea.sees("Ana invites you to")
    bea.inspect("invitation")
    bea.tap("Take a seat")
    expect(bea.sheet).to_contain_text("Flatmates")
    bea.tap("Take a seat")
    ana.sees("At the table · 2/10")
