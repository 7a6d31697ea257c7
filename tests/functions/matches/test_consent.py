"""Saying no, and what one player cannot do to another."""

import pytest

from dealt_core.games.matches import open_matches
from tests.functions.matches.test_friends import finished, join, preview, refusal
from tests.support.crapette import Phone, codes, play_until, playing, seated
from tests.support.faults import just_before
from tests.support.player import Player


def listed(player, query=""):
    return player.ok("GET", f"/v1/matches{query}")["items"]


def open_one(player, opponent):
    return player.post("/v1/matches", {"opponent": opponent})


def finished_as_strangers(stack):
    players = [Player(stack, name) for name in ("Ana", "Bea")]
    ana, bea = (Phone(player, open_one(player, "anyone").json["id"]) for player in players)
    play_until(ana, bea, lambda: ana.view["started"])
    ana.send("resign")
    return ana, bea, f"/v1/matches/{ana.match}/rematch"


@pytest.mark.parametrize("by", ["link", "code"])
def test_an_invite_is_declined_without_a_seat_and_its_host_is_told(stack, by):
    ana, bea = Player(stack), Player(stack, "Bea")
    match = open_one(ana, "friend").json
    phone = Phone(ana, match["id"])
    for _ in range(2):
        assert bea.post("/v1/matches/decline", {by: match["invite"][by]}).status == 204
    assert [phone.view[k] for k in ("phase", "winner", "why")] == ["finished", None, "declined"]
    assert (listed(bea), join(bea, match).status) == ([], 404)


def test_a_rematch_is_declined_by_http_and_a_stranger_cannot_offer_it_again(stack):
    ana, bea, path = finished_as_strangers(stack)
    offer = Phone(ana.player, ana.player.ok("POST", path)["id"])
    assert [view["offered_by"] for view in listed(bea.player, "?state=open")] == [ana.player.id]
    bea.player.ok("POST", f"/v1/matches/{offer.match}/decline")
    assert [offer.view[k] for k in ("winner", "why", "can_rematch")] == [None, "declined", False]
    assert refusal(ana.player.post(f"/v1/matches/{offer.match}/rematch")) == (409, "unavailable")


def test_a_friend_who_declines_can_be_asked_again_but_not_without_end(stack):
    ana, bea, path = finished(stack)
    offers = set()
    while (reply := ana.player.post(path)).status == 200:
        offers.add(reply.json["id"])
        assert bea.player.ok("POST", f"/v1/matches/{reply.json['id']}/decline")["can_rematch"]
    assert (len(offers), refusal(reply)) == (6, (429, "rate_limited"))


def test_looping_resign_and_rematch_puts_one_match_in_a_strangers_account(stack):
    ana, bea, path = finished_as_strangers(stack)
    offered = ana.player.ok("POST", path)["id"]
    assert ana.player.ok("POST", f"/v1/matches/{offered}/resign")["why"] == "withdrawn"
    assert refusal(ana.player.post(f"/v1/matches/{offered}/rematch")) == (409, "unavailable")
    assert len(listed(bea.player)) == 2


def test_after_the_first_flip_there_is_no_declining_but_resigning_needs_no_socket(stack):
    ana, bea = playing(stack)
    path = f"/v1/matches/{ana.match}"
    assert codes(ana.send("decline")) == ["already_started"]
    assert refusal(ana.player.post(f"{path}/decline")) == (409, "already_started")
    assert refusal(Player(stack, "Eva").post(f"{path}/resign")) == (404, "not_found")
    ana.socket.drop()
    assert ana.player.ok("POST", f"{path}/resign")["winner"] == bea.view["winner"] == bea.player.id


@pytest.mark.parametrize(("scene", "won"), [(seated, False), (playing, True)])
def test_a_block_ends_an_open_match_and_a_new_name_does_not_cross_it(stack, scene, won):
    ana, bea = scene(stack)
    ana.player.ok("PUT", f"/v1/me/blocks/{bea.player.id}")
    assert (bea.view["phase"], bea.view["winner"]) == ("finished", bea.player.id if won else None)
    bea.player.ok("PATCH", "/v1/me", {"name": "Otra"})
    assert listed(ana.player)[0]["players"][1]["name"] == "Bea"


def test_a_preview_says_how_the_match_stands_and_whether_i_sit_there(stack):
    ana, bea = Player(stack), Player(stack, "Bea")
    match = open_one(ana, "friend").json

    def seen_by(player):
        shown = player.ok("POST", "/v1/invites/preview", {"invite": match["invite"]["link"]})[
            "match"
        ]
        return shown["state"], shown["seated"], shown["match"]

    assert (seen_by(ana), seen_by(bea)) == (("open", True, match["id"]), ("open", False, None))
    join(bea, match)
    assert seen_by(bea) == ("full", True, match["id"])
    bea.ok("POST", f"/v1/matches/{match['id']}/decline")
    assert preview(stack, match["invite"]["link"]).json["state"] == "over"


def test_open_matches_come_most_urgent_first_and_past_ones_apart(stack):
    ana, _ = playing(stack)
    ids = {}
    for opponent in ("anyone", "friend", "bot", "friend"):
        stack.advance(1)
        ids.setdefault(opponent, last := open_one(ana.player, opponent).json["id"])
    ana.player.ok("POST", f"/v1/matches/{last}/decline")
    assert [view["id"] for view in listed(ana.player, "?state=open")] == [ana.match, *ids.values()]
    assert [view["id"] for view in listed(ana.player, "?state=over")] == [last]
    assert ana.player.get("/v1/matches?state=all").json["field"] == "state"


@pytest.fixture
def three_at_most(monkeypatch):
    monkeypatch.setattr(open_matches, "MOST_OPEN", 3)


def test_at_the_cap_the_oldest_bot_gives_way_and_then_nothing_opens(stack, three_at_most):
    ana, invite = Player(stack), open_one(Player(stack, "Bea"), "friend").json
    bot = Phone(ana, open_one(ana, "bot").json["id"])
    first, *_ = (open_one(ana, "friend").json for _ in range(3))
    assert bot.view["phase"] == "finished"
    for reply in (open_one(ana, "bot"), open_one(ana, "anyone"), join(ana, invite)):
        assert refusal(reply) == (409, "too_many")
    ana.ok("POST", f"/v1/matches/{first['id']}/decline")
    assert join(ana, invite).status == 200
    stack.advance(24 * 3600)
    assert open_one(ana, "friend").status == 201


def test_the_cap_holds_for_two_requests_at_once(stack, three_at_most):
    ana = Player(stack)
    for _ in range(2):
        open_one(ana, "friend")
    with just_before(stack, "TransactWriteItems", lambda: open_one(ana, "friend")):
        assert refusal(open_one(ana, "friend")) == (409, "too_many")


def test_an_open_match_is_found_behind_any_number_of_later_ones(stack, monkeypatch):
    monkeypatch.setattr(open_matches, "LATEST", 1)
    ana = Player(stack)
    old = open_one(ana, "bot").json["id"]
    stack.advance(1)
    ana.ok("POST", f"/v1/matches/{open_one(ana, 'friend').json['id']}/decline")
    assert [view["id"] for view in listed(ana, "?state=open")] == [old]


def test_a_friends_arrival_and_an_offer_are_told(stack):
    ana, bea, path = finished(stack)
    elsewhere = bea.player.connect()
    offered = ana.player.ok("POST", path, key="k")["id"]
    ana.player.ok("POST", path)
    told = [
        [(each["kind"], each["match"], each["actor"]) for each in inbox["match_notices"]]
        for inbox in (p.player.ok("GET", "/v1/me/notices") for p in (ana, bea))
    ]
    assert told == [
        [("friend_arrived", ana.match, bea.player.id)],
        [("rematch_offered", offered, ana.player.id)],
    ]
    assert [frame["type"] for frame in elsewhere.received] == ["match_notice"]
    assert {frame["type"] for frame in bea.socket.received} == {"match", "probe", "match_notice"}
