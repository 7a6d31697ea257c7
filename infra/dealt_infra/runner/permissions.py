"""IAM: what a call needs, and whether a role's policies grant it."""

import re
from dataclasses import dataclass, field
from email.utils import parseaddr
from functools import cache
from typing import Any, NamedTuple

from dealt_infra.runner.context import Call
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.process import ACCOUNT
from dealt_infra.runner.template.blueprint import Role
from dealt_infra.runner.template.resolver import arn

_IN_TRANSACTION = {
    "ConditionCheck": "ConditionCheckItem",
    "Delete": "DeleteItem",
    "Get": "GetItem",
    "Put": "PutItem",
    "Update": "UpdateItem",
}
_SOCKET_METHODS = {"PostToConnection": "POST", "DeleteConnection": "DELETE", "GetConnection": "GET"}


@dataclass(frozen=True)
class Need:
    action: str
    resource: str
    context: dict[str, str] = field(default_factory=dict)


class Grant(NamedTuple):
    """One action on one resource, as a policy spells them."""

    action: str
    resource: str


def needs(call: Call) -> list[Need]:
    request, operation = call.request, call.operation
    match call.service:
        case "dynamodb":
            return [
                Need(f"dynamodb:{action}", arn("dynamodb", f"table/{table}"))
                for action, table in dict.fromkeys(_table_actions(operation, request))
            ]
        case "apigatewaymanagementapi":
            path = f"{request['Stage']}/{_SOCKET_METHODS[operation]}/@connections/{{connectionId}}"
            resource = arn("execute-api", f"{request['ApiId']}/{path}")
            return [Need("execute-api:ManageConnections", resource)]
        case "sesv2":
            sender = parseaddr(request.get("FromEmailAddress", ""))[1]
            # As in the sandbox, where every account starts: recipients are identities too.
            people = [sender, *recipients(request)]
            resources = [f"identity/{parseaddr(person)[1]}" for person in people]
            if settings := request.get("ConfigurationSetName"):
                resources.append(f"configuration-set/{settings}")
            context = {"ses:FromAddress": sender}
            return [Need(f"ses:{operation}", arn("ses", one), context) for one in resources]
        case "scheduler":
            name = f"schedule/{request.get('GroupName', 'default')}/{request['Name']}"
            found = [Need(f"scheduler:{operation}", arn("scheduler", name))]
            if role := request.get("Target", {}).get("RoleArn"):
                passed = {"iam:PassedToService": "scheduler.amazonaws.com"}
                found.append(Need("iam:PassRole", role, passed))
            return found
        case "sqs":
            queue = request.get("QueueUrl", "").rpartition("/")[2]
            return [Need(f"sqs:{operation}", arn("sqs", queue))]
        case "sns":
            # Only "*" is sure to cover the calls that manage mobile endpoints.
            target = request.get("TopicArn") or request.get("TargetArn") or "*"
            return [Need(f"sns:{operation}", target)]
    return [Need(f"{call.service}:{operation}", "*")]


def recipients(request: dict[str, Any]) -> list[str]:
    return [address for some in request.get("Destination", {}).values() for address in some]


def _table_actions(operation: str, request: dict[str, Any]) -> list[tuple[str, str]]:
    if "TransactItems" in request:
        actions = (pair for action in request["TransactItems"] for pair in action.items())
        return [(_IN_TRANSACTION[verb], write["TableName"]) for verb, write in actions]
    if "RequestItems" in request:
        return [(operation, table) for table in request["RequestItems"]]
    index = f"/index/{request['IndexName']}" if "IndexName" in request else ""
    return [(operation, request.get("TableName", "*") + index)]


def allowing(role: Role, need: Need) -> list[Grant]:
    """The grants that allow it. None do if any statement denies it."""
    found = []
    for statement in role.statements:
        for grant in _grants(statement):
            applies = (
                _like(grant.action.lower(), need.action.lower())
                and _like(grant.resource, need.resource)
                and _conditions_hold(statement, need.context)
            )
            if applies and statement["Effect"] == "Deny":
                return []
            if applies:
                found.append(grant)
    return found


def granted(role: Role) -> set[Grant]:
    return {grant for s in role.statements if s["Effect"] == "Allow" for grant in _grants(s)}


def trusts(role: Role, service: str) -> bool:
    return any(
        statement["Effect"] == "Allow"
        and service in _listed(statement["Principal"].get("Service", []))
        and _conditions_hold(statement, {"aws:SourceAccount": ACCOUNT})
        for statement in role.trusted
    )


def _grants(statement: dict[str, Any]) -> list[Grant]:
    if "Action" not in statement or "Resource" not in statement:
        raise RunnerError("The runner can judge only statements with an Action and a Resource.")
    resources = _listed(statement["Resource"])
    return [Grant(action, one) for action in _listed(statement["Action"]) for one in resources]


def _conditions_hold(statement: dict[str, Any], context: dict[str, str]) -> bool:
    known = {key.lower(): value for key, value in context.items()}
    for operator, tests in statement.get("Condition", {}).items():
        if operator not in ("StringEquals", "StringLike", "ArnEquals", "ArnLike"):
            raise RunnerError(f"The runner cannot judge the condition {operator}.")
        fits = str.__eq__ if operator == "StringEquals" else _like
        for key, wanted in tests.items():
            value = known.get(key.lower())
            if value is None or not any(fits(choice, value) for choice in _listed(wanted)):
                return False
    return True


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _like(pattern: str, text: str) -> bool:
    return _wildcards(pattern).fullmatch(text) is not None


@cache
def _wildcards(pattern: str) -> re.Pattern[str]:
    return re.compile(re.escape(pattern).replace(r"\*", ".*").replace(r"\?", "."), re.DOTALL)
