import pytest

from dealt_crapette import floods
from tests.support.crapette import playing
from tests.support.player import Player

PING, PONG = {"action": "ping"}, [{"type": "pong"}]


@pytest.fixture(autouse=True)
def _few_frames(monkeypatch):
    monkeypatch.setattr(floods, "MOST_FRAMES", 20)


@pytest.mark.parametrize("frame", [PING, "garbage", {"action": "play", "match": "none"}])
def test_a_socket_that_floods_is_cut_and_no_other(stack, frame):
    ana = Player(stack)
    flooder, other = ana.connect(), ana.connect()
    for _ in range(20):
        assert flooder.send(frame)
    assert (flooder.send(frame), flooder.closed) == ([], True)
    assert other.send(PING) == PONG


def test_a_steady_client_is_never_cut(stack):
    socket = Player(stack).connect()
    for _ in range(45):
        stack.advance(2)
        assert socket.send(PING) == PONG


def test_a_play_that_stands_starts_the_count_again(stack):
    left, _ = playing(stack)
    for _ in range(12):
        left.send("ping")
    left.play(left.legal[0])
    assert [left.send("ping") for _ in range(20)] == [PONG] * 20
