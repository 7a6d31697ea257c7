"""With every setting at its default, what is for adults does not reach a child."""

import pytest

from dealt_core.games.decks import own
from dealt_core.players import moderation
from dealt_core.workflows import accounts
from tests.support.player import Player
from tests.support.tables import DAY, Table, refusal

FOR_ADULTS = (409, "deck_for_adults")


def deck_of(size=20, *, drinks=0, word="Dare", **audience):
    texts = [f"{word} {n}{', with a tequila' * (n < drinks)}" for n in range(size)]
    return {"name": "Ours", "cards": [{"text": t, "intensity": "suave"} for t in texts], **audience}


def made(owner, **deck):
    return owner.ok("POST", "/v1/decks", deck_of(**deck))["id"]


def said(owner, deck):
    """Every route tells the same."""
    (line,) = (line for line in owner.ok("GET", "/v1/decks")["items"] if line["id"] == deck)
    view = owner.ok("GET", f"/v1/decks/{deck}")
    assert (line["audience"], line["overruled"]) == (view["audience"], view["overruled"])
    return view["audience"], view["overruled"]


@pytest.fixture
def ana(stack):
    return Player(stack, "Ana", adult=True)


@pytest.fixture
def bea(stack):
    return Player(stack, "Bea", adult=True)


@pytest.fixture
def kid(stack):
    return Player(stack, "Kid")


@pytest.mark.parametrize("audience", [{}, {"audience": "adults"}])
def test_a_start_waits_until_the_owner_says_that_the_deck_is_for_everyone(ana, kid, audience):
    deck = made(ana, **audience)
    table = Table(ana, kid, deck=deck, start=False)
    assert refusal(ana.post(f"{table.path}/start")) == FOR_ADULTS
    assert (table.view()["status"], table.view(kid)["hand"]) == ("lobby", [])
    assert refusal(kid.patch(f"/v1/decks/{deck}", {"audience": "everyone"})) == (404, "not_found")
    ana.ok("PATCH", f"/v1/decks/{deck}", {"audience": "everyone"})
    assert ana.ok("POST", f"{table.path}/start")["status"] == "running"


def test_its_owner_is_dealt_it_at_any_age_and_so_is_the_bot(ana, kid):
    deck = made(kid)
    assert Table(kid, ana, deck=deck).view()["hand"]
    assert kid.ok("POST", "/v1/tables/practice", {"deck": deck})["hand"]


def test_a_start_goes_by_the_account_and_not_by_the_seat(stack, ana, bea, monkeypatch):
    table = Table(ana, bea, deck=made(ana), start=False)
    monkeypatch.setattr(accounts, "_current_tables", lambda _: [])
    bea.ok("PATCH", "/v1/me", {"adult": False})
    assert refusal(ana.post(f"{table.path}/start")) == FOR_ADULTS


def test_a_save_or_an_import_can_say_it_and_a_later_save_keeps_it(ana):
    deck = made(ana)
    assert said(ana, deck) == (None, False)
    ana.ok("PUT", f"/v1/decks/{deck}", deck_of(audience="everyone"))
    assert ana.ok("PUT", f"/v1/decks/{deck}", deck_of(21))["audience"] == "everyone"
    assert said(ana, deck) == ("everyone", False)
    assert ana.ok("GET", "/v1/me/export")["decks"][0]["audience"] == "everyone"
    path = "/v1/decks/import?name=x&intensity=suave"
    for query, audience in (("", None), ("&audience=everyone", "everyone")):
        imported = ana.ok("POST", path + query, body=b"Sing\nHop\nDraw\nMime\nHum")
        assert said(ana, imported["id"]) == (imported["audience"], False) == (audience, False)


@pytest.mark.parametrize(
    ("size", "drinks", "overruled"), [(20, 2, False), (30, 3, True), (31, 3, False)]
)
def test_three_adult_dares_and_a_tenth_overrule_the_owner(ana, kid, size, drinks, overruled):
    saved = ana.ok("POST", "/v1/decks", deck_of(size, drinks=drinks, audience="everyone"))
    deck, told = saved["id"], ("adults" if overruled else "everyone", overruled)
    assert said(ana, deck) == (saved["audience"], saved["overruled"]) == told
    assert saved["adult_cards"] == list(range(drinks))
    start = f"{Table(ana, kid, deck=deck, start=False).path}/start"
    if overruled:
        assert refusal(ana.post(start)) == FOR_ADULTS
        ana.ok("PUT", f"/v1/decks/{deck}", deck_of(size))
    assert ana.ok("POST", start)["status"] == "running"


def test_a_latecomer_is_refused_by_link_or_by_knock_until_the_owner_says(ana, bea, kid):
    deck = made(ana)
    table = Table(ana, bea, deck=deck)
    assert refusal(kid.post("/v1/tables/join", {"link": table.link})) == FOR_ADULTS
    kid.ok("POST", "/v1/tables/join", {"code": table.code})
    admit = f"{table.path}/players/{kid.id}/admit"
    assert refusal(ana.post(admit)) == FOR_ADULTS
    ana.ok("PUT", f"/v1/decks/{deck}", deck_of(21, audience="everyone"))
    ana.ok("POST", admit)
    assert len(table.view(kid)["hand"]) == 8


def test_cleaning_a_deck_does_not_open_the_version_that_a_table_has(ana, bea, kid):
    deck = made(ana)
    table = Table(ana, bea, deck=deck)
    ana.ok("PUT", f"/v1/decks/{deck}", deck_of(19, audience="everyone"))
    assert refusal(kid.post("/v1/tables/join", {"link": table.link})) == FOR_ADULTS
    ana.ok("DELETE", f"/v1/decks/{deck}")
    assert refusal(kid.post("/v1/tables/join", {"link": table.link})) == FOR_ADULTS


def test_a_table_dealt_for_everyone_stays_so_unless_the_owner_takes_it_back(ana, bea, kid):
    deck = made(ana, audience="everyone")
    table = Table(ana, bea, deck=deck)
    later = Table(ana, bea, deck=deck)
    ana.ok("PUT", f"/v1/decks/{deck}", deck_of(word="Other", audience="everyone"))
    ana.ok("PATCH", f"/v1/decks/{deck}", {"audience": "everyone"})
    assert kid.ok("POST", "/v1/tables/join", {"link": table.link})["hand"]
    ana.ok("PATCH", f"/v1/decks/{deck}", {"audience": "adults"})
    assert refusal(kid.post("/v1/tables/join", {"link": later.link})) == FOR_ADULTS
    ana.ok("PUT", f"/v1/decks/{deck}", deck_of(word="Mended", audience="everyone"))
    assert refusal(kid.post("/v1/tables/join", {"link": later.link})) == FOR_ADULTS


@pytest.mark.parametrize("audience", ["adults", "everyone"])
def test_raising_a_dare_keeps_a_child_from_the_version_that_has_it_suave(ana, bea, kid, audience):
    deck = made(ana, audience=audience)
    table, mended = Table(ana, bea, deck=deck), deck_of(audience="everyone")
    mended["cards"][0]["intensity"] = "infernal"
    ana.ok("PUT", f"/v1/decks/{deck}", mended)
    assert refusal(kid.post("/v1/tables/join", {"link": table.link})) == FOR_ADULTS


@pytest.mark.parametrize("with_the_account", [False, True])
@pytest.mark.parametrize(("last_word", "status"), [("adults", 409), ("everyone", 200)])
def test_a_deleted_deck_stays_for_whom_it_was(
    stack, ana, bea, kid, with_the_account, last_word, status
):
    deck = made(ana, audience="everyone")
    table = Table(ana, bea, Player(stack, "Cai"), deck=deck)
    ana.ok("PATCH", f"/v1/decks/{deck}", {"audience": last_word})
    ana.ok("DELETE", "/v1/me" if with_the_account else f"/v1/decks/{deck}")
    stack.drain()
    assert kid.post("/v1/tables/join", {"link": table.link}).status == status


def test_a_rematch_deals_the_deck_as_it_is_saved_or_says_why_not(stack, ana, kid):
    deck = made(ana, audience="everyone")
    first, second = (Table(ana, kid, deck=deck, term="night") for _ in range(2))
    stack.advance(DAY)
    ana.ok("PUT", f"/v1/decks/{deck}", deck_of(word="New", audience="adults"))
    assert refusal(kid.post(f"{first.path}/rematch")) == FOR_ADULTS
    ana.ok("PATCH", f"/v1/decks/{deck}", {"audience": "everyone"})
    new = kid.ok("POST", f"{first.path}/rematch")
    ana.ok("DELETE", f"/v1/decks/{deck}")
    assert refusal(kid.post(f"{second.path}/rematch")) == (409, "deck_deleted")
    own.edition.cache_clear()
    hand = kid.ok("GET", f"/v1/tables/{new['id']}")["hand"]
    assert {card["text"].split()[0] for card in hand} == {"New"}


def test_cards_dealt_before_the_filter_knew_them_are_judged_when_shown(ana, kid, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(moderation, "is_adult", lambda _: False)
        deck = made(ana, size=8, drinks=8, audience="everyone")
        table = Table(ana, kid, deck=deck)
        table.serve(ana, kid)
    seen = table.view(kid)
    assert {card["text"] for card in seen["hand"] + seen["cards"]} == {None}
    assert "tequila" not in kid.get("/v1/me/export").text
    assert table.states() == ["vetoed"]
    card = table.view()["hand"][0]
    assert "tequila" in card["text"]
    served = ana.post(f"{table.path}/cards/{card['id']}/serve", {"to": kid.id})
    assert refusal(served) == (409, "above_their_limit")


def test_an_adult_keeps_such_cards_at_a_seat_that_does_not_say_their_age(stack, ana, monkeypatch):
    """As in format 1, where no seat does."""
    bea = Player(stack, "Bea")
    with monkeypatch.context() as earlier:
        earlier.setattr(moderation, "is_adult", lambda _: False)
        earlier.setattr(accounts, "_current_tables", lambda _: [])
        table = Table(ana, bea, deck=made(ana, size=8, drinks=8, audience="everyone"))
        card = table.serve(ana, bea)
        bea.ok("PATCH", "/v1/me", {"adult": True})
    assert table.states() == ["waiting"]
    seen = bea.ok("POST", f"{card}/accept")
    assert all("tequila" in card["text"] for card in seen["hand"] + seen["cards"])


def test_taking_back_an_age_hides_dares_at_a_table_that_never_hears_of_it(stack, monkeypatch):
    ana, bea = (Player(stack, name, adult=True, limit="infernal") for name in ("Ana", "Bea"))
    table = Table(ana, bea, term="month")
    card = table.serve(ana, bea, lambda card: card["intensity"] != "suave")
    ana.ok("POST", f"{card}/notes", {"text": "A hint of the dare"})
    dare = table.view()["cards"][0]["text"]
    monkeypatch.setattr(accounts, "_current_tables", lambda _: [])
    bea.ok("PATCH", "/v1/me", {"adult": False})
    seen = table.view(bea)
    assert {c["intensity"] for c in seen["hand"] + seen["cards"] if c["text"]} <= {"suave"}
    everything = str([bea.ok("GET", "/v1/me/export"), bea.ok("GET", f"{table.path}/timeline")])
    assert repr(dare) not in everything
    assert "A hint" not in everything
    assert bea.ok("GET", "/v1/tables")["items"][0]["limit"] == "suave"


def test_an_obscene_name_is_masked_wherever_it_reaches_a_child(stack, ana, kid):
    rude, knocker = Player(stack, "Bob gilipollas"), Player(stack, "Tim gilipollas")
    table = Table(kid, ana, start=False, term="night")
    rude.ok("POST", "/v1/tables/join", {"code": table.code})
    kid.ok("POST", f"{table.path}/start")
    table.serve(rude, kid)
    knocker.ok("POST", "/v1/tables/join", {"code": table.code})
    theirs = Table(rude, kid, name="Mesa de gilipollas", term="night")
    match = kid.ok("POST", "/v1/matches")
    rude.ok("POST", "/v1/matches/join", {"code": match["invite"]["code"]})
    assert table.view()["knocks"][0]["name"] == "Tim •••"
    assert table.view(ana)["players"][2]["name"] == "Bob gilipollas"
    paths = [table.path, theirs.path, f"/v1/matches/{match['id']}", "/v1/tables", "/v1/matches"]
    seen = [kid.ok("GET", path) for path in paths]
    stack.advance(DAY)
    rude.ok("POST", f"{theirs.path}/again")
    kid.ok("PUT", f"/v1/me/blocks/{knocker.id}")
    paths = ["/v1/tables", "/v1/me/record", "/v1/me/blocks", "/v1/me/notices", "/v1/me/export"]
    for answer in (*seen, *(kid.ok("GET", path) for path in paths)):
        assert "•••" in str(answer)
        assert "gilipollas" not in str(answer)
