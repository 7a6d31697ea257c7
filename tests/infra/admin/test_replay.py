from datetime import timedelta
from unittest.mock import Mock, patch

import pytest

from dealt_core.admin.answers import Refusal
from dealt_core.workflows import accounts
from dealt_infra.admin import failures
from dealt_infra.admin.target import Target
from dealt_infra.runner.errors import Killed
from tests.support.admin import admin, notices, serve, started_table
from tests.support.faults import EVERY_TIME, failing
from tests.support.server import Server

DAY = 86400


def broken(stack, function):
    return patch.dict(stack.lambdas.stand_ins, {function: Mock(side_effect=Killed)})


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


def test_a_job_that_ttl_removed_while_the_outbox_was_down_comes_back(stack):
    ana, bea, table = started_table(stack)
    with broken(stack, "OutboxFunction"):
        serve(ana, bea, table)
    with failing(stack, "PutItem", Killed(), function="OutboxFunction", times=EVERY_TIME):
        stack.advance(2 * 3600)
    assert "served" not in notices(bea)

    assert [row["replayed"] for row in as_operator(stack, failures.replay)] == [True, True]
    assert notices(bea).count("served") == 1


def test_a_job_older_than_the_stream_is_found_in_the_table(stack):
    ana, bea, table = started_table(stack)
    stack.removes_expired = False  # DynamoDB can take days
    with broken(stack, "OutboxFunction"):
        serve(ana, bea, table)
    stack.clock.move_to(stack.now + timedelta(seconds=DAY + 60))
    stack.deliver = False

    old, found = as_operator(stack, failures.replay)
    assert (old["replayed"], "24 hours" in old["outcome"]) == (True, True)
    assert found["outcome"] == "other jobs back on the stream: 1"
    stack.drain()
    assert (notices(bea).count("served"), stack.failures) == (1, [])


def test_a_failure_is_kept_until_it_is_discarded(stack):
    started_table(stack)
    with broken(stack, "DeadlinesFunction"):
        stack.scheduler.fire(stack.schedules[0]["name"], keep=True)
        stack.advance(200)
    (row,) = as_operator(stack, failures.listing)
    with pytest.raises(Refusal, match="no failure"):
        as_operator(stack, failures.discard, "another")
    assert len(stack.failures) == 1
    as_operator(stack, failures.discard, row["failure"])
    assert stack.failures == []


@pytest.mark.parametrize(("days_down", "replayed"), [(1.5, False), (8, False), (45, True)])
def test_a_deletion_outlasts_any_outage_of_the_outbox(stack, monkeypatch, days_down, replayed):
    ana, bea, table = started_table(stack)
    monkeypatch.setattr(accounts, "run_inline", lambda *_, **__: None)  # the request died there
    with broken(stack, "OutboxFunction"):
        ana.ok("DELETE", "/v1/me")
        stack.advance(days_down * DAY)
    stack.troubles.clear()
    assert [item for item in stack.items() if ana.id in item["pk"]["S"]]

    if replayed:
        as_operator(stack, failures.replay)
    else:
        stack.advance(21 * DAY)
    assert not [item for item in stack.items() if ana.id in item["pk"]["S"]]
    assert "Ana" not in [seat["name"] for seat in bea.ok("GET", table)["players"]]
