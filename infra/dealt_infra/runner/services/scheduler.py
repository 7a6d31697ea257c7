"""EventBridge Scheduler's one-time schedules."""

import json
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from dealt_infra.runner.clocks import Agenda
from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.journal import Row
from dealt_infra.runner.permissions import Need, allowing, trusts
from dealt_infra.runner.services.lambdas import Lambdas
from dealt_infra.runner.template.resolver import arn

SCHEDULES = "schedules"


class Scheduler:
    def __init__(self, stack_context: StackContext, lambdas: Lambdas) -> None:
        self._stack_context, self._lambdas = stack_context, lambdas
        self._groups = ["default", *stack_context.blueprint.names("AWS::Scheduler::ScheduleGroup")]
        self._schedules = stack_context.journal.shelf(SCHEDULES)
        self.agenda = Agenda()
        for name, schedule in self._schedules.items():
            self._expect(name, schedule)

    @property
    def pending(self) -> list[Json]:
        """Soonest first. A name includes its group's."""
        with self._stack_context.journal.lock:
            waiting = [(_time(s), n, s) for n, s in self._schedules.items() if _enabled(s)]
        return [
            {
                "name": name,
                "at": f"{at:%Y-%m-%dT%H:%M:%SZ}",
                "function": self._stack_context.blueprint.require_function(
                    s["Target"]["Arn"]
                ).logical,
                "input": json.loads(s["Target"].get("Input", "{}")),
            }
            for at, name, s in sorted(waiting)
        ]

    def fire_next(self) -> bool:
        with self._stack_context.journal.lock:
            name = self.agenda.due(self._stack_context.epoch())
            if name:
                self.fire(name)
            return name is not None

    def fire(self, name: str, *, keep: bool = False) -> None:
        """Queue its invocation, due or not. With `keep` it will fire again."""
        with self._stack_context.journal.lock:
            schedule = self._schedules[name]
            target = schedule["Target"]
            role = self._stack_context.blueprint.roles[target["RoleArn"]]
            deleted = schedule.get("ActionAfterCompletion") == "DELETE"
            after = schedule if keep else None if deleted else schedule | {"State": "DISABLED"}
            spent = Row(SCHEDULES, name, after)
            if allowing(role, Need("lambda:InvokeFunction", target["Arn"])):
                function = self._stack_context.blueprint.require_function(target["Arn"])
                self._lambdas.queue(function, json.loads(target.get("Input", "{}")), spent)
            else:
                self._stack_context.report(f"{role.arn} may not invoke {target['Arn']}")
                self._stack_context.journal.commit(spent)
            self._expect(name, after)

    def drop(self, name: str) -> None:
        with self._stack_context.journal.lock:
            self._stack_context.journal.commit(Row(SCHEDULES, name, None))
            self._expect(name, None)

    def handle(self, call: Call) -> Json:
        request = call.request
        request.pop("ClientToken", None)  # botocore makes up a new one each time
        name, group = _full_name(request), request.get("GroupName", "default")
        if not re.fullmatch(r"[0-9a-zA-Z_.-]{1,64}", request["Name"]):
            raise _invalid(f"Invalid name {request['Name']}")
        if group not in self._groups:
            raise AwsError("ResourceNotFoundException", f"No schedule group {group}.", 404)
        with self._stack_context.journal.lock:
            if call.operation == "CreateSchedule":
                return self._create(name, request)
            if call.operation != "DeleteSchedule":
                raise _invalid(f"The runner has no {call.operation}")
            if name not in self._schedules:
                raise AwsError("ResourceNotFoundException", f"No schedule {name}.", 404)
            self.drop(name)
            return {}

    def _create(self, name: str, request: Json) -> Json:
        self._check(request)
        if name in self._schedules:
            raise AwsError("ConflictException", f"Schedule {request['Name']} already exists.", 409)
        self._stack_context.journal.commit(Row(SCHEDULES, name, request))
        self._expect(name, request)
        return {"ScheduleArn": arn("scheduler", f"schedule/{name}")}

    def _check(self, request: Json) -> None:
        expression, target = request.get("ScheduleExpression", ""), request.get("Target", {})
        if not re.fullmatch(r"at\(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\)", expression):
            raise _invalid(f"Invalid Schedule Expression {expression}.")
        try:
            _time(request)
        except (ValueError, KeyError):
            raise _invalid(f"Invalid time or time zone in {expression}.") from None
        if request.get("FlexibleTimeWindow", {}).get("Mode") not in ("OFF", "FLEXIBLE"):
            raise _invalid("FlexibleTimeWindow needs a Mode.")
        functions = self._stack_context.blueprint.functions.values()
        if not any(target.get("Arn") in (f.arn, f.invoked_arn) for f in functions):
            raise _invalid("The target must be the ARN of one of the stack's functions.")
        role = self._stack_context.blueprint.roles.get(target.get("RoleArn", ""))
        if role is None or not trusts(role, "scheduler.amazonaws.com"):
            raise _invalid("The execution role must allow EventBridge Scheduler to assume it.")
        try:
            json.loads(target.get("Input", "{}"))
        except ValueError:
            raise _invalid("The Input of a Lambda target must be JSON.") from None

    def _expect(self, name: str, schedule: Json | None) -> None:
        at = _time(schedule).timestamp() if schedule and _enabled(schedule) else None
        self.agenda.set(name, at)


def _full_name(request: Json) -> str:
    return f"{request.get('GroupName', 'default')}/{request['Name']}"


def _enabled(schedule: Json) -> bool:
    return schedule.get("State") != "DISABLED"


def _time(schedule: Json) -> datetime:
    zone = schedule.get("ScheduleExpressionTimezone", "UTC")
    local = datetime.fromisoformat(schedule["ScheduleExpression"][3:-1])
    return local.replace(tzinfo=UTC if zone == "UTC" else ZoneInfo(zone)).astimezone(UTC)


def _invalid(message: str) -> AwsError:
    return AwsError("ValidationException", message)
