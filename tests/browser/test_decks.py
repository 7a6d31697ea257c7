"""Importing a deck, editing it dare by dare, and getting it back unchanged."""

import csv
import io
import random
import re
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from dealt_core.players import user_text
from dealt_rules.dealt.cards import Intensity
from tests.browser.thumb import SETTLED_MS, SIZES, Thumb
from tests.support.player import Player

FIVE = [{"text": f"Canción {n}", "intensity": "suave"} for n in range(5)]


@pytest.fixture
def ana(shared_server):
    return Player(shared_server, "Ana", locale="en")


def made(player, cards=FIVE, audience="everyone"):
    deck = {"name": "Fiesta", "cards": cards, "audience": audience}
    return player.ok("POST", "/v1/decks", deck)["id"]


def cards_of(player, deck):
    return player.ok("GET", f"/v1/decks/{deck}")["cards"]


def mine(player):
    return [line["id"] for line in player.ok("GET", "/v1/decks")["items"] if line["own"]]


def choose(phone, content):
    file = {"name": "Fiesta.csv", "mimeType": "text/csv", "buffer": content}
    phone.page.get_by_label("Choose a file").set_input_files(file)


def downloaded(phone):
    with phone.page.expect_download() as download:
        phone.tap("Deck options", "Download as CSV")
    return download.value.path().read_bytes()


def add(phone, text, level="Suave"):
    phone.tap("Add a dare")
    phone.type("The dare", text)
    phone.pick(level)
    phone.tap("Add")


def say_it_is_for(phone, audience):
    expect(phone.dialog).to_contain_text("Who is this deck for?")
    expect(phone.dialog.get_by_role("radio", checked=True)).to_have_count(0)
    phone.pick(re.compile(f"^{audience}"))
    phone.tap("Done")


def save(phone, audience=None):
    phone.tap("Save")
    if audience:
        say_it_is_for(phone, audience)
    expect(phone.button("Undo")).to_have_count(0)


def test_a_deck_is_imported_edited_exported_and_deleted(phone, ana):
    it = phone(ana).open("/#/decks")
    it.sees("The best dares")
    it.inspect("decks-empty")
    it.page.get_by_role("link", name="Import").click()
    choose(it, b"%PDF-1.7")
    it.sees("The file (application/pdf) is not")
    it.was_refused(422)
    it.page.get_by_role("link", name="Choose again").click()
    it.inspect("import")

    rows = "reto;intensidad\n" + "".join(f"Canción {n};suave\n" for n in range(5))
    choose(it, f"{rows}Baila;tremendo\n{'x' * 281};suave\n".encode("cp1252"))
    it.sees("Line 8: the dare has more than 280 characters")
    it.inspect("import-preview")
    assert mine(ana) == []
    it.page.get_by_label(re.compile("Which intensity is.*tremendo")).select_option("Leave them out")
    it.tap("Save 5 dares")
    it.inspect("audience")
    say_it_is_for(it, "Everyone")

    it.sees("For everyone")
    it.sees("Serves 1 of the 4 terms")
    it.page.get_by_text("Serves 1 of the 4 terms").click()
    it.sees("Needs 3 more dares")
    add(it, "¡cancion 3!")
    expect(it.dialog).to_contain_text("already in the deck")
    it.inspect("edit-dare")
    it.type("The dare", 'Say "olé", twice')
    it.pick("Infernal")
    it.tap("Add")
    it.inspect("edit-deck")
    save(it)
    again = ana.ok("POST", "/v1/decks/import?name=Again", body=downloaded(it))["id"]
    assert cards_of(ana, again) == [*FIVE, {"text": 'Say "olé", twice', "intensity": "infernal"}]

    it.tap("Deck options", "Delete the deck", "Delete the deck")
    expect(it.page.locator(".item")).to_have_text(["Again6 dares"])
    it.inspect("decks")


def test_pasted_text_survives_going_back_and_its_columns_are_asked(phone, ana):
    it = phone(ana).open("/#/decks/import")
    pasted = "".join(f"Canta la nana {n}\tSing lullaby {n}\tsuave\n" for n in range(5))
    it.type("Or paste", pasted)
    it.tap("Preview")
    it.sees("It is not clear which column")
    it.page.reload()
    expect(it.page.get_by_label("Or paste")).to_have_value(pasted)
    it.tap("Preview")
    it.page.get_by_label("The dares' column").select_option("2")
    it.type("The deck's name", "Lullabies")
    it.sees("This column was not read: Canta la nana 0")
    it.tap("Save 5 dares")
    say_it_is_for(it, "Adults")
    it.sees("Deck saved")
    assert cards_of(ana, *mine(ana))[4]["text"] == "Sing lullaby 4"


def test_a_previews_encoding_can_be_changed_and_any_line_edited_dropped_or_taken_back(phone, ana):
    it = phone(ana).open("/#/decks/import")
    lines = ["Picante", "Bir şiir oku", "Stray", "Uno", "Dos", "Tres", "x" * 281, "1ª vez"]
    choose(it, "\n".join(lines).encode("cp1254"))
    encoding = it.page.get_by_label("The encoding")
    expect(encoding).to_have_value(re.compile("windows-1252|macintosh"))
    it.tap("Stray", "Leave this line out", "Dos", "Leave this line out", "Uno")
    it.type("The dare", "One")
    it.pick("Suave")
    it.tap("Done")
    encoding.select_option("windows-1253")  # which has no letter for one of the bytes
    it.sees("The file cannot be read that way")
    it.was_refused(422)
    expect(encoding).to_have_value(re.compile("windows-1252|macintosh"))
    encoding.select_option("windows-1254")
    it.sees("Bir şiir oku")
    it.tap("xxxx", "Add")
    expect(it.dialog).to_contain_text("1 character too long")
    it.type("The dare", "Short")
    it.tap("Add")
    it.page.get_by_text("3 lines are not dares").click()
    it.tap("Dos", "Add")
    it.inspect("import-amended")
    it.page.get_by_label("the dare that has none").select_option("Intenso")
    it.tap("Save 6 dares")
    say_it_is_for(it, "Adults")
    it.sees("Deck saved")
    assert [(card["text"], card["intensity"]) for card in cards_of(ana, *mine(ana))] == [
        ("Bir şiir oku", "picante"),
        ("One", "suave"),
        ("Dos", "picante"),
        ("Tres", "picante"),
        ("Short", "intenso"),
        ("1ª vez", "picante"),
    ]


def test_a_save_whose_answer_is_lost_or_late_stores_each_change_once(phone, ana):
    it = phone(ana).open("/#/decks/new")
    writes = re.compile(r"/v1/decks(/\w+)?$")

    def lose_the_answer(route):
        if route.request.method == "GET":
            return route.continue_()
        route.fetch()
        # The client does not try again by itself when it is told to wait so long.
        busy = {"code": "busy", "detail": "No answer came."}
        return route.fulfill(status=503, headers={"Retry-After": "60"}, json=busy)

    def rename(was, now):
        it.tap(was)
        it.type("The dare", now)
        it.tap("Done")

    def texts():
        (deck,) = mine(ana)
        return sorted(card["text"] for card in cards_of(ana, deck))

    it.type("The deck's name", "Ours")
    for text in ("One", "Two", "Three", "Four", "Five", "Six"):
        add(it, text)
    rename("Six", "Seven")
    it.page.route(writes, lose_the_answer)
    it.tap("Save")
    say_it_is_for(it, "Everyone")
    it.sees("No answer came")
    it.page.unroute(writes)
    rename("Seven", "Eight")
    save(it, "Everyone")
    it.sees("Edit the deck")
    assert texts() == ["Eight", "Five", "Four", "One", "Three", "Two"]

    rename("Eight", "Nine")
    rename("Nine", "Ten")
    it.page.route(writes, lose_the_answer)
    it.tap("Save")
    it.sees("No answer came")
    it.page.unroute(writes)
    it.was_refused(503)
    save(it)
    assert texts() == ["Five", "Four", "One", "Ten", "Three", "Two"]

    held = []
    it.page.route(writes, lambda r: held.append(r) if r.request.method == "PUT" else r.continue_())
    with it.page.expect_request(lambda request: request.method == "PUT"):
        it.tap("Two", "Delete the dare", "Save")
    it.tap("Undo")
    with it.page.expect_response(lambda response: response.request.method == "GET"):
        held.pop().continue_()
    it.page.unroute(writes)
    it.sees("Two")
    save(it)
    assert texts() == ["Five", "Four", "One", "Ten", "Three", "Two"]


def test_a_deck_is_mended_for_everyone_and_given_to_a_newcomer_until_taken_back(phone, ana):
    drinks = [{"text": f"Bebe {n} chupitos", "intensity": "suave"} for n in (2, 3, 4)]
    deck = made(ana, FIVE + drinks, audience=None)
    it = phone(ana).open(f"/#/decks/{deck}")
    it.sees("only for adults, because 3 dares")
    it.tap("Show those dares")
    expect(it.page.locator(".dares .item")).to_have_count(3)
    it.inspect("overruled")
    it.tap("Bebe 2", "Delete the dare")
    save(it)
    it.sees("Not said yet")
    it.tap("Deck options", "Give a copy")
    say_it_is_for(it, "Everyone")
    link = it.page.get_by_role("textbox", name="Link").input_value()
    it.inspect("give-deck")
    it.page.keyboard.press("Escape")

    friend = phone().open(link)
    friend.type("Your name", "Leo")
    friend.inspect("gift-newcomer")
    friend.tap("See the deck")
    friend.sees("gives you a copy, with 5 dares", "2 more are left out")
    friend.inspect("gift")
    friend.tap("Add to my decks")
    friend.sees("Not said yet", "Canción 4")
    friend.open("/#/new").pick("Fiesta")
    friend.page.locator("main form > button").click()
    say_it_is_for(friend, "Everyone")
    friend.page.wait_for_url(re.compile("#/table/"))

    it.sees("A link gives copies")
    it.tap("Take the link back")
    it.sees("The link no longer works")
    friend.open(link).sees("This link gives no deck")
    friend.was_refused(404)


def test_a_deck_that_left_with_its_owner_leads_to_picking_another(phone, shared_server, ana):
    bea, cai = (Player(shared_server, name, locale="en") for name in ("Bea", "Cai"))
    table = ana.ok("POST", "/v1/tables", {"deck": made(ana), "term": "night"})
    for guest in (bea, cai):
        guest.ok("POST", "/v1/tables/join", {"link": table["invite"]["link"]})
    ana.ok("POST", f"/v1/tables/{table['id']}/leave")
    host = phone(bea).open(f"/#/table/{table['id']}")
    host.tap(re.compile("^Deal$"))
    expect(host.dialog).to_contain_text("no longer at the table")
    host.was_refused(409)
    host.tap("Pick another deck")
    host.pick("Family")
    host.tap("Save", re.compile("^Deal$"))
    host.sees("Your hand · 5")


def test_changes_to_a_full_deck_outlive_a_reload_and_join_those_of_another_phone(phone, ana):
    cards = [{"text": f"Canción {n}", "intensity": "suave"} for n in range(2000)]
    deck = made(ana, cards)
    it = phone(ana).open(f"/#/decks/{deck}")
    it.sees("Show more (1,960 left)")
    search = it.page.get_by_role("searchbox")
    search.fill("CANCION 1999")
    expect(it.page.locator(".dares .item")).to_have_count(1)
    it.tap("Canción 1999")
    it.pick("Intenso")
    it.tap("Done")
    search.fill("")
    it.tap("Canción 0", "Delete the dare", "Undo", "Canción 39", "Delete the dare", "Add a dare")
    it.type("The dare", "Bebe un chupito")
    it.page.reload()
    it.tap("Add a dare", "Add")

    cards[5]["text"] = "Changed elsewhere"
    ana.ok("PUT", f"/v1/decks/{deck}", {"name": "Fiesta", "cards": cards})
    save(it)
    it.sees("1 dare seems to be about sex, drink or drugs")
    cards[1999]["intensity"] = "intenso"
    shot = {"text": "Bebe un chupito", "intensity": "suave"}
    assert cards_of(ana, deck) == [*cards[:39], *cards[40:], shot]


def test_a_new_deck_says_what_it_lacks_and_which_dare_is_refused(phone, ana):
    it = phone(ana).open("/#/decks/new")
    it.type("The deck's name", "Ours")
    for text in ("One", "\u2800", "Three", "Four"):
        add(it, text)
    it.tap("Save")
    it.sees("needs at least 5 dares, and this has 4")
    add(it, "Five")
    it.tap("Save")
    say_it_is_for(it, "Everyone")
    expect(it.page.locator(".item + .alert")).to_have_text("This needs a visible character.")
    it.was_refused(422)
    it.page.locator(".item").first.click()
    it.type("The dare", "Two")
    it.tap("Done")
    save(it, "Everyone")
    assert [card["text"] for card in cards_of(ana, *mine(ana))][:3] == ["One", "Two", "Three"]


PIECES = [
    *"=+-@＝'\",;|\n #*\\\xa0\u0301\u200b\ufffd\ufeffñש",
    *("suave", "text", "intensity", "1. ", "```", "\n\n", "👩‍👩‍👧", "<b>", '",suave\n"', "sep=;"),
]


def any_deck(rng):
    cards = []
    while len(cards) < 400:
        with suppress(user_text.BadText):
            text = user_text.DARE.clean("".join(rng.choices(PIECES, k=rng.randint(1, 7))))
            cards.append({"text": text, "intensity": rng.choice(list(Intensity)).value})
    return cards


def test_any_deck_is_the_same_once_renamed_or_downloaded_and_imported(phone, ana):
    it = phone(ana)
    for seed in range(3):
        cards = any_deck(random.Random(seed))
        deck = made(ana, cards)
        it.open(f"/#/decks/{deck}")
        expect(it.page.get_by_label("The deck's name")).to_have_value("Fiesta")
        it.type("The deck's name", f"Seed {seed}")
        save(it)
        saved = ana.ok("GET", f"/v1/decks/{deck}")
        assert (saved["name"], saved["cards"]) == (f"Seed {seed}", cards)

        file = downloaded(it)
        assert cards_of(ana, ana.ok("POST", "/v1/decks/import?name=x", body=file)["id"]) == cards
        cells = [row[0] for row in csv.reader(io.StringIO(file.decode("utf-8-sig")))]
        assert len(cells) == len(cards) + 1
        assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_double_tap_neither_deletes_nor_saves_what_was_not_read(phone, ana, size):
    deck = made(ana, [*FIVE, {"text": "Silba", "intensity": "suave"}])
    it = phone(ana, guarded=True)
    thumb = Thumb(it, size)
    it.open(f"/#/decks/{deck}")
    thumb.reach("Canción 0")
    assert thumb.double_tap("Delete the dare", then="Save") == []
    for name in ("Discard the changes", "Delete the deck"):
        thumb.reach("Deck options")
        thumb.stays_to_be_read(name)
    expect(it.page.locator(".dares .item")).to_have_count(5)

    it.open("/#/decks/import")
    it.type("Or paste", "".join(f"Canta {n},suave\n" for n in range(5)))
    assert thumb.double_tap("Preview", then="Save 5 dares") == ["import?preview=true"]
    it.type("The deck's name", "Pasted")
    thumb.reach("Save 5 dares")
    it.page.wait_for_timeout(SETTLED_MS)
    it.pick("Everyone")
    assert thumb.double_tap("Done", then="Add a dare") == ["decks"]
    assert (len(mine(ana)), len(cards_of(ana, deck)), it.dialog.count()) == (2, 6, 0)
