import pytest

from dealt_infra.admin import failures
from dealt_infra.admin.target import Target
from dealt_infra.admin.terminal import Refusal
from dealt_infra.runner.errors import Killed
from tests.support.admin import admin, notices, serve, started_table
from tests.support.faults import EVERY_TIME, failing
from tests.support.server import Server

DAY = 86400


def broken(stack, function):
    return failing(stack, "BatchGetItem", Killed(), function=function, times=EVERY_TIME)


def as_operator(stack, command, *arguments):
    stack.troubles.clear()
    with stack.acting_as():
        return command(Target(stack.blueprint.outputs["FailuresUrl"]), *arguments)


def test_replay_delivers_a_failed_notice_and_runs_a_failed_timer(make_stack, tmp_path):
    stack = make_stack(data=tmp_path, seed=None)  # the real clock, which the server goes on with
    ana, bea, table = started_table(stack)
    with broken(stack, "DeadlinesFunction"):
        stack.scheduler.fire(stack.schedules[0]["name"], keep=True)
        stack.advance(200)
    with broken(stack, "OutboxFunction"):
        serve(ana, bea, table)
    stack.troubles.clear()
    stack.close()

    with Server(tmp_path) as server:
        bea.stack = server
        assert len(admin(server, "failures")) == 2
        assert "served" not in notices(bea)
        outcomes = {row["outcome"] for row in admin(server, "replay")}
        assert outcomes == {"the function ran", "jobs back on the stream: 1"}
        server.drain()
        assert notices(bea).count("served") == 1
        assert server.request("GET", "/_dev/failures").json["items"] == []


def test_what_fails_again_stays_in_the_queue_and_in_sight(stack):
    started_table(stack)
    with broken(stack, "DeadlinesFunction"):
        stack.scheduler.fire(stack.schedules[0]["name"], keep=True)
        stack.advance(200)
        (row,) = as_operator(stack, failures.replay)
    assert (row["replayed"], row["outcome"][:21]) == (False, "kept: it failed again")
    assert [row["replayed"] for row in as_operator(stack, failures.replay)] == [True]
    assert stack.failures == []


def test_an_errand_that_ttl_removed_while_the_outbox_was_down_comes_back(stack):
    ana, bea, table = started_table(stack)
    with broken(stack, "OutboxFunction"):
        serve(ana, bea, table)
    with failing(stack, "PutItem", Killed(), function="OutboxFunction", times=EVERY_TIME):
        stack.advance(2 * 3600)
    assert "served" not in notices(bea)

    assert [row["replayed"] for row in as_operator(stack, failures.replay)] == [True, True]
    assert notices(bea).count("served") == 1


def test_a_batch_older_than_the_stream_is_kept_until_it_is_discarded(stack):
    ana, bea, table = started_table(stack)
    with broken(stack, "OutboxFunction"):
        serve(ana, bea, table)
    stack.advance(DAY + 60)

    (row,) = as_operator(stack, failures.replay)
    assert (row["replayed"], "24 hours" in row["outcome"]) == (False, True)
    with pytest.raises(Refusal, match="no failure"):
        as_operator(stack, failures.discard, "another")
    assert len(stack.failures) == 1
    as_operator(stack, failures.discard, row["failure"])
    assert stack.failures == []
