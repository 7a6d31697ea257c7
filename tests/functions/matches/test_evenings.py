"""C26 to C28 through the real handlers: watchers, and winner stays on."""

import json

import pytest

from dealt_core.workflows import accounts
from tests.functions.matches.test_consent import listed
from tests.functions.matches.test_friends import DAY, refusal
from tests.support.crapette import Phone, calls_during, codes, play_until, playing
from tests.support.faults import failing, just_before
from tests.support.player import Player


def link_of(phone):
    return {"link": phone.player.ok("GET", f"/v1/matches/{phone.match}/invite")["link"]}


def watching(phone, name="Cai", *, in_line=False):
    player = Player(phone.stack, name)
    watcher = Phone(player, player.ok("POST", "/v1/matches/watch", link_of(phone))["id"])
    if in_line:
        player.ok("PUT", f"/v1/matches/{watcher.match}/line")
    return watcher


def follow(*phones):
    """Each moves to the next match on the socket that it has, and sends nothing."""
    for phone in phones:
        phone.match = phone.view["next"]


def names(view):
    return [each["name"] for each in (*view["players"], *view["evening"]["watchers"])]


def wins(view):
    return [(each["player"], each["wins"]) for each in view["evening"]["wins"]]


def test_a_watcher_sees_each_play_after_both_players_at_no_further_call_to_the_store(stack):
    ana, bea = playing(stack)
    cai = watching(ana)
    assert (cai.view["seat"], cai.view["pace_ms"]) == (None, None)
    assert bea.view["evening"]["watchers"] == [
        {"id": cai.player.id, "name": "Cai", "connected": True}
    ]
    write, *posts = calls_during(stack, lambda: ana.play(ana.legal[0]))
    assert (write.operation, write.read_units) == ("UpdateItem", 0)
    assert [post.request["ConnectionId"] for post in posts] == [
        phone.socket.id for phone in (bea, ana, cai)
    ]
    assert cai.view["piles"] == ana.view["piles"]
    assert listed(cai.player) == listed(cai.player, "?state=open") == []


def test_a_hand_that_is_picked_up_is_hidden_from_watchers(stack):
    ana, bea = playing(stack)
    cai = watching(ana)
    play_until(
        ana, bea, lambda: ana.legal and all(r["size"] < 2 for r in ana.view["players"][0]["rows"])
    )
    ana.send("take")
    for view in (cai.view, cai.player.ok("GET", f"/v1/matches/{cai.match}")):
        assert [row["top"] for row in view["players"][0]["rows"]] == [None] * 5


def test_nothing_that_a_watcher_does_stops_the_match(stack):
    ana, bea = playing(stack)
    cai, before = watching(ana), ana.view
    frames = cai.play(ana.legal[0]) + cai.send("resign") + cai.send("ready") + cai.send("beat")
    assert codes(frames) == ["only_watching"] * 3
    assert refusal(cai.player.post(f"/v1/matches/{cai.match}/resign")) == (409, "only_watching")
    calls = calls_during(stack, lambda: cai.send("away") + cai.send("sync"))
    assert "TransactWriteItems" not in [call.operation for call in calls]
    cai.socket.drop()
    assert codes(ana.play(ana.legal[0])) == []
    assert (bea.view["paused_by"], bea.view["round"]) == ([], before["round"])
    assert not bea.view["evening"]["watchers"][0]["connected"]


def test_eight_watch_and_the_ninth_is_told_why_not(stack):
    ana, _ = playing(stack)
    for number in range(8):
        watching(ana, f"W{number}")
    reply = Player(stack).post("/v1/matches/watch", link_of(ana))
    assert refusal(reply) == (409, "too_many_watchers")


def test_a_watcher_who_is_sent_away_is_told_and_stays_away_all_evening(stack):
    ana, bea = playing(stack)
    cai = watching(ana, in_line=True)
    bea.player.ok("DELETE", f"/v1/matches/{bea.match}/watchers/{cai.player.id}")
    assert (codes(cai.socket.received[-1:]), names(ana.view)) == (["sent_away"], ["Ana", "Bea"])
    seen = len(cai.socket.received)
    ana.play(ana.legal[0])
    assert (len(cai.socket.received), codes(cai.send("sync"))) == (seen, ["not_found"])
    ana.send("resign")
    ana.player.ok("POST", f"/v1/matches/{ana.match}/rematch")
    assert refusal(cai.player.post("/v1/matches/watch", link_of(ana))) == (403, "sent_away")


@pytest.mark.parametrize("by", ["link", "code"])
@pytest.mark.parametrize("action", ["join", "decline"])
def test_whoever_is_sent_away_has_no_say_over_the_empty_seat(stack, action, by):
    ana, cai = Player(stack, "Ana"), Player(stack, "Cai")
    match = ana.ok("POST", "/v1/matches", {"opponent": "friend"})
    invite = {by: match["invite"][by]}
    cai.ok("POST", "/v1/matches/watch", invite)
    ana.ok("DELETE", f"/v1/matches/{match['id']}/watchers/{cai.id}")
    assert refusal(cai.post(f"/v1/matches/{action}", invite)) == (403, "sent_away")
    assert Player(stack, "Bea").ok("POST", "/v1/matches/join", invite)["seat"] == 1


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_removes_the_watcher_and_keeps_them_out(stack, blocker):
    ana, _ = playing(stack)
    cai = watching(ana)
    pair = (ana.player, cai.player)
    pair[blocker].ok("PUT", f"/v1/me/blocks/{pair[1 - blocker].id}")
    assert (ana.view["phase"], names(ana.view)) == ("playing", ["Ana", "Bea"])
    assert codes(cai.socket.received) == ["not_found"]
    assert refusal(cai.player.post("/v1/matches/watch", link_of(ana))) == (404, "not_found")


def test_one_link_keeps_four_playing_and_everyone_sees_the_wins(stack):
    ana, bea = playing(stack)
    link = link_of(ana)
    cai, dan = (watching(ana, name, in_line=True) for name in ("Cai", "Dan"))
    everyone = (ana, bea, cai, dan)
    bea.send("resign")
    bea.player.ok("PUT", f"/v1/matches/{bea.match}/line")
    ana.wake()
    follow(*everyone)
    assert [phone.view["seat"] for phone in everyone] == [0, None, 1, None]
    assert dan.view["evening"]["line"] == [dan.player.id, bea.player.id]

    play_until(ana, cai, lambda: ana.legal)
    ana.send("resign")
    ana.player.ok("DELETE", f"/v1/matches/{ana.match}/line")
    bea.wake()
    follow(*everyone)
    assert names(ana.view) == ["Cai", "Dan", "Bea", "Ana"]
    assert {tuple(wins(phone.view)) for phone in everyone} == {
        ((cai.player.id, 1), (ana.player.id, 1))
    }
    eva = Player(stack, "Eva")
    preview = eva.ok("POST", "/v1/invites/preview", {"invite": link["link"]})["match"]
    assert (preview["players"], preview["can_watch"]) == (["Cai", "Dan"], True)
    assert eva.ok("POST", "/v1/matches/watch", link)["id"] == cai.match
    assert [view["id"] for view in listed(dan.player, "?state=open")] == [dan.match]


def test_somebody_who_leaves_and_comes_back_keeps_their_wins(stack):
    ana, bea = playing(stack)
    link, cai = link_of(ana), watching(ana, in_line=True)
    bea.send("resign")
    bea.player.ok("PUT", f"/v1/matches/{bea.match}/line")
    ana.send("away")
    cai.wake()
    follow(cai)
    ana.player.ok("DELETE", f"/v1/matches/{ana.match}/watchers/{ana.player.id}")
    assert wins(cai.view) == []
    assert wins(ana.player.ok("POST", "/v1/matches/watch", link)) == [(ana.player.id, 1)]


@pytest.mark.parametrize("mishap", ["two look at once", "the write times out"])
def test_there_is_one_next_match(stack, mishap):
    ana, bea = playing(stack)
    cai = watching(ana, in_line=True)
    bea.send("resign")
    stack.advance(6)
    twice = just_before(stack, "TransactWriteItems", lambda: cai.send("sync"))
    with twice if "two" in mishap else failing(stack, "TransactWriteItems", landed=True):
        ana.send("sync")
    assert [view["id"] for view in listed(cai.player)] == [ana.view["next"]] == [cai.view["next"]]


def test_a_socket_that_came_along_and_then_closes_is_missed_at_once(stack):
    ana, bea = playing(stack)
    cai = watching(ana, in_line=True)
    bea.send("resign")
    ana.wake()
    follow(ana, cai)
    play_until(ana, cai, lambda: ana.legal)
    cai.socket.close()
    assert ana.view["phase"] == "paused"


def test_a_block_that_lands_just_before_the_next_match_keeps_the_two_apart(stack):
    ana, bea = playing(stack)
    cai, _ = (watching(ana, name, in_line=True) for name in ("Cai", "Dan"))
    bea.send("resign")
    stack.advance(6)
    stack.deliver = False
    with just_before(
        stack, "TransactWriteItems", lambda: cai.player.ok("PUT", f"/v1/me/blocks/{ana.player.id}")
    ):
        ana.send("sync")
    follow(ana)
    assert names(ana.view) == ["Ana", "Dan", "Bea"]


def test_a_watchers_name_is_masked_follows_them_and_is_exported_and_deleted(stack):
    ana, bea = playing(stack)
    cai = watching(ana, "Cai spam.com")
    assert names(ana.view)[2] == "Cai •••"
    bea.send("resign")
    ana = Phone(ana.player, ana.player.ok("POST", f"/v1/matches/{ana.match}/rematch")["id"])
    cai.player.ok("PATCH", "/v1/me", {"name": "Cayetana"})
    assert names(ana.view)[2] == "Cayetana"
    exported = cai.player.ok("GET", "/v1/me/export")["matches"]
    assert [view["seat"] for view in exported] == [None, None]
    cai.player.ok("DELETE", "/v1/me")
    assert names(ana.view) == ["Ana", "Bea"]
    assert not any(word in json.dumps(stack.items()) for word in ("Cayetana", cai.player.id))


def test_an_evenings_wins_and_being_sent_away_are_exported(stack):
    ana, bea = playing(stack)
    cai, evening = watching(ana), ana.match
    ana.player.ok("DELETE", f"/v1/matches/{evening}/watchers/{cai.player.id}")
    bea.send("resign")
    ana.player.ok("POST", f"/v1/matches/{evening}/rematch")
    assert [one.player.ok("GET", "/v1/me/export")["evenings"] for one in (ana, bea, cai)] == [
        [{"id": evening, "wins": 1, "sent_away": False}],
        [],
        [{"id": evening, "wins": 0, "sent_away": True}],
    ]


def test_a_ban_removes_a_watcher(stack):
    ana, _ = playing(stack)
    cai = watching(ana, in_line=True)
    with stack.acting_as():
        accounts.ban(cai.player.id)
    assert (names(ana.view), ana.view["evening"]["line"]) == (["Ana", "Bea"], [])


def test_a_match_with_a_bot_has_no_link(stack):
    ana = Player(stack)
    view = ana.ok("POST", "/v1/matches", {"opponent": "bot"})
    assert (view["evening"], ana.get(f"/v1/matches/{view['id']}/invite").status) == (None, 404)


def test_a_month_later_the_link_and_the_result_say_that_it_is_over(stack):
    ana, bea = playing(stack)
    link = link_of(ana)
    stack.advance(30 * DAY)
    replies = (
        bea.player.get(f"/v1/matches/{bea.match}"),
        bea.player.post("/v1/matches/watch", link),
        bea.player.post("/v1/invites/preview", {"invite": link["link"]}),
    )
    assert {(reply.status, reply.json["detail"]) for reply in replies} == {
        (404, "That match is over. Matches are kept for 30 days.")
    }
