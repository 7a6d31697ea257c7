import json
import subprocess
import sys
from pathlib import Path

import pytest

from dealt_core.workflows import accounts
from dealt_infra.runner.services.socket_gateway import Refused
from tests.support.crapette import Phone, calls_during, codes, pass_time, playing, seated
from tests.support.faults import EVERY_TIME, failing, just_before
from tests.support.player import Player

EVENTS = Path(__file__).parents[3] / "events"


def ticket(player):
    return player.ok("POST", "/v1/tickets")["url"]


def require_refused(stack, url):
    with pytest.raises(Refused) as refusal:
        stack.connect(url)
    assert refusal.value.status == 401


def kinds(stack):
    return [item["kind"]["S"] for item in stack.items()]


def test_a_ticket_opens_one_connection_and_is_neither_stored_nor_logged(stack):
    url = ticket(Player(stack))
    secret = url.rpartition(".")[2]
    assert secret not in json.dumps(stack.items())
    stack.connect(url)
    require_refused(stack, url)
    assert secret not in json.dumps(stack.logs)


def test_of_two_handshakes_with_one_ticket_one_gets_in(stack):
    url = ticket(Player(stack))
    with just_before(stack, "TransactWriteItems", lambda: stack.connect(url)):
        require_refused(stack, url)


def test_a_ticket_lasts_a_minute_even_if_ttl_is_late(stack):
    stack.removes_expired = False
    ana = Player(stack)
    first, second = ticket(ana), ticket(ana)
    stack.advance(59.999)
    stack.connect(first)
    stack.advance(0.001)
    require_refused(stack, second)


@pytest.mark.parametrize("query", ["", "?ticket=", "?ticket=a.b", "?ticket=%C3%B1." + "x" * 900])
def test_a_missing_or_wrong_ticket_is_refused(stack, query):
    require_refused(stack, ticket(Player(stack)).partition("?")[0] + query)


def test_a_handshake_whose_write_lands_and_times_out_still_connects(stack):
    url = ticket(Player(stack))
    with failing(stack, "TransactWriteItems", landed=True):
        assert not stack.connect(url).closed


@pytest.mark.parametrize("ending", [("POST", "/v1/sign-out"), ("DELETE", "/v1/me")])
def test_a_ticket_dies_with_its_token_before_any_clean_up(stack, ending):
    ana = Player(stack)
    url = ticket(ana)
    with just_before(stack, "TransactWriteItems", lambda: ana.ok(*ending)):
        require_refused(stack, url)


def test_signing_out_closes_the_socket_and_pauses_the_match(stack):
    ana, bea = playing(stack)
    ana.player.ok("POST", "/v1/sign-out")
    assert (ana.socket.closed, bea.view["phase"]) == (True, "paused")
    assert kinds(stack).count("connection") == 1


def test_a_ban_closes_the_socket_ends_the_tickets_and_resigns(stack):
    ana, bea = playing(stack)
    url = ticket(ana.player)
    with stack.acting_as():
        accounts.ban(ana.player.id)
    assert (ana.socket.closed, bea.view["winner"]) == (True, bea.player.id)
    require_refused(stack, url)


def test_eleven_minutes_with_only_pings_lose_no_seat_and_no_invite(stack):
    ana = Player(stack)
    phone = Phone(ana, ana.ok("POST", "/v1/matches", {})["id"])
    for _ in range(2):
        stack.advance(330)
        assert phone.send("ping") == [{"type": "pong"}]
    Player(stack).ok("POST", "/v1/matches/join", {"link": phone.view["invite"]["link"]})
    assert phone.view["phase"] == "flipping"


def test_a_ping_costs_no_call_to_the_store(stack):
    socket = Player(stack).connect()
    calls = calls_during(stack, lambda: socket.send({"action": "ping"}))
    assert [call.operation for call in calls] == ["PostToConnection"]
    assert socket.received == [{"type": "pong"}]


def test_a_closed_socket_pauses_and_a_new_one_resumes_with_nothing_lost(stack):
    ana, bea = playing(stack)
    before = ana.view
    ana.socket.close()
    assert (bea.view["phase"], bea.view["players"][0]["connected"]) == ("paused", False)
    pass_time(40, bea)
    bea.send("beat")
    ana = Phone(ana.player, ana.match)
    ana.wake()
    assert [ana.view[k] for k in ("phase", "piles", "players")] == [
        before[k] for k in ("phase", "piles", "players")
    ]
    assert codes(ana.play(ana.legal[0])) == []


def test_a_play_stands_when_the_opponents_socket_is_gone_and_only_that_one_is_dropped(stack):
    ana, bea = playing(stack)
    bea.socket.drop()
    move = ana.legal[0]
    assert codes(ana.play(move)) == []
    assert move["card"] in [pile["top"] for pile in ana.view["piles"]]
    assert [player["connected"] for player in ana.view["players"]] == [True, False]
    assert kinds(stack).count("connection") == kinds(stack).count("socket") == 1
    ana.wake()
    assert (ana.view["reason"], ana.view["winner"]) == ("forfeit", ana.player.id)
    assert [n["kind"] for n in bea.player.ok("GET", "/v1/me/notices")["match_notices"]] == [
        "forfeited"
    ]


def test_a_second_connection_has_the_seat_at_once_and_keeps_it(stack):
    old, bea = playing(stack)
    stack.advance(1)
    new = Phone(old.player, old.match)
    version = new.view["version"]
    assert codes(old.send("sync") + old.play(new.legal[0]) + old.send("resign")) == ["replaced"] * 3
    old.socket.close()
    assert (bea.view["version"], bea.view["phase"]) == (version, "playing")
    new.play(new.legal[0])
    assert bea.view["version"] == version + 1


def test_a_frame_that_overtakes_its_sync_takes_the_seat(stack):
    ana, bea = seated(stack)
    stack.advance(1)
    ana.player.connect().send({"action": "ready", "match": ana.match})
    assert bea.view["players"][0]["ready"]


def test_a_disconnect_that_overtakes_a_sync_leaves_no_ghost_in_the_seat(stack):
    ana, bea = seated(stack)
    ana.socket.close()
    socket = ana.player.connect()
    with just_before(stack, "TransactWriteItems", socket.close):
        socket.send({"action": "sync", "match": ana.match})
    assert not bea.view["players"][0]["connected"]


def test_one_connection_can_sit_at_several_matches_and_leaves_them_all(stack):
    ana, bea = playing(stack)
    other = ana.player.ok("POST", "/v1/matches", {"opponent": "bot"})["id"]
    ana.socket.send({"action": "ready", "match": other})
    ana.socket.close()
    assert bea.view["phase"] == ana.player.ok("GET", f"/v1/matches/{other}")["phase"] == "paused"


MOVE = {"card": "7S", "on": "8D"}
PLAY = {"action": "play", "match": "m", "round": 1, "moves": [MOVE]}
GARBAGE = [
    ("", "body"),
    ("hello", "body"),
    ("[" * 30_000, "body"),
    ("9" * 30_000, "body"),
    ("null", "body"),
    ({}, "action"),
    ({"action": ["sync"]}, "action"),
    ({"action": "$connect"}, "action"),
    ({"action": "sync"}, "match"),
    ({"action": "sync", "match": 7}, "match"),
    ({"action": "sync", "match": "\ud800" * 3000}, None),
    ({"action": "claim", "match": "nosuchmatch"}, None),
    ({"action": "sync", "match": "m", "pace_ms": 999}, "pace_ms"),
    ({"action": "beat", "match": "m", "probe": "1", "waited_ms": "long"}, "waited_ms"),
    ({"action": "echo", "match": "m"}, "probe"),
    ({"action": "echo", "match": "m", "probe": "1.2.3.4"}, "probe"),
    ({"action": "beat", "match": "nosuchmatch"}, None),
    (PLAY, None),
    (PLAY | {"round": True}, "round"),
    (PLAY | {"round": 10**200}, "round"),
    (PLAY | {"round": float("nan")}, "round"),
    (PLAY | {"moves": MOVE}, "moves"),
    (PLAY | {"moves": [MOVE] * 6}, "moves"),
    (PLAY | {"moves": ["7S"]}, "moves.0"),
    (PLAY | {"moves": [MOVE, {"card": {}, "on": "8D"}]}, "moves.1.card"),
    (PLAY | {"moves": [{"card": "7S"}]}, "moves.0.on"),
]


def test_garbage_gets_a_coded_error_in_the_players_language_and_changes_nothing(stack):
    spanish, english = (Player(stack, locale=locale).connect() for locale in ("es", "en"))
    before = stack.items()
    for frame, field in GARBAGE:
        (one,), (other,) = spanish.send(frame), english.send(frame)
        assert (one["code"], one.get("field")) == ("invalid" if field else "not_found", field)
        assert one["detail"] != other["detail"]
    assert stack.items() == before


def test_the_sample_events_connect_sync_and_disconnect(stack):
    ana = Player(stack)
    match = ana.ok("POST", "/v1/matches", {})["id"]
    connect, frame, disconnect = (
        json.loads((EVENTS / f"socket-{name}.json").read_text())
        for name in ("connect", "frame", "disconnect")
    )
    assert stack.invoke("CrapetteFunction", connect) == {"statusCode": 401}
    # No socket has the samples' id, so the frame's answer finds it gone, which also drops it.
    for event in (disconnect, frame):
        connect["queryStringParameters"]["ticket"] = ticket(ana).partition("=")[2]
        assert stack.invoke("CrapetteFunction", connect) == {"statusCode": 200}
        assert kinds(stack).count("connection") == 1
        frame["body"] = json.dumps(json.loads(frame["body"]) | {"match": match})
        calls = calls_during(stack, lambda event=event: stack.invoke("CrapetteFunction", event))
        assert kinds(stack).count("connection") == 0
    (post,) = [call for call in calls if call.operation == "PostToConnection"]
    assert json.loads(post.request["Data"])["match"]["id"] == match


def test_the_function_starts_without_the_heavy_libraries():
    script = "import sys, dealt_crapette.handler; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "dealt_core.games.matches.quick_play" in loaded
    assert not {"pydantic", "boto3", "regex", "aws_lambda_powertools.event_handler"} & set(loaded)


def test_a_twenty_first_socket_closes_the_oldest_which_loses_its_seat(stack):
    ana, bea = playing(stack)
    later = [ana.player.connect() for _ in range(19)]
    assert not ana.socket.closed
    later.append(ana.player.connect())
    assert (ana.socket.closed, bea.view["phase"]) == (True, "paused")
    assert not any(socket.closed for socket in later)


def test_a_socket_that_is_evicted_while_it_connects_is_not_left_deaf(stack):
    ana = Player(stack)
    first, *_ = (ana.connect() for _ in range(20))
    with failing(stack, "DeleteConnection", "GoneException"):  # as the gateway says, until then
        ana.connect()
    match = ana.ok("POST", "/v1/matches", {})["id"]
    assert [frame["type"] for frame in first.send({"action": "sync", "match": match})] == ["match"]
    ana.connect()
    assert first.closed


def test_while_the_oldest_socket_is_still_connecting_the_next_oldest_gives_way(stack):
    ana = Player(stack)
    opened = [ana.connect() for _ in range(20)]
    with failing(stack, "DeleteConnection", "GoneException"):
        opened.append(ana.connect())
    assert [at for at, socket in enumerate(opened) if socket.closed] == [1]


def test_while_the_gateway_will_close_no_socket_a_twenty_first_is_refused(stack):
    ana = Player(stack)
    opened = [ana.connect() for _ in range(20)]
    with (
        failing(stack, "DeleteConnection", "LimitExceededException", times=EVERY_TIME),
        pytest.raises(Refused) as refusal,
    ):
        ana.connect()
    kinds = [item["kind"]["S"] for item in stack.items()]
    assert (refusal.value.status, kinds.count("socket"), kinds.count("connection")) == (429, 20, 20)
    ana.connect()
    assert [at for at, socket in enumerate(opened) if socket.closed] == [0]
