"""The clients: what they try again, and what they leave to their callers."""

import pytest
from botocore.exceptions import ConnectionClosedError

from dealt_core.platform import aws, store
from tests.support import raw_aws
from tests.support.faults import failing
from tests.support.player import Player
from tests.support.tables import Table, sign_up

DROPPED = ConnectionClosedError(endpoint_url="a connection that slept with its instance")


def test_a_post_survives_a_connection_that_was_dropped_while_the_instance_slept(stack):
    socket = Player(stack).connect()

    with failing(stack, "PostToConnection", DROPPED):
        assert socket.send({"action": "ping"}) == [{"type": "pong"}]


@pytest.mark.parametrize(("error", "attempts"), [(DROPPED, 2), ("timeout", 1)])
def test_a_post_is_tried_again_only_once_and_never_after_a_timeout(stack, error, attempts):
    socket = Player(stack).connect()

    with failing(stack, "PostToConnection", error, times=5) as tried:
        assert socket.send({"action": "ping"}) == []

    assert len(tried) == attempts


def test_a_schedule_is_made_once_when_its_connection_drops_after_it_landed(stack):
    with failing(stack, "CreateSchedule", DROPPED, landed=True):
        Table(*sign_up(stack, 2))

    assert len(stack.schedules) == 2  # the last call, and the end
    assert [call.error for call in stack.calls if call.operation == "CreateSchedule"] == [
        None,
        "ConflictException",
        None,
    ]


def test_a_mail_is_never_sent_again_by_the_client(stack):
    with (
        failing(stack, "SendEmail", DROPPED, times=5) as tried,
        pytest.raises(ConnectionClosedError),
    ):
        raw_aws.call(stack, "sesv2", "send_email", Content={})

    assert len(tried) == 1


def test_the_stores_answers_are_what_botocore_would_have_parsed(stack):
    Table(*sign_up(stack, 2))
    Player(stack, "Íñigo 🂡").ok("POST", "/v1/matches", {"opponent": "bot"})

    with stack.acting_as():
        ours = store.call("scan", TableName=raw_aws.TABLE)
        theirs = aws.client("dynamodb").scan(TableName=raw_aws.TABLE)

    assert len(ours["Items"]) > 10
    assert ours == theirs
