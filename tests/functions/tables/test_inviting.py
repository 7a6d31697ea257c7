import re

import pytest

from dealt_core.games import invites
from dealt_core.platform import store
from dealt_rules import codes
from tests.support.faults import just_before
from tests.support.player import Player
from tests.support.tables import DAY, HOUR, Table, kinds, notices, refusal, sign_up

JOIN = "/v1/tables/join"


def test_a_new_table_is_a_lobby_named_after_its_deck_with_a_code_and_a_link(stack):
    reply = Player(stack, locale="en").post("/v1/tables", {"deck": "piso", "term": "night"})
    view = reply.json
    assert (reply.status, view["status"], view["name"]) == (201, "lobby", "Flatmates")
    assert (view["ends_at"], view["hand"], view["host"]) == (None, [], view["me"])
    assert re.fullmatch(r"DLT·[0-9A-HJKMNP-TV-Z]{4}", view["invite"]["code"])
    assert re.fullmatch(rf"{stack.url}/j/\w+-[0-9a-f]{{32}}", view["invite"]["link"])


def test_a_link_is_previewed_with_no_token_and_seats_nobody(stack):
    table = Table(Player(stack, "Íñigo"), start=False, name="El piso")
    seen = stack.request("POST", "/v1/invites/preview", json={"invite": table.link}).json["table"]
    assert [seen[k] for k in ("name", "deck", "term", "host")] == [
        "El piso",
        "piso",
        "weekend",
        "Íñigo",
    ]
    assert table.view()["version"] == 1


@pytest.mark.parametrize("ending", ["/", "?utm_source=chat", ".", "#x"])
def test_a_link_works_as_chat_apps_pass_it_on(stack, ending):
    ana, bea = sign_up(stack, 2)
    assert bea.post(JOIN, {"link": Table(ana, start=False).link + ending}).status == 200


def test_a_link_with_another_secret_opens_nothing(stack):
    ana, bea = sign_up(stack, 2)
    wrong = Table(ana, start=False).link[:-32] + "0" * 32
    assert refusal(bea.post(JOIN, {"link": wrong})) == (404, "not_found")
    assert refusal(bea.post("/v1/invites/preview", {"invite": wrong})) == (404, "not_found")


def test_a_code_leads_to_the_same_table_however_it_is_typed(stack):
    ana, *guests = sign_up(stack, 5)
    table = Table(ana, start=False)
    short = table.code[4:]
    spellings = [f"dlt-{short.lower()}", f"DLT.{short}", short.lower(), short.replace("0", "O")]
    for guest, typed in zip(guests, spellings, strict=True):
        assert guest.ok("POST", JOIN, {"code": typed})["id"] == table.id


def test_a_typed_code_knocks_at_a_running_table_until_the_host_answers(stack):
    ana, bea, cai, dan = sign_up(stack, 4)
    table = Table(ana, bea)
    for knocker in (cai, dan):
        reply = knocker.post(JOIN, {"code": table.code})
        assert (reply.status, reply.json) == (202, {"status": "knocked"})
    assert refusal(cai.get(table.path)) == (404, "not_found")
    assert cai.ok("GET", "/v1/tables")["items"] == []
    assert refusal(bea.post(f"{table.path}/players/{cai.id}/admit")) == (403, "not_host")

    ana.ok("POST", f"{table.path}/players/{cai.id}/admit")
    ana.ok("POST", f"{table.path}/players/{dan.id}/decline")
    assert (kinds(cai), len(table.view(cai)["hand"])) == (["admitted"], 8)
    assert [(n["kind"], n["actor"]) for n in notices(dan)] == [("declined", None)]
    assert refusal(dan.get(table.path)) == (404, "not_found")


def test_ten_wrong_codes_use_up_ten_minutes_even_for_the_right_one(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, start=False)
    for _ in range(10):
        assert refusal(bea.post(JOIN, {"code": "ZZZZZ"})) == (404, "not_found")
    reply = bea.post(JOIN, {"code": table.code})
    assert (refusal(reply), reply.headers["Retry-After"]) == ((429, "rate_limited"), "600")
    stack.advance(600)
    assert bea.post(JOIN, {"code": table.code}).status == 200


def test_an_address_has_room_for_ten_friends_wrong_codes_but_not_for_endless_accounts(stack):
    statuses = [
        player.post(JOIN, {"code": "nope?!?"}, ip="192.0.2.7").status
        for player in (Player(stack) for _ in range(16))
        for _ in range(10)
    ]
    assert statuses == [404] * 150 + [429] * 10


def test_crowded_codes_get_a_fifth_character_and_none_is_shared(stack, monkeypatch):
    monkeypatch.setattr(codes, "new_code", lambda rng, length: "7K2M9"[:length])
    ana, bea = sign_up(stack, 2)
    first, second = Table(ana, start=False), Table(ana, start=False)
    assert (first.code, second.code) == ("DLT·7K2M", "DLT·7K2M9")
    assert bea.ok("POST", JOIN, {"code": "7k2m9"})["id"] == second.id


def test_two_tables_that_draw_one_code_at_once_do_not_share_it(stack, monkeypatch):
    monkeypatch.setattr(codes, "new_code", lambda rng, length: "7K2M9"[:length])
    ana, bea = sign_up(stack, 2)
    with just_before(stack, "TransactWriteItems", lambda: Table(bea, start=False)):
        assert Table(ana, start=False).code == "DLT·7K2M9"


@pytest.mark.parametrize("how", ["invite", "remove"])
def test_a_new_invite_ends_the_old_link_and_code(stack, how):
    ana, bea, cai = sign_up(stack, 3)
    table = Table(ana, bea, start=False)
    path = f"{table.path}/invite" if how == "invite" else f"{table.path}/players/{bea.id}/remove"
    fresh = ana.ok("POST", path)["invite"]
    for old in ({"link": table.link}, {"code": table.code}):
        assert refusal(cai.post(JOIN, old)) == (404, "not_found")
    assert cai.post(JOIN, {"code": fresh["code"]}).status == 200
    assert bea.post(JOIN, {"link": fresh["link"]}).status == (200 if how == "invite" else 403)


def test_a_code_is_freed_when_its_table_can_no_longer_reopen(stack):
    ana, bea, cai = sign_up(stack, 3)
    table = Table(ana, bea)
    stack.removes_expired = False
    stack.advance(60 * HOUR + 7 * DAY)
    assert refusal(cai.post(JOIN, {"code": table.code})) == (409, "table_ended")
    stack.advance(1)
    assert refusal(cai.post(JOIN, {"code": table.code})) == (404, "not_found")
    with stack.acting_as():
        assert store.try_write(invites.claim(table.code[4:], invites.Game.TABLE, "next", ttl=2**33))


def test_a_table_and_a_match_do_not_answer_to_each_others_invites(stack):
    ana, bea = sign_up(stack, 2)
    for kind, value in ana.ok("POST", "/v1/matches")["invite"].items():
        assert refusal(bea.post(JOIN, {kind: value})) == (404, "not_found")


def test_a_seats_limit_is_the_one_asked_for_or_else_the_players_own(stack):
    ana, minor = Player(stack, limit="intenso", adult=True), Player(stack)
    table = Table(ana, start=False)
    asked = {"link": table.link, "limit": "picante"}
    assert refusal(minor.post(JOIN, asked)) == (403, "adults_only")
    view = Player(stack, adult=True).ok("POST", JOIN, asked)
    assert [line["limit"] for line in view["players"]] == ["intenso", "picante"]
