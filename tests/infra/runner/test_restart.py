"""A match resumes where it was when the server stopped, even for clients that send no beats."""

from datetime import timedelta

import pytest

from tests.support.crapette import Phone, playing
from tests.support.player import Player


def cards(view):
    return view["round"], view["piles"], [(p["rows"], p["stock"]) for p in view["players"]]


def test_no_card_moves_while_a_killed_runner_is_down(make_stack, tmp_path):
    first = make_stack(data=tmp_path)
    phones = playing(first)
    match, before = phones[0].match, phones[0].view
    first.sockets.note_alive()
    first.close()

    stack = make_stack(data=tmp_path)
    stack.clock.move_to(stack.now + timedelta(seconds=50))
    stack.sockets.disconnect_the_lost()
    ana, _ = (Phone(Player(stack, token=phone.player.token), match) for phone in phones)
    ana.wake()
    assert (ana.view["phase"], cards(ana.view)) == ("playing", cards(before))


@pytest.mark.parametrize("kill", [False, True], ids=["stopped", "killed"])
def test_a_real_server_tells_the_match_that_its_sockets_are_gone(server, kill):
    ana = Player(server)
    match, socket = ana.ok("POST", "/v1/matches", {"opponent": "bot"})["id"], ana.connect()
    socket.send({"action": "sync", "match": match})
    socket.wait_for(lambda frame: frame["type"] == "match")
    socket.send({"action": "ready", "match": match})
    socket.wait_for(lambda frame: frame["type"] == "match" and frame["match"]["started"])
    if not kill:
        server.process.terminate()  # first, or the test's own socket would say goodbye
        server.process.wait()
    server.stop(kill=kill)
    server.start()
    view = ana.ok("GET", f"/v1/matches/{match}")
    assert (view["phase"], view["players"][view["seat"]]["connected"]) == ("paused", False)
