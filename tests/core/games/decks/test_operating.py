"""Withdrawing whole decks, and publishing them."""

import pytest

from dealt_core.games.decks import builtin, bulletin, published, takedowns
from dealt_core.games.decks.publishing import publish
from tests.support.player import Player
from tests.support.tables import Table

CARDS = [{"text": f"Canta {n}", "intensity": "suave"} for n in range(10)]


def document(deck="oficina", texts=range(10), **more):
    dares = [{"intensity": "suave", "es": f"Reto {n}", "en": f"Dare {n}"} for n in texts]
    name = {"es": "Oficina", "en": "Office"}
    return {"id": deck, "name": name, "about": {"es": "Para el trabajo"}, "dares": dares, **more}


@pytest.fixture
def ana(stack):
    return Player(stack, locale="en")


@pytest.fixture
def operator(stack):
    def run(function, *arguments):
        with stack.acting_as():
            return function(*arguments)

    return run


def lobby(stack, host, deck):
    made = host.ok("POST", "/v1/tables", {"deck": deck, "term": "night"})
    Player(stack, "Bea").ok("POST", "/v1/tables/join", {"link": made["invite"]["link"]})
    return f"/v1/tables/{made['id']}"


def own_deck(player):
    return player.ok("POST", "/v1/decks", {"name": "Mío", "cards": CARDS, "audience": "everyone"})[
        "id"
    ]


def texts(view):
    return {card["text"] for card in view["hand"]} - {None}


def listed(player):
    return [line["id"] for line in player.ok("GET", "/v1/decks")["items"]]


def test_a_withdrawn_deck_is_not_shown_dealt_or_saved_until_it_is_restored(stack, ana, operator):
    deck = own_deck(ana)
    running, waiting = lobby(stack, ana, deck), lobby(stack, ana, deck)
    assert len(texts(ana.ok("POST", f"{running}/start"))) == 5
    assert operator(takedowns.withdraw_deck, deck)

    assert texts(ana.ok("GET", running)) == set()
    assert ana.ok("GET", f"/v1/decks/{deck}")["withdrawn"]
    replies = (
        ana.post(f"{waiting}/start"),
        ana.put(f"/v1/decks/{deck}", {"name": "Y", "cards": CARDS}),
    )
    assert [reply.json["code"] for reply in replies] == ["deck_withdrawn"] * 2
    stack.advance(13 * 3600)
    assert ana.post(f"{running}/rematch").json["code"] == "deck_withdrawn"

    assert operator(takedowns.restore_deck, deck)
    assert len(texts(ana.ok("POST", f"{running}/rematch"))) == 5
    assert not operator(takedowns.withdraw_deck, "0" * 16)


def test_a_ban_takes_its_authors_decks_and_lists_only_those_at_a_table(stack, ana, operator):
    played, unplayed, named = (own_deck(ana) for _ in range(3))
    ana.ok("POST", f"{lobby(stack, ana, played)}/start")
    operator(takedowns.withdraw_deck, named)
    assert set(operator(takedowns.withdraw_decks_of, ana.id)) == {played, unplayed, named}
    assert operator(bulletin.read).decks == {played}

    assert set(operator(takedowns.restore_decks_of, ana.id)) == {played, unplayed}
    assert not operator(bulletin.read).decks
    still = [ana.ok("GET", f"/v1/decks/{deck}")["withdrawn"] for deck in (played, unplayed, named)]
    assert still == [False, False, True]
    assert [line["id"] for line in ana.ok("GET", "/v1/decks")["items"] if line["withdrawn"]] == [
        named
    ]


def test_deleting_a_deck_does_not_save_it_from_its_authors_ban(stack, ana, operator):
    played, named, unplayed = (own_deck(ana) for _ in range(3))
    tables = [lobby(stack, ana, deck) for deck in (played, named)]
    for table in tables:
        ana.ok("POST", f"{table}/start")
    for deck in (played, named, unplayed):
        ana.ok("DELETE", f"/v1/decks/{deck}")
    operator(takedowns.withdraw_deck, named)
    assert len(texts(ana.ok("GET", tables[0]))) == 5

    for _ in range(2):  # the request and the outbox both do it
        assert set(operator(takedowns.withdraw_decks_of, ana.id)) == {played, named}
    assert texts(ana.ok("GET", tables[0])) == set()

    assert operator(takedowns.restore_decks_of, ana.id) == [played]
    assert operator(bulletin.read).decks == {named}


def test_a_withdrawn_built_in_deck_is_no_longer_offered(stack, ana, operator):
    waiting = lobby(stack, ana, "fiesta")
    operator(takedowns.withdraw_deck, "fiesta")
    assert "fiesta" not in listed(ana)
    assert ana.get("/v1/decks/fiesta").status == 404
    assert ana.post(f"{waiting}/start").json["code"] == "deck_withdrawn"


def test_a_published_deck_is_everyones_and_its_dares_keep_their_ids(ana, operator):
    first = operator(publish, document())
    assert listed(ana) == [*builtin.CURRENT, "oficina"]
    view = ana.ok("GET", "/v1/decks/oficina")
    assert (view["name"], view["about"], view["own"]) == ("Office", "Para el trabajo", False)
    assert [card["text"] for card in view["cards"]] == [f"Dare {n}" for n in range(10)]

    assert operator(publish, document()).version == first.version
    operator(publish, document(texts=range(2, 8)))
    third = operator(publish, document(texts=[3, 4, 5, 6, 99]))
    assert list(third.texts) == [*list(first.texts)[3:7], max(first.texts) + 1]
    assert ana.ok("GET", "/v1/decks/oficina")["size"] == 5


def test_a_published_deck_is_played_with_no_more_calls_than_a_built_in_one(stack, ana, operator):
    operator(publish, document())
    calls = {}
    for deck in ("piso", "oficina"):
        bea = Player(stack, "Bea")
        table = Table(ana, bea, deck=deck, term="night")
        before = len(stack.calls)
        bea.ok("POST", f"{table.serve(ana, bea)}/accept")
        calls[deck] = [c.operation for c in stack.calls[before:] if c.function == "CardsFunction"]
    assert calls["oficina"] == calls["piso"] != []
    assert table.view()["cards"][0]["text"].startswith("Dare ")


def test_a_new_version_of_a_built_in_deck_stands_until_a_release_brings_one(
    stack, ana, operator, monkeypatch
):
    monkeypatch.setitem(builtin.CURRENT, "piso", 1)
    operator(publish, document("piso"))
    table = lobby(stack, ana, "piso")
    dealt = texts(ana.ok("POST", f"{table}/start"))
    assert {text.split()[0] for text in dealt} == {"Dare"}

    monkeypatch.setitem(builtin.CURRENT, "piso", 2)
    published.edition.cache_clear()
    assert ana.ok("GET", "/v1/decks/piso")["name"] == "Flatmates"
    assert texts(ana.ok("GET", table)) == dealt


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (document("Not a slug"), "^id: "),
        (document(texts=range(4)), "^dares: "),
        (document(texts=[1, 2, 3, 4, 2]), "dares.1: .*same text"),
        (document(name={"fr": "Bureau"}), "dares.0: it needs `fr`"),
        (document(texts=[1, 2, 3, 4, "x" * 300]), "^dares.4.es: "),
    ],
)
def test_a_bad_file_publishes_nothing(ana, operator, data, says):
    with pytest.raises(ValueError, match=says):
        operator(publish, data)
    assert listed(ana) == list(builtin.CURRENT)
