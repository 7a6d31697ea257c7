"""Giving a deck to a friend by a link."""

import pytest

from dealt_core.games.decks import gifts, own, takedowns, withdrawn
from dealt_core.platform import store
from dealt_core.workflows import accounts
from dealt_infra.admin import lasting
from tests.support.faults import failing, just_before
from tests.support.player import Player

MILD = [{"text": f"Canta {n}", "intensity": "suave"} for n in range(6)]
BOLD = [{"text": "Cuenta un secreto", "intensity": "picante"}]
DRINKS = [{"text": f"Bebe {n} chupitos de tequila", "intensity": "suave"} for n in range(2, 5)]
PREVIEW, ACCEPT = "/v1/decks/gifts/preview", "/v1/decks/gifts/accept"


@pytest.fixture
def ana(stack):
    return Player(stack, adult=True)


@pytest.fixture
def bea(stack):
    return Player(stack, "Bea", locale="en", adult=True)


def given(player, cards=MILD + BOLD, **fields):
    deck = player.ok("POST", "/v1/decks", {"name": "Del pueblo", "cards": cards, **fields})["id"]
    return f"/v1/decks/{deck}", {"link": player.ok("POST", f"/v1/decks/{deck}/gift")["link"]}


def shelf(player):
    return [line["id"] for line in player.ok("GET", "/v1/decks")["items"] if line["own"]]


def refusals(player, link):
    replies = player.post(PREVIEW, link), player.post(ACCEPT, link)
    return {(reply.status, reply.json.get("code")) for reply in replies}


def test_a_friend_takes_a_copy_that_is_their_own_and_outlives_the_giver(stack, ana, bea):
    _, link = given(ana, audience="everyone")
    assert bea.ok("POST", PREVIEW, {"link": f"Mira: {link['link']}."}) == {
        "name": "Del pueblo",
        "size": 7,
        "left_out": 0,
        "giver": ana.id,
        "giver_name": "Ana",
        "my_deck": None,
    }
    assert shelf(bea) == []
    copy = bea.ok("POST", ACCEPT, link)
    assert (copy["own"], copy["audience"], shelf(bea)) == (True, None, [copy["id"]])
    ana.ok("DELETE", "/v1/me")
    own.edition.cache_clear()
    view = bea.ok("GET", f"/v1/decks/{copy['id']}")
    assert (view["cards"], view["gift"]) == (MILD + BOLD, None)


def test_taking_it_twice_makes_one_copy_until_the_giver_changes_the_deck(stack, ana, bea):
    path, link = given(ana)
    with just_before(stack, "TransactWriteItems", lambda: bea.ok("POST", ACCEPT, link)):
        copy = bea.ok("POST", ACCEPT, link)["id"]
    bea.ok("PUT", f"/v1/decks/{copy}", {"name": "Mine now", "cards": MILD})
    assert (bea.ok("POST", PREVIEW, link)["my_deck"], shelf(bea)) == (copy, [copy])
    assert [ana.ok("POST", ACCEPT, link)["id"]] == shelf(ana)

    ana.ok("PUT", path, {"name": "Del pueblo", "cards": MILD[1:]})
    with failing(stack, "TransactWriteItems", landed=True, function="DecksFunction"):
        newer = bea.ok("POST", ACCEPT, link)
    assert (newer["size"], len(shelf(bea))) == (5, 2)


def test_asking_again_keeps_the_link_and_gives_it_its_whole_time(stack, ana, bea):
    path, link = given(ana)
    stack.advance(gifts.LASTS.total_seconds() - 60)
    renewed = ana.ok("POST", f"{path}/gift")
    assert (renewed["link"], ana.ok("GET", path)["gift"]) == (link["link"], renewed)
    export = ana.get("/v1/me/export")
    assert export.json["decks"][0]["given_until"] == renewed["expires_at"]
    assert link["link"][-32:] not in export.text
    stack.advance(gifts.LASTS.total_seconds() - 60)
    assert bea.post(PREVIEW, link).status == 200
    stack.advance(120)
    assert ana.ok("GET", path)["gift"] is None
    assert ana.ok("POST", f"{path}/gift")["link"] != link["link"]
    assert refusals(bea, link) == {(404, "not_found")}


def as_operator(stack, act, *arguments):
    with stack.acting_as():
        act(*arguments)


ENDINGS = {
    "taken back": lambda stack, ana, bea, path: ana.ok("DELETE", f"{path}/gift"),
    "deck deleted": lambda stack, ana, bea, path: ana.ok("DELETE", path),
    "account deleted": lambda stack, ana, bea, path: ana.ok("DELETE", "/v1/me"),
    "giver blocks": lambda stack, ana, bea, path: ana.ok("PUT", f"/v1/me/blocks/{bea.id}"),
    "taker blocks": lambda stack, ana, bea, path: bea.ok("PUT", f"/v1/me/blocks/{ana.id}"),
    "withdrawn": lambda stack, ana, bea, path: as_operator(
        stack, takedowns.withdraw_deck, path.rpartition("/")[2]
    ),
    "giver banned": lambda stack, ana, bea, path: as_operator(stack, accounts.ban, ana.id),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_link_that_has_ended_fails_as_a_wrong_one_even_in_mid_request(stack, ana, bea, ending):
    path, link = given(ana)
    wrong = bea.post(PREVIEW, {"link": link["link"][:-32] + "0" * 32})
    with just_before(stack, "TransactWriteItems", lambda: ENDINGS[ending](stack, ana, bea, path)):
        late = bea.post(ACCEPT, link)
    assert wrong.status == 404
    assert late.json == wrong.json == bea.post(PREVIEW, link).json
    assert shelf(bea) == []


def test_a_save_does_not_bring_back_a_link_that_was_taken_back_meanwhile(stack, ana, bea):
    path, link = given(ana)
    with just_before(stack, "TransactWriteItems", lambda: ana.ok("DELETE", f"{path}/gift")):
        ana.ok("PUT", path, {"name": "Secret", "cards": MILD})
    assert refusals(bea, link) == {(404, "not_found")}
    assert ana.delete(f"{path}/gift").status == 204


def test_a_roll_back_brings_back_the_deck_but_not_its_link(stack, ana):
    _, link = given(ana)
    backup = [item for item in stack.items() if lasting.kind(item) == "owned_deck"]
    (restored,) = lasting.Present().amended(backup)
    assert link["link"][-32:] in str(backup)
    assert set(backup[0]) - set(restored) == {"gift", "gift_until"}


def test_only_its_owner_gives_a_deck_and_not_once_it_is_withdrawn(stack, ana, bea):
    path, _ = given(ana)
    replies = bea.post(f"{path}/gift"), bea.delete(f"{path}/gift"), ana.post("/v1/decks/piso/gift")
    assert {reply.status for reply in replies} == {404}
    as_operator(stack, takedowns.withdraw_deck, path.rpartition("/")[2])
    assert ana.post(f"{path}/gift").json["code"] == "deck_withdrawn"


def test_a_withdrawn_dare_is_not_copied(stack, ana, bea):
    path, link = given(ana)
    with stack.acting_as():
        store.write(*withdrawn.changing(path.rpartition("/")[2], 1, 1, withdrawn=True))
    copy = bea.ok("POST", ACCEPT, link)["id"]
    assert bea.ok("GET", f"/v1/decks/{copy}")["cards"] == MILD[1:] + BOLD


@pytest.mark.parametrize(
    ("cards", "audience"),
    [(MILD, None), (MILD, "adults"), (MILD + DRINKS, "everyone"), (MILD[2:] + BOLD, "everyone")],
    ids=["never said", "adults", "overruled", "too little left"],
)
def test_a_child_gets_nothing_of_a_deck_that_is_not_for_everyone(stack, ana, cards, audience):
    _, link = given(ana, cards, audience=audience)
    assert refusals(Player(stack, "Leo"), link) == {(409, "deck_for_adults")}


def test_a_childs_copy_holds_only_what_a_table_would_deal_them(stack, ana):
    _, link = given(ana, MILD + BOLD + DRINKS[:1], audience="everyone", name="Mazo de mierda")
    leo = Player(stack, "Leo")
    seen = leo.ok("POST", PREVIEW, link)
    view = leo.ok("GET", f"/v1/decks/{leo.ok('POST', ACCEPT, link)['id']}")
    assert (seen["size"], seen["left_out"], view["cards"]) == (6, 2, MILD)
    assert seen["name"] == view["name"] == "Mazo de •••"
    leo.ok("PATCH", "/v1/me", {"adult": True})
    assert leo.ok("POST", ACCEPT, link)["size"] == 8


def test_a_copy_needs_room_on_the_shelf(ana, bea, monkeypatch):
    monkeypatch.setattr(own, "MOST_DECKS", 1)
    given(bea)
    assert bea.post(ACCEPT, given(ana)[1]).json["code"] == "too_many"
