"""What a version of a deck tells the rules."""

from pathlib import Path

import pytest

from dealt_core.games.decks import builtin, catalogue, own
from dealt_core.games.decks.edition import SharedEdition
from dealt_core.platform.problems import Problem
from dealt_core.texts import Locale
from tests.support.player import Player


def test_every_built_in_deck_is_offered_in_its_newest_version_with_friends_first():
    assert list(builtin.CURRENT) == ["amigos", "pareja", "piso", "familia", "viaje", "fiesta"]
    files = (path.stem.split(".") for path in Path(builtin.__file__).parent.glob("data/*.json"))
    assert dict(sorted((deck, int(version)) for deck, version in files)) == builtin.CURRENT


def test_a_built_in_deck_gives_its_tags_and_its_first_version_has_none():
    new, old = builtin.current("amigos").dares, builtin.edition("amigos", 1).dares
    assert {(dare.remote, dare.long) for dare in new} >= {(True, True), (False, False)}
    assert {(dare.remote, dare.long) for dare in old} == {(False, False)}


@pytest.mark.parametrize(("deck", "version"), [("piso", 99), ("oficina", 1)])
def test_a_version_from_a_later_release_is_newer_format(deck, version):
    with pytest.raises(Problem, match="newer_format"):
        catalogue.edition(deck, version)


def test_only_the_table_dealt_from_a_version_that_this_release_lacks_is_refused(stack, monkeypatch):
    ana, bea = Player(stack), Player(stack, "Bea")
    tables = {}
    for deck in ("piso", "amigos"):
        lobby = ana.ok("POST", "/v1/tables", {"deck": deck, "term": "night"})
        bea.ok("POST", "/v1/tables/join", {"link": lobby["invite"]["link"]})
        tables[deck] = f"/v1/tables/{lobby['id']}"
        ana.ok("POST", f"{tables[deck]}/start")
    monkeypatch.setitem(builtin.CURRENT, "piso", 1)
    builtin.edition.cache_clear()
    refused = ana.get(tables["piso"])
    assert (refused.status, refused.json["code"]) == (503, "newer_format")
    assert {ana.get(path).status for path in (tables["amigos"], "/v1/tables")} == {200}
    assert ana.get("/v1/me/export").status == 200
    assert stack.troubles == ["GET /v1/tables/{table} was answered with 503"]
    stack.troubles.clear()


def test_a_dare_falls_back_to_its_decks_own_language():
    dares = [{"id": 1, "intensity": "suave", "es": "Canta", "ca": "Xiula"}]
    edition = SharedEdition.of(
        "x", 1, {"name": {"ca": "X", "es": "X"}, "about": {}, "dares": dares}
    )
    assert [locale.choose(edition.texts[1]) for locale in (Locale.ES, Locale.EN)] == [
        "Canta",
        "Xiula",
    ]


def test_equal_texts_share_a_key_in_every_version_of_an_own_deck(stack):
    ana = Player(stack)

    def saved(method, path, texts, version):
        cards = [{"text": text, "intensity": "suave"} for text in texts]
        deck = ana.ok(method, path, {"name": "Mío", "cards": cards})["id"]
        with stack.acting_as():
            return deck, [dare.identity for dare in own.edition(deck, version).dares]

    deck, first = saved("POST", "/v1/decks", ["Imita un año", "¡IMÍTA  un año!", "🎉", "?", "!"], 1)
    _, second = saved(
        "PUT", f"/v1/decks/{deck}", ["!", "Imita un ano", "🎈", "🎉", "imita un año"], 2
    )
    assert first[0] == first[1] == second[4]
    assert (second[0], second[3]) == (first[4], first[2])
    assert len({*first, *second}) == 6
