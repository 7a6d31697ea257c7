"""C25: challenging somebody by name."""

import json

import pytest

from tests.functions.matches.test_consent import finished_as_strangers, listed
from tests.functions.matches.test_friends import DAY, finished, refusal
from tests.support.crapette import Phone, play_until
from tests.support.faults import just_before
from tests.support.player import Player
from tests.support.tables import Table


@pytest.fixture
def friends(stack):
    ana, bea = Player(stack, "Ana"), Player(stack, "Bea", locale="en")
    Table(ana, bea, term="night")
    return ana, bea


def challenge(player, other):
    return player.post("/v1/matches", {"player": other.id})


def told(player):
    inbox = player.ok("GET", "/v1/me/notices")
    return [(each["kind"], each["match"]) for each in inbox["match_notices"]]


def test_somebody_at_my_table_is_told_and_pushed_and_accepts_by_being_ready(stack, friends):
    ana, bea = friends
    bea.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "t" * 64})
    reply = challenge(ana, bea)
    match = reply.json["id"]
    assert (reply.status, told(bea)) == (201, [("challenged", match)])
    assert "Ana challenges you" in str(stack.pushes)
    (offer,) = listed(bea, "?state=open")
    assert (offer["offer"], offer["offered_by"]) == ("challenge", ana.id)
    assert [player["awaited"] for player in offer["players"]] == [False, True]

    theirs = Phone(bea, match)
    assert told(ana) == []
    theirs.send("ready")
    assert told(ana) == [("friend_arrived", match)]
    hers = Phone(ana, match)
    play_until(hers, theirs, lambda: hers.legal)
    assert hers.view["offer"] is None


@pytest.mark.parametrize(
    ("answer", "kind"), [("accept", "friend_arrived"), ("decline", "challenge_declined")]
)
def test_either_answer_needs_no_socket_and_reaches_the_challenger_once(friends, answer, kind):
    ana, bea = friends
    match = challenge(ana, bea).json["id"]
    for _ in range(2):
        assert bea.ok("POST", f"/v1/matches/{match}/{answer}")["winner"] is None
    assert told(ana) == [(kind, match)]


def test_asking_twice_at_once_or_from_both_sides_is_one_match(stack, friends):
    ana, bea = friends
    with just_before(stack, "TransactWriteItems", lambda: challenge(ana, bea)):
        match = challenge(ana, bea).json["id"]
    answer = challenge(bea, ana).json
    assert (answer["id"], answer["players"][1]["awaited"], len(told(bea))) == (match, False, 1)


@pytest.mark.parametrize("opened_by", ["challenge", "invite", "my rematch", "their rematch"])
def test_a_challenge_to_a_match_already_open_tells_whoever_is_away_once(stack, friends, opened_by):
    ana, bea = friends
    if opened_by == "invite":
        link = ana.ok("POST", "/v1/matches", {})["invite"]["link"]
        match = bea.ok("POST", "/v1/matches/join", {"link": link})["id"]
    else:
        match = challenge(ana, bea).json["id"]
    if opened_by.endswith("rematch"):
        hers, theirs = Phone(ana, match), Phone(bea, match)
        play_until(hers, theirs, lambda: hers.legal)
        hers.send("resign")
        asker = ana if opened_by == "my rematch" else bea
        match = asker.ok("POST", f"/v1/matches/{match}/rematch")["id"]
    stack.advance(3600)
    before = told(bea)
    with just_before(stack, "TransactWriteItems", lambda: challenge(ana, bea)):
        assert challenge(ana, bea).json["id"] == match
    challenge(ana, bea)
    assert sorted(told(bea)) == sorted([("challenged", match), *before])


def test_no_challenge_is_told_to_one_who_is_there_or_has_just_heard_a_yes(stack, friends):
    ana, bea = friends
    match = challenge(ana, bea).json["id"]
    assert [challenge(bea, ana).status for _ in range(2)] == [201, 201]
    stack.advance(60)
    Phone(bea, match)
    assert challenge(ana, bea).status == 201
    assert (told(ana), told(bea)) == ([("friend_arrived", match)], [("challenged", match)])


def test_telling_them_again_counts_as_a_challenge(stack, friends):
    statuses = []
    for _ in range(6):
        statuses.append(challenge(*friends).status)
        stack.advance(61)
    assert (statuses, len(told(friends[1]))) == ([201] * 5 + [429], 5)


def test_the_seat_is_theirs_alone_and_the_link_is_for_watchers(stack, friends):
    ana, bea = friends
    invite = ana.ok("GET", f"/v1/matches/{challenge(ana, bea).json['id']}/invite")
    cai = Player(stack, "Cai")
    assert refusal(cai.post("/v1/matches/join", {"link": invite["link"]})) == (409, "match_full")
    assert cai.ok("POST", "/v1/matches/watch", {"code": invite["code"]})["seat"] is None


def test_a_table_or_a_friendly_match_counts_long_after_it_is_gone(stack, friends):
    cai, dan, _ = finished(stack)
    stack.advance(120 * DAY)
    assert challenge(*friends).status == challenge(dan.player, cai.player).status == 201


@pytest.mark.parametrize(
    ("dealt", "removed", "status"), [(True, False, 201), (True, True, 404), (False, False, 404)]
)
def test_one_who_left_after_the_deal_still_counts_unless_removed(stack, dealt, removed, status):
    ana, bea, cai = (Player(stack, name) for name in ("Ana", "Bea", "Cai"))
    table = Table(ana, bea, cai, start=dealt)
    bea.ok("POST", f"{table.path}/leave")
    if removed:
        ana.ok("POST", f"{table.path}/players/{bea.id}/remove")
    assert challenge(ana, bea).status == challenge(bea, cai).status == status


def test_anyone_else_and_anyone_across_a_block_is_not_found(stack, friends):
    ana, bea = friends
    one, other, _ = finished_as_strangers(stack)
    nobody = ana.post("/v1/matches", {"player": "ñ" * 600})
    assert refusal(nobody) == (404, "not_found")
    bea.ok("PUT", f"/v1/me/blocks/{ana.id}")
    pairs = ((ana, bea), (bea, ana), (ana, ana), (ana, one.player), (one.player, other.player))
    assert [challenge(*pair).json for pair in pairs][0::2] == [nobody.json] * 3
    assert {challenge(*pair).status for pair in pairs} == {404}
    assert ana.post("/v1/matches", {"player": bea.id, "opponent": "bot"}).status == 422


def test_five_challenges_an_hour_reach_one_player_and_none_names_them_once_deleted(stack, friends):
    ana, bea = friends
    for _ in range(5):
        ana.ok("POST", f"/v1/matches/{challenge(ana, bea).json['id']}/decline")
    assert refusal(challenge(ana, bea)) == (429, "rate_limited")
    stack.advance(3600)
    assert challenge(ana, bea).status == 201
    bea.ok("DELETE", "/v1/me")
    assert bea.id not in json.dumps([i for i in stack.items() if i["kind"]["S"] == "tally"])
    assert challenge(ana, bea).status == 404


@pytest.mark.parametrize("how", ["resigns", "is deleted"])
def test_whoever_is_elsewhere_hears_that_their_rival_has_left(friends, how):
    ana, bea = friends
    invite = ana.ok("POST", "/v1/matches", {})["invite"]
    if how == "resigns":
        match = bea.ok("POST", "/v1/matches/join", {"link": invite["link"]})["id"]
        bea.ok("POST", f"/v1/matches/{match}/resign")
    else:
        match = challenge(bea, ana).json["id"]
        bea.ok("DELETE", "/v1/me")
    assert ("rival_left", match) in told(ana)
