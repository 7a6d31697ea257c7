import json

import pytest

from dealt_core.games.matches import maintenance
from tests.support.crapette import Phone, pass_time, playing, seated
from tests.support.faults import failing, just_before
from tests.support.player import Player

DAY = 24 * 3600


@pytest.fixture
def ana(stack):
    return Player(stack, "Ana")


@pytest.fixture
def bea(stack):
    return Player(stack, "Bea")


@pytest.fixture
def match(ana):
    reply = ana.post("/v1/matches")
    assert reply.status == 201
    return reply.json


def join(player, match, by="link", **options):
    return player.post("/v1/matches/join", {by: match["invite"][by]}, **options)


def refusal(reply):
    return reply.status, reply.json["code"]


def preview(stack, link):
    return stack.request("POST", "/v1/invites/preview", json={"invite": link})


def finished(stack):
    ana, bea = playing(stack)
    ana.send("resign")
    return ana, bea, f"/v1/matches/{ana.match}/rematch"


def test_a_new_match_waits_a_day_with_an_invite(stack, match):
    assert (match["phase"], match["seat"], len(match["players"])) == ("waiting", 0, 1)
    assert (match["now"], match["wake_at"]) == ("2027-01-01T12:00:00Z", "2027-01-02T12:00:00Z")
    assert match["invite"]["code"].startswith("DLT·")
    assert preview(stack, match["invite"]["link"]).json["match"] == {
        "name": "Ana",
        "state": "open",
        "seated": False,
        "match": None,
        "players": ["Ana"],
        "can_watch": True,
        "watching": False,
    }


@pytest.mark.parametrize("by", ["link", "code"])
def test_joining_deals_and_tells_the_hosts_socket(ana, bea, match, by):
    phone = Phone(ana, match["id"])
    assert phone.view["invite"] == match["invite"]
    view = join(bea, match, by).json
    assert (view["phase"], view["seat"], view["invite"]) == ("flipping", 1, None)
    assert phone.view == view | {"seat": 0, "wake_at": view["ends_at"]}


def test_joining_twice_or_your_own_match_changes_nothing(ana, bea, match):
    assert join(ana, match).json == match
    assert join(bea, match).json == join(bea, match, "code").json


def test_of_two_who_join_at_once_one_gets_the_seat(stack, bea, match):
    eva = Player(stack, "Eva")
    with just_before(stack, "TransactWriteItems", lambda: join(bea, match)):
        assert refusal(join(eva, match)) == (409, "match_full")
    assert refusal(eva.get(f"/v1/matches/{match['id']}")) == (404, "not_found")
    assert eva.ok("GET", "/v1/matches")["items"] == []


def test_a_wrong_link_or_a_tables_invite_opens_nothing(stack, ana, bea, match):
    table = ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "night"})
    forged = match["invite"]["link"][:-32] + "0" * 32
    for link in (forged, table["invite"]["link"], "", "ñ"):
        assert refusal(bea.post("/v1/matches/join", {"link": link})) == (404, "not_found")
    for link in (forged, "", "ñ"):
        assert refusal(preview(stack, link)) == (404, "not_found")
    assert refusal(join(bea, table, "code")) == (404, "not_found")


def test_a_block_fails_as_a_wrong_code_does_and_counts_as_one(ana, bea, match):
    ana.ok("PUT", f"/v1/me/blocks/{bea.id}")
    wrong = bea.post("/v1/matches/join", {"code": "ZZZZZ"}).json
    assert join(bea, match).json == wrong
    assert [join(bea, match, "code").json for _ in range(9)] == [wrong] * 9
    assert refusal(join(bea, match, "code")) == (429, "rate_limited")


def test_an_invite_is_over_after_a_day_even_if_nobody_looked(stack, ana, bea, match):
    stack.removes_expired = False
    stack.advance(DAY)
    replies = [join(bea, match), join(bea, match, "code"), preview(stack, match["invite"]["link"])]
    assert [reply.status for reply in replies] == [404, 404, 200]
    assert replies[2].json["state"] == "over"
    assert ana.ok("GET", f"/v1/matches/{match['id']}")["reason"] == "abandoned"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"opponent": "cat"}, "opponent"),
        ({"opponent": "bot", "level": 0}, "level"),
        ({"opponent": "bot", "level": 4}, "level"),
        ({"opponent": "bot", "level": True}, "level"),
    ],
)
def test_a_bad_opponent_is_refused_with_its_field(ana, body, field):
    reply = ana.post("/v1/matches", body)
    assert (reply.status, reply.json["field"]) == (422, field)


@pytest.mark.parametrize("opponent", ["friend", "bot", "anyone"])
def test_a_repeat_or_a_write_that_times_out_makes_one_match(stack, ana, opponent):
    with failing(stack, "TransactWriteItems", landed=True):
        first = ana.ok("POST", "/v1/matches", {"opponent": opponent}, key="k")
    assert ana.ok("POST", "/v1/matches", {"opponent": opponent}, key="k")["id"] == first["id"]
    assert [view["id"] for view in ana.ok("GET", "/v1/matches")["items"]] == [first["id"]]


def test_a_join_that_lands_and_times_out_still_tells_the_host(stack, ana, bea, match):
    phone = Phone(ana, match["id"])
    with failing(stack, "TransactWriteItems", landed=True):
        assert join(bea, match, key="k").status == 200
    assert phone.view["phase"] == "flipping"


def test_a_get_settles_and_tells_the_sockets(stack):
    ana, bea = playing(stack)
    pass_time(15, ana, bea)
    assert ana.player.ok("GET", f"/v1/matches/{ana.match}") == ana.view
    assert bea.view["phase"] == "flipping"


def test_the_list_is_settled_and_newest_first(stack, ana, match):
    stack.advance(DAY)
    ana.ok("POST", "/v1/matches", {"opponent": "bot"})
    listed = ana.ok("GET", "/v1/matches")
    assert [view["phase"] for view in listed["items"]] == ["flipping", "finished"]


def test_both_asking_for_the_rematch_together_get_the_same_one(stack):
    ana, bea, path = finished(stack)
    with just_before(stack, "TransactWriteItems", lambda: bea.player.ok("POST", path)):
        new = ana.player.ok("POST", path, key="k")
    assert ana.view["rematch"] == bea.view["rematch"] == new["id"]
    assert ana.player.ok("POST", path, key="k") == new
    assert (new["phase"], new["round"], new["winner"]) == ("flipping", 1, None)
    assert len(bea.player.ok("GET", "/v1/matches")["items"]) == 2


def test_there_is_no_rematch_before_the_end(stack):
    ana, _ = seated(stack)
    reply = ana.player.post(f"/v1/matches/{ana.match}/rematch")
    assert refusal(reply) == (409, "match_not_finished")


@pytest.mark.parametrize("how", ["block", "deletion"])
def test_there_is_no_rematch_with_someone_who_has_blocked_you_or_gone(stack, how):
    ana, bea, path = finished(stack)
    bea.player.ok(
        *("PUT", f"/v1/me/blocks/{ana.player.id}") if how == "block" else ("DELETE", "/v1/me")
    )
    assert refusal(ana.player.post(path)) == (409, "unavailable")


def test_a_new_name_reaches_the_opponents_screen(stack):
    ana, bea = playing(stack)
    ana.player.ok("PATCH", "/v1/me", {"name": "<b>Íñigo</b>"})
    assert bea.view["players"][0]["name"] == "<b>Íñigo</b>"


def test_deleting_an_account_resigns_its_matches_and_leaves_no_name(stack):
    ana, bea = playing(stack, names=("Anastasia", "Bea"))
    ana.player.ok("POST", "/v1/matches", {"opponent": "anyone"})
    ana.player.ok("DELETE", "/v1/me")
    assert (bea.view["winner"], bea.view["players"][0]["name"]) == (
        bea.player.id,
        "Someone who left",
    )
    assert "Anastasia" not in json.dumps(stack.items())
    assert not [item for item in stack.items() if item["kind"]["S"] == "queued"]


def test_a_deletion_reaches_a_past_rival_once_on_a_socket_that_holds_no_seat(stack):
    ana, bea, path = finished(stack)
    last = ana.player.ok("POST", path)["id"]
    bea.player.ok("POST", f"/v1/matches/{last}/decline")
    home = bea.player.connect()
    ana.player.ok("DELETE", "/v1/me")
    (view,) = (frame["match"] for frame in home.received if frame["type"] == "match")
    assert (view["id"], view["players"][0]["name"]) == (last, "Someone who left")


def test_a_rename_cannot_put_a_forgotten_name_back(stack, ana, match):
    with stack.acting_as():
        maintenance.forget(ana.id)
        maintenance.rename(ana.id, "Anastasia")
    assert "Anastasia" not in json.dumps(stack.items())


def test_a_match_is_gone_after_thirty_days_and_a_deletion_reaches_it_before_ttl_does(stack):
    stack.removes_expired = False
    ana, _ = seated(stack, names=("Anastasia", "Bea"))
    stack.advance(30 * DAY)
    assert ana.player.get(f"/v1/matches/{ana.match}").status == 404
    assert ana.player.ok("GET", "/v1/matches")["items"] == []
    ana.player.ok("DELETE", "/v1/me")
    assert "Anastasia" not in json.dumps(stack.items())


def test_ttl_leaves_nothing_of_a_match(stack):
    ana, _ = playing(stack)
    ana.player.ok("POST", "/v1/matches", {"opponent": "anyone"})
    stack.advance(91 * DAY)
    assert {item["kind"]["S"] for item in stack.items()} == {"profile", "token", "day_totals"}


@pytest.mark.parametrize(("field", "pasted"), [("code", "link"), ("link", "code")])
def test_an_invite_works_in_either_field(bea, match, field, pasted):
    reply = bea.post("/v1/matches/join", {field: f"Play me! {match['invite'][pasted]} "})
    assert reply.json["id"] == match["id"]
