"""Previews, knocks, and the bounds on sitting down."""

from urllib.parse import quote

import pytest

from dealt_core.games import invites
from dealt_core.games.tables import open_tables
from dealt_core.players.rate_limits import Limit
from tests.support.faults import just_before
from tests.support.player import Player
from tests.support.tables import DAY, Table, refusal, sign_up

TARGET, SECRET = "1nkf5a0tqna7c3b1", "0123456789abcdef" * 2
LINK = f"https://dealt.example/j/{TARGET}-{SECRET}"


def preview(player, invite, **options):
    return player.post("/v1/invites/preview", {"invite": invite}, **options)


@pytest.mark.parametrize(
    "text",
    [
        f"{LINK}/?utm_source=chat#top",
        f"Come and play! DLT·7K2M or <{LINK.upper()}>.",
        f"https://chat.example/out?u={quote(LINK, safe='')}&h=1",
        f"{LINK[:50]}\r\n> {LINK[50:]} see you",
        f"\u200e{LINK[:40]}\u200b{LINK[40:]}",
    ],
)
def test_a_link_is_found_however_it_was_pasted(text):
    assert invites.read(text) == invites.Pasted(invites.Game.TABLE, TARGET, SECRET)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("7k2m", "7K2M"),
        ("El código es «DLT·7K2M», ven.", "7K2M"),
        (LINK[:-1], ""),
        (LINK + "0", ""),
    ],
)
def test_a_code_is_found_in_a_sentence_and_a_broken_link_is_nothing(text, code):
    assert invites.read(text) == invites.Pasted(code=code)


def test_one_field_takes_a_code_or_a_link_of_either_game(stack):
    ana, bea, cai = sign_up(stack, 3)
    table = Table(ana, start=False)
    match = ana.ok("POST", "/v1/matches", {"opponent": "friend"})["invite"]
    for game, invite in (("table", table.view()["invite"]), ("match", match)):
        for form, text in invite.items():
            seen = preview(bea, f"Play with me: {text} !").json
            assert (seen["game"], seen[form]) == (game, text)
    assert bea.ok("POST", "/v1/tables/join", {"code": table.link})["id"] == table.id
    assert cai.ok("POST", "/v1/tables/join", {"link": table.code})["id"] == table.id
    signed_out = [
        stack.request("POST", "/v1/invites/preview", json={"invite": text}).status
        for text in (table.link, table.code, "hello there")
    ]
    assert signed_out == [200, 401, 404]


def test_a_matchs_preview_needs_the_right_secret_and_no_block(stack):
    ana, bea = sign_up(stack, 2)
    invite = ana.ok("POST", "/v1/matches", {"opponent": "friend"})["invite"]
    for text in invite.values():
        seen = preview(bea, text).json
        assert (seen["state"], seen["match"]["name"], seen["table"]) == ("open", "Ana", None)
    assert refusal(preview(bea, invite["link"][:-32] + SECRET)) == (404, "not_found")
    ana.ok("PUT", f"/v1/me/blocks/{bea.id}")
    assert {refusal(preview(bea, text)) for text in invite.values()} == {(404, "not_found")}


def test_an_invite_shows_the_tables_levels_and_its_unchosen_name_in_the_readers_language(stack):
    ana, bea, cai = sign_up(stack, 3, adult=True)
    table = Table(ana, bea, cai, start=False, limit="infernal")
    seen = preview(Player(stack, locale="en"), table.link).json["table"]
    assert seen["levels"] == [{"limit": "suave", "players": 2}, {"limit": "infernal", "players": 1}]
    assert seen["name"] == "Flatmates" != table.view()["name"]


def test_a_knocker_is_told_how_many_knocks_are_left_and_then_the_true_reason(stack):
    ana, bea, cai = sign_up(stack, 3)
    table = Table(ana, bea)
    for left in (3, 2, 1):
        assert preview(cai, table.code).json["knocks_left"] == left
        cai.ok("POST", "/v1/tables/join", {"code": table.code})
        assert cai.ok("GET", "/v1/tables")["knocks"][0]["knocks_left"] == left - 1
        cai.ok("DELETE", f"{table.path}/knock")
    assert refusal(cai.post("/v1/tables/join", {"code": table.code})) == (403, "too_many_knocks")
    assert cai.ok("POST", "/v1/tables/join", {"link": table.link})["id"] == table.id


def test_a_preview_says_open_full_or_over_and_whether_i_sit_there(stack):
    *players, late = *sign_up(stack, 10), Player(stack)
    table = Table(*players[:9], start=False, name="www.example.com/spam", term="night")

    def seen(player):
        shown = preview(player, table.link).json
        return shown["state"], shown["my_table"]

    assert "example" not in preview(late, table.link).text.replace(table.link, "")
    assert (seen(late), seen(players[1])) == (("open", None), ("open", table.id))
    players[9].ok("POST", "/v1/tables/join", {"link": table.link})
    assert seen(late) == ("full", None)
    table.host.ok("POST", f"{table.path}/start")
    stack.advance(DAY)
    assert (seen(late), seen(players[1])) == (("over", None), ("over", table.id))
    late.ok("PUT", f"/v1/me/blocks/{players[2].id}")
    assert refusal(preview(late, table.link)) == (404, "not_found")


def test_my_knocks_are_listed_until_each_is_answered_or_i_come_in_by_link(stack):
    ana, bea, cai = sign_up(stack, 3)
    tables = [Table(ana, bea) for _ in range(3)]
    by_code = preview(cai, tables[0].code).json
    assert (by_code["knocks"], by_code["table"]) == (True, None)
    for table in tables:
        assert cai.post("/v1/tables/join", {"code": table.code}).status == 202

    def knocks():
        return {knock["table"]: knock["code"] for knock in cai.ok("GET", "/v1/tables")["knocks"]}

    ana.ok("POST", f"{tables[0].path}/players/{cai.id}/decline")
    ana.ok("POST", f"{tables[2].path}/invite")
    assert knocks() == {table.id: table.code for table in tables[1:]}
    cai.ok("POST", "/v1/tables/join", {"link": tables[1].link})
    cai.ok("DELETE", f"{tables[2].path}/knock")
    assert (knocks(), tables[2].view()["knocks"]) == ({}, [])


def test_a_limit_is_kept_on_return_unless_its_player_is_no_longer_an_adult(stack):
    ana, bea = sign_up(stack, 2, adult=True)
    table = Table(ana, bea, start=False)
    bea.ok("PUT", f"{table.path}/limit", {"limit": "infernal"})
    for adult, limit in ((True, "infernal"), (False, "suave")):
        bea.ok("POST", f"{table.path}/leave")
        bea.ok("PATCH", "/v1/me", {"adult": adult})
        assert (
            bea.ok("POST", "/v1/tables/join", {"code": table.code})["players"][1]["limit"] == limit
        )


def test_a_name_follows_the_deck_until_somebody_chooses_one(stack):
    ana = Player(stack)
    path = Table(ana, deck="pareja", start=False).path
    ana.ok("PATCH", "/v1/me", {"locale": "en"})
    changes = ({"term": "night"}, {"deck": "familia"}, {"name": "Us"}, {"deck": "amigos"})
    assert [ana.ok("PATCH", path, c)["name"] for c in changes] == ["Couple", "Family", "Us", "Us"]
    assert ana.ok("PATCH", path, {"name": ""})["name"] == "Friends"


def test_a_row_has_its_deck_and_players_and_no_badge_once_the_table_has_ended(stack):
    ana, bea = sign_up(stack, 2)
    bea.ok("POST", f"{Table(ana, bea, term='night').serve(ana, bea)}/accept")
    stack.advance(DAY)
    (row,) = bea.ok("GET", "/v1/tables")["items"]
    assert (row["deck"], row["pending_for_me"]) == ("piso", 0)
    assert row["players"] == [{"id": ana.id, "name": "Ana"}, {"id": bea.id, "name": "Bea"}]


def test_a_card_that_i_cannot_read_can_be_vetoed_with_a_reason(stack):
    ana, bea = sign_up(stack, 2, adult=True, limit="infernal")
    table = Table(ana, bea, term="month")
    hand = bea.ok("PUT", f"{table.path}/limit", {"limit": "suave"})["hand"]
    hidden = next(card["id"] for card in hand if card["text"] is None)
    after = bea.ok("POST", f"{table.path}/cards/{hidden}/veto", {"report": "Too much"})
    assert len(after["hand"]) == len(hand) - 1
    assert [item["kind"]["S"] for item in stack.items() if "Too much" in str(item)] == ["report"]


def test_open_tables_are_capped_and_one_that_ends_or_is_left_makes_room(stack, monkeypatch):
    monkeypatch.setattr(open_tables, "MOST_OPEN", 2)
    ana, bea, cai = sign_up(stack, 3)
    Table(ana, bea, term="night")
    lobby, other = Table(ana, start=False), {"link": Table(cai, start=False).link}
    new = {"deck": "piso", "term": "night"}
    for path, body in (("", new), ("/join", other), ("/practice", {})):
        assert refusal(ana.post(f"/v1/tables{path}", body)) == (409, "too_many")
    ana.ok("POST", f"{lobby.path}/leave")
    ana.ok("POST", "/v1/tables/join", other)
    stack.advance(DAY)
    assert [ana.post("/v1/tables", new).status for _ in range(2)] == [201, 409]


def test_a_network_past_its_guesses_is_told_to_use_the_link(stack, monkeypatch):
    assert invites.WRONG_CODES_BY_NETWORK.most / 32**4 <= 0.0005
    monkeypatch.setattr(invites, "WRONG_CODES_BY_NETWORK", Limit("wrong-code-day", 3, DAY))
    ana, bea = sign_up(stack, 2, locale="en")
    table = Table(ana, start=False)
    for subnet in range(3):
        assert preview(bea, "ZZZZ", ip=f"2001:db8:1:{subnet}::1").status == 404
    stack.advance(3600)
    refused = bea.post("/v1/tables/join", {"code": table.code}, ip="2001:db8:1:ff::1")
    assert (refusal(refused), "link" in refused.json["detail"]) == ((429, "rate_limited"), True)
    assert preview(bea, table.code, ip="2001:db8:2::1").status == 200
    bea.ok("POST", "/v1/tables/join", {"link": table.link}, ip="2001:db8:1:ff::1")


@pytest.mark.parametrize("route", ["/v1/tables/join", "/v1/invites/preview"])
def test_a_right_code_does_not_slip_through_a_burst_of_wrong_ones(stack, monkeypatch, route):
    monkeypatch.setattr(invites, "WRONG_CODES_BY_NETWORK", Limit("wrong-code-day", 1, DAY))
    ana, bea, cai = sign_up(stack, 3)
    code = Table(ana, start=False).code
    with just_before(stack, "TransactWriteItems", lambda: preview(cai, "ZZZZ", ip="192.0.2.1")):
        reply = bea.post(route, {"code": code, "invite": code}, ip="192.0.2.2")
    assert refusal(reply) == (429, "rate_limited")
