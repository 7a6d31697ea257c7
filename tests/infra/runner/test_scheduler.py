import json

import pytest

from dealt_core import clock
from dealt_core.platform import aws
from tests.support.raw_aws import call, put, refused, schedule, stand_in


def create(stack, **changes):
    call(stack, "scheduler", "create_schedule", **schedule(stack, **changes))


def test_a_schedule_fires_once_at_its_time_and_deletes_itself(stack):
    events = stand_in(stack, "DeadlinesFunction")
    create(stack, Target={"Input": '{"n": 1}'})
    stack.advance(599)
    assert (events, [one["at"] for one in stack.schedules]) == ([], ["2027-01-01T12:10:00Z"])
    stack.advance(86400)
    assert (events, stack.schedules) == ([{"n": 1}], [])
    create(stack)  # the name is free again


def test_a_name_stays_taken_unless_the_schedule_deletes_itself(stack):
    events = stand_in(stack, "DeadlinesFunction")
    create(stack, ActionAfterCompletion="NONE")
    stack.advance(86400)
    with refused("ConflictException"):
        create(stack)
    assert len(events) == 1


def test_the_time_is_read_in_the_schedules_zone(stack):
    create(stack, at="2027-01-02T12:00:00", ScheduleExpressionTimezone="Europe/Madrid")
    assert stack.schedules[0]["at"] == "2027-01-02T11:00:00Z"


@pytest.mark.parametrize(
    "changes",
    [
        {"Name": "TABLE#1"},
        {"Name": "x" * 65},
        {"at": "2027-01-01T12:10:00Z"},
        {"at": "2027-01-01T12:10:00.5"},
        {"at": "2027-02-30T12:10:00"},
        {"ScheduleExpressionTimezone": "Mars/Olympus"},
        {"Target": {"Input": "not json"}},
        {"Target": {"Arn": "dealt-local-DeadlinesFunction"}},
        {"Target": {"RoleArn": "arn:aws:iam::000000000000:role/dealt-local-CardsFunctionRole"}},
    ],
    ids=str,
)
def test_what_scheduler_would_refuse_is_refused(stack, changes):
    with refused("ValidationException"):
        create(stack, **changes)
    assert stack.schedules == []


def test_the_group_must_exist(stack):
    with refused("ResourceNotFoundException"):
        create(stack, GroupName="other")


def test_the_role_must_be_allowed_to_invoke_the_target(stack):
    events = stand_in(stack, "CardsFunction")
    create(stack, Target={"Arn": stack.blueprint.functions["CardsFunction"].arn})
    stack.advance(600)
    assert events == []
    assert "may not invoke" in stack.troubles.pop()


def test_a_leap_stops_at_each_deadline_in_order_even_those_made_on_the_way(stack):
    seen = []

    def note(event):
        seen.append(f"{clock.now():%H:%M}")
        if "Records" in event:
            aws.client("scheduler").create_schedule(**schedule(stack, "2027-01-01T12:25:00"))

    stand_in(stack, "DeadlinesFunction", note)
    stand_in(stack, "OutboxFunction", note)
    create(stack, Name="late", at="2027-01-01T12:30:00")
    create(stack, Name="soon", at="2027-01-01T12:10:00")
    put(stack, "a", kind="table", ttl=int(stack.now.timestamp()) + 20 * 60)
    assert f"{stack.advance(3600):%H:%M}" == "13:00"
    assert seen == ["12:10", "12:20", "12:25", "12:30"]


def test_a_failing_function_is_retried_twice_and_then_its_event_goes_to_the_queue(stack):
    times = []
    stand_in(stack, "DeadlinesFunction", lambda _: times.append(f"{clock.now():%M}") or 1 / 0)
    create(stack, Target={"Input": json.dumps({"table": "t"})})
    stack.advance(3600)
    assert times == ["10", "11", "13"]
    (message,) = stack.failures
    assert message["requestPayload"] == {"table": "t"}
    assert message["requestContext"]["condition"] == "RetriesExhausted"
    assert message["responsePayload"]["errorType"] == "ZeroDivisionError"
    stack.troubles.clear()


def test_a_caller_can_double_and_lose_schedules(stack):
    events = stand_in(stack, "DeadlinesFunction")
    for name in ("doubled", "lost"):
        create(stack, Name=name, Target={"Input": json.dumps(name)})
    doubled, lost = (one["name"] for one in stack.schedules)
    stack.scheduler.fire(doubled, keep=True)
    stack.scheduler.drop(lost)
    stack.advance(600)
    assert events == ["doubled", "doubled"]
