"""CloudFormation's part: parameters, conditions, intrinsic functions, and names for resources."""

import re
from collections.abc import Mapping
from typing import Any

from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.process import ACCOUNT, REGION

STACK_NAME = "dealt-local"

_NO_VALUE = object()
_PSEUDO = {
    "AWS::AccountId": ACCOUNT,
    "AWS::NoValue": _NO_VALUE,
    "AWS::Partition": "aws",
    "AWS::Region": REGION,
    "AWS::StackName": STACK_NAME,
    "AWS::URLSuffix": "amazonaws.com",
}


def arn(service: str, resource: str) -> str:
    return f"arn:aws:{service}:{'' if service == 'iam' else REGION}:{ACCOUNT}:{resource}"


def attributes(logical: str, kind: str) -> dict[str, str]:
    """What `Ref` and `Fn::GetAtt` give for a resource."""
    name = f"{STACK_NAME}-{logical}"
    match kind:
        case "AWS::DynamoDB::Table":
            table = arn("dynamodb", f"table/{name}")
            stream = f"{table}/stream/2027-01-01T00:00:00.000"
            return {"Ref": name, "Arn": table, "StreamArn": stream}
        case "AWS::Lambda::Function":
            return {"Ref": name, "Arn": arn("lambda", f"function:{name}")}
        case "AWS::Lambda::Version":
            return {"Ref": name, "Version": "1"}
        case "AWS::Lambda::Alias":
            function, _, alias = name.rpartition("Alias")  # as SAM names them
            return {"Ref": arn("lambda", f"function:{function}:{alias}")}
        case "AWS::IAM::Role":
            return {"Ref": name, "Arn": arn("iam", f"role/{name}")}
        case "AWS::SNS::Topic":
            return {"Ref": arn("sns", name), "TopicArn": arn("sns", name), "TopicName": name}
        case "AWS::SQS::Queue":
            url = f"https://sqs.{REGION}.amazonaws.com/{ACCOUNT}/{name}"
            return {"Ref": url, "QueueUrl": url, "Arn": arn("sqs", name), "QueueName": name}
        case "AWS::Scheduler::ScheduleGroup":
            return {"Ref": name, "Arn": arn("scheduler", f"schedule-group/{name}")}
        case "AWS::Logs::LogGroup":
            return {"Ref": name, "Arn": arn("logs", f"log-group:{name}:*")}
        case "AWS::ApiGatewayV2::Api":
            return {"Ref": logical.lower()}
        case "AWS::ApiGatewayV2::DomainName":
            return {"Ref": name, "RegionalDomainName": "d-local.invalid"}
    return {"Ref": name}


class Resolver:
    def __init__(self, template: dict[str, Any], given: Mapping[str, str]) -> None:
        self._template = template
        self.parameters = _parameters(template.get("Parameters", {}), given)
        for rule in template.get("Rules", {}).values():
            if self.value(rule.get("RuleCondition", True)):
                for assertion in rule["Assertions"]:
                    if not self.value(assertion["Assert"]):
                        raise RunnerError(assertion["AssertDescription"])

    def section(self, name: str) -> dict[str, Any]:
        """The resources or the outputs whose conditions hold, with no intrinsic left in them."""
        return {
            logical: self.value(entry)
            for logical, entry in self._template.get(name, {}).items()
            if "Condition" not in entry or self._holds(entry["Condition"])
        }

    def value(self, node: Any) -> Any:
        if isinstance(node, list):
            return [value for value in map(self.value, node) if value is not _NO_VALUE]
        if not isinstance(node, dict):
            return node
        if len(node) == 1:
            ((name, argument),) = node.items()
            if name == "Ref" or name.startswith("Fn::"):
                return self._intrinsic(name, argument)
            if name == "Condition" and isinstance(argument, str):
                return self._holds(argument)
        values = ((name, self.value(child)) for name, child in node.items())
        return {name: value for name, value in values if value is not _NO_VALUE}

    def _holds(self, condition: str) -> bool:
        return bool(self.value(self._template["Conditions"][condition]))

    def _intrinsic(self, name: str, argument: Any) -> Any:
        if name == "Fn::If":
            return self.value(argument[1 if self._holds(argument[0]) else 2])
        match name, self.value(argument):
            case (("Ref" | "Fn::GetAtt"), str(target)):
                return self._named(target)
            case "Fn::GetAtt", [logical, attribute]:
                return self._named(f"{logical}.{attribute}")
            case "Fn::Sub", str(text):
                return self._substituted(text, {})
            case "Fn::Sub", [text, variables]:
                return self._substituted(text, variables)
            case "Fn::Join", [glue, parts]:
                return glue.join(parts)
            case "Fn::Split", [glue, text]:
                return text.split(glue)
            case "Fn::Select", [index, choices]:
                return choices[int(index)]
            case "Fn::Equals", [left, right]:
                return str(left) == str(right)
            case "Fn::Not", [truth]:
                return not truth
            case "Fn::And", truths:
                return all(truths)
            case "Fn::Or", truths:
                return any(truths)
        raise RunnerError(f"template.yaml uses {name}, which the runner cannot resolve.")

    def _substituted(self, text: str, variables: dict[str, str]) -> str:
        def fill(found: re.Match[str]) -> str:
            return str(variables[found[1]] if found[1] in variables else self._named(found[1]))

        return re.sub(r"\$\{([^!}][^}]*)\}", fill, text).replace("${!", "${")

    def _named(self, name: str) -> Any:
        if name in _PSEUDO:
            return _PSEUDO[name]
        if name in self.parameters:
            return self.parameters[name]
        logical, _, attribute = name.partition(".")
        try:
            kind = self._template["Resources"][logical]["Type"]
            return attributes(logical, kind)[attribute or "Ref"]
        except KeyError:
            raise RunnerError(f"template.yaml refers to {name}, which is unknown.") from None


def check_parameters(declared: dict[str, Any], given: Mapping[str, str]) -> None:
    for name, value in given.items():
        if name not in declared:
            raise RunnerError(f"There is no parameter {name}. There are: {', '.join(declared)}.")
        if wanted := _unmet(declared[name], value):
            raise RunnerError(f"The parameter {name} must {wanted}.")


def _parameters(declared: dict[str, Any], given: Mapping[str, str]) -> dict[str, str]:
    for name, rules in declared.items():
        if name not in given and "Default" not in rules:
            raise RunnerError(f"The parameter {name} needs a value.")
    return {name: str(given.get(name, rules.get("Default"))) for name, rules in declared.items()}


def _unmet(rules: dict[str, Any], value: str) -> str | None:
    allowed = [str(choice) for choice in rules.get("AllowedValues", [])]
    if allowed and value not in allowed:
        return f"be one of {', '.join(allowed)}"
    if not re.fullmatch(rules.get("AllowedPattern", "(?s).*"), value):
        return f"match {rules['AllowedPattern']}"
    if rules["Type"] == "Number" and not re.fullmatch(r"-?\d+(\.\d+)?", value):
        return "be a number"
    if len(value) > int(rules.get("MaxLength", len(value))):
        return f"have at most {rules['MaxLength']} characters"
    if "MinValue" in rules and float(value) < float(rules["MinValue"]):
        return f"be at least {rules['MinValue']}"
    return None
