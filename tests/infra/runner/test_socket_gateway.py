import pytest

from dealt_core.platform import sockets
from dealt_core.platform.sockets import Posted
from dealt_infra.runner.services.socket_gateway import Refused
from tests.support.raw_aws import call, refused, stand_in

URL = "ws://localhost:8000/live?ticket=t"


@pytest.fixture
def events(stack):
    return stand_in(stack, "CrapetteFunction", lambda _: {"statusCode": 200})


def routes(events):
    return [event["requestContext"]["routeKey"] for event in events]


def post(stack, socket):
    with stack.acting_as():
        return sockets.post(socket.id, {"type": "hello"})


def test_only_connect_has_the_query_and_headers_keep_their_case(stack, events):
    stack.connect(URL, headers={"User-Agent": "a phone"}).send("{}")
    connect, message = events
    assert connect["queryStringParameters"] == {"ticket": "t"}
    assert connect["headers"]["User-Agent"] == "a phone"
    assert not {"headers", "queryStringParameters"} & message.keys()


def test_a_socket_is_gone_during_connect_and_after_closing(stack):
    posted = []

    def greet(event):
        posted.append(sockets.post(event["requestContext"]["connectionId"], {}))
        return {"statusCode": 200}

    stand_in(stack, "CrapetteFunction", greet)
    socket = stack.connect(URL)
    socket.send("{}")
    socket.close()
    assert posted == [Posted.GONE, Posted.SENT, Posted.GONE]


def test_an_error_from_connect_refuses_the_socket(stack):
    events = stand_in(stack, "CrapetteFunction", lambda _: {"statusCode": 401})
    with pytest.raises(Refused, match="401"):
        stack.connect(URL)
    with pytest.raises(Refused, match="403"):
        stack.connect(URL.replace("live", "other"))
    assert routes(events) == ["$connect"]


@pytest.mark.parametrize(
    "frame",
    [
        "not json",
        "[]",
        {"action": "dance"},
        {"action": ["ping"]},
        {"action": "$connect"},
        "[" * 9999,
    ],
    ids=lambda frame: str(frame)[:24],
)
def test_a_frame_goes_to_its_actions_route_or_else_to_default(stack, events, frame):
    socket = stack.connect(URL)
    assert socket.send({"action": "ping"}) == []  # what a handler returns is not sent on
    socket.send(frame)
    assert routes(events)[1:] == ["ping", "$default"]


@pytest.mark.parametrize(
    ("frame", "code"), [(b"{}", 1003), ("é" * 16_385, 1009)], ids=["binary", "big"]
)
def test_a_binary_or_oversized_frame_closes_the_socket(stack, events, frame, code):
    socket = stack.connect(URL)
    socket.send("é" * 16_384)
    socket.send(frame)
    assert socket.close_code == code
    assert routes(events) == ["$connect", "$default", "$disconnect"]


def test_a_post_over_32_kb_is_refused(stack, events):
    to = {
        "endpoint": stack.blueprint.outputs["SocketEndpoint"],
        "ConnectionId": stack.connect(URL).id,
    }
    with refused("PayloadTooLargeException"):
        call(stack, "apigatewaymanagementapi", "post_to_connection", Data=b"1" * 32_769, **to)


def test_a_function_can_close_a_socket(stack, events):
    socket = stack.connect(URL)
    with stack.acting_as():
        assert [sockets.close(socket.id), sockets.close(socket.id)] == [Posted.SENT, Posted.GONE]
    assert socket.closed
    assert routes(events) == ["$connect", "$disconnect"]


def test_a_socket_can_vanish_with_no_disconnect_or_a_late_one(stack, events):
    socket = stack.connect(URL)
    socket.drop()
    assert (post(stack, socket), routes(events)) == (Posted.GONE, ["$connect"])
    socket.disconnect()
    assert routes(events)[-1] == "$disconnect"


def test_a_crash_sends_the_gateways_own_error(stack, events):
    socket = stack.connect(URL)
    stand_in(stack, "CrapetteFunction", lambda _: 1 / 0)
    (frame,) = socket.send("{}")
    assert (frame["message"], frame["connectionId"]) == ("Internal server error", socket.id)
    stack.troubles.clear()
