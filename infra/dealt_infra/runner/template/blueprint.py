"""What the resolved template says of functions, routes, roles and triggers."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.process import REGION
from dealt_infra.runner.template import source
from dealt_infra.runner.template.resolver import Resolver, arn, attributes

LATEST = "$LATEST"

# Unlike a deployment's, so that mail and pushes can be tried with no set-up.
LOCAL_PARAMETERS = {
    "SenderAddress": "dealt@example.com",
    "ApnsApplicationArn": arn("sns", "app/APNS/dealt-local"),
    "FcmApplicationArn": arn("sns", "app/GCM/dealt-local"),
}


@dataclass(frozen=True)
class Role:
    arn: str
    trusted: list[dict[str, Any]]
    statements: list[dict[str, Any]]


@dataclass(frozen=True)
class Function:
    logical: str
    name: str
    arn: str
    invoked_arn: str  # its alias's, if it has one
    handler: str
    memory: int
    timeout: int
    environment: dict[str, str]
    role: Role
    retries: int  # of an asynchronous invocation
    on_failure: str | None


class Blueprint:
    """Shared between stacks, so nothing may change it."""

    def __init__(self, parameters: Mapping[str, str], path: Path | None = None) -> None:
        given = {**LOCAL_PARAMETERS, **parameters}
        resolver = Resolver(source.transformed(given, path), given)
        self.parameters = resolver.parameters
        self.resources = resolver.section("Resources")
        self.outputs = {name: out["Value"] for name, out in resolver.section("Outputs").items()}
        self.roles = {
            self.attribute(logical, "Arn"): self._role(logical, properties)
            for logical, properties in self.all("AWS::IAM::Role").items()
        }
        self.functions = {
            logical: self._function(logical, properties)
            for logical, properties in self.all("AWS::Lambda::Function").items()
        }
        ((table, self.table),) = self.all("AWS::DynamoDB::Table").items()
        self.table_name = self.attribute(table)
        (self.mapping,) = self.all("AWS::Lambda::EventSourceMapping").values()
        for logical, api in self.all("AWS::ApiGatewayV2::Api").items():
            if api.get("ProtocolType") == "WEBSOCKET":
                self._read_socket_api(self.attribute(logical), api)
            else:
                self._read_http_api(self.attribute(logical), api["Body"])

    def all(self, kind: str) -> dict[str, dict[str, Any]]:
        """The properties of each resource of one type, by logical id."""
        found = self.resources.items()
        return {logical: r.get("Properties", {}) for logical, r in found if r["Type"] == kind}

    def attribute(self, logical: str, name: str = "Ref") -> str:
        return attributes(logical, self.resources[logical]["Type"])[name]

    def names(self, kind: str, attribute: str = "Ref") -> list[str]:
        return [self.attribute(logical, attribute) for logical in self.all(kind)]

    def function(self, reference: str) -> Function | None:
        """By logical id, name, its own or its alias's ARN, or API Gateway's URI for it."""
        reference = re.sub(r".*/functions/(.*)/invocations", r"\1", reference)
        known = self.functions.values()
        reference = reference.removesuffix(f":{LATEST}")
        named = (f for f in known if reference in (f.logical, f.name, f.arn, f.invoked_arn))
        return next(named, None)

    def require_function(self, reference: str) -> Function:
        if function := self.function(reference):
            return function
        raise LookupError(f"{reference} is not among {', '.join(self.functions)}")

    def _role(self, logical: str, properties: dict[str, Any]) -> Role:
        attached = self.all("AWS::IAM::Policy").values()
        policies = [
            *properties.get("Policies", []),
            *(policy for policy in attached if self.attribute(logical) in policy["Roles"]),
        ]
        return Role(
            arn=self.attribute(logical, "Arn"),
            trusted=properties["AssumeRolePolicyDocument"]["Statement"],
            statements=[s for policy in policies for s in policy["PolicyDocument"]["Statement"]],
        )

    def _function(self, logical: str, properties: dict[str, Any]) -> Function:
        name = self.attribute(logical)
        configs = self.all("AWS::Lambda::EventInvokeConfig").values()
        aliases = self.all("AWS::Lambda::Alias").values()
        qualifier = next((a["Name"] for a in aliases if a["FunctionName"] == name), LATEST)
        own = (c for c in configs if (c["FunctionName"], c["Qualifier"]) == (name, qualifier))
        later, function_arn = next(own, {}), self.attribute(logical, "Arn")
        variables = properties.get("Environment", {}).get("Variables", {})
        return Function(
            logical=logical,
            name=name,
            arn=function_arn,
            invoked_arn=f"{function_arn}:{qualifier}".removesuffix(f":{LATEST}"),
            handler=properties["Handler"],
            memory=int(properties.get("MemorySize", 128)),
            timeout=int(properties.get("Timeout", 3)),
            environment={variable: str(value) for variable, value in variables.items()},
            role=self.roles[properties["Role"]],
            retries=int(later.get("MaximumRetryAttempts", 2)),
            on_failure=failure_destination(later),
        )

    def _read_http_api(self, api: str, body: dict[str, Any]) -> None:
        self.http_api = api
        self.cors: dict[str, Any] = body.get("x-amazon-apigateway-cors", {})
        self.http_routes = {
            f"{method.upper()} {path}": self.require_function(
                operation["x-amazon-apigateway-integration"]["uri"]
            )
            for path, operations in body["paths"].items()
            for method, operation in operations.items()
        }
        _require_one_variable_at_each_level(body["paths"])

    def _read_socket_api(self, api: str, properties: dict[str, Any]) -> None:
        self.socket_api = api
        self.route_field: str = properties["RouteSelectionExpression"].split(".")[-1]
        stages = self.all("AWS::ApiGatewayV2::Stage").values()
        self.socket_stage: str = next(s["StageName"] for s in stages if s["ApiId"] == api)
        targets = {
            f"integrations/{self.attribute(logical)}": integration["IntegrationUri"]
            for logical, integration in self.all("AWS::ApiGatewayV2::Integration").items()
        }
        self.socket_routes = {
            route["RouteKey"]: self.require_function(targets[route["Target"]])
            for route in self.all("AWS::ApiGatewayV2::Route").values()
            if route["ApiId"] == api
        }


def _require_one_variable_at_each_level(paths: Iterable[str]) -> None:
    """API Gateway refuses /a/{b} beside /a/{c} or /a/{c+}, with a ConflictException."""
    first_at: dict[str, tuple[str, str]] = {}
    for path in paths:
        for variable in re.finditer(r"\{.*?\}", path):
            name, other = first_at.setdefault(path[: variable.start()], (variable[0], path))
            if name != variable[0]:
                raise RunnerError(
                    f"API Gateway would refuse {path} beside {other}:"
                    " a path can have only one variable at each level."
                )


def gateway_host(api: str) -> str:
    return f"{api}.execute-api.{REGION}.amazonaws.com"


def failure_destination(properties: dict[str, Any]) -> str | None:
    on_failure: dict[str, str] = properties.get("DestinationConfig", {}).get("OnFailure", {})
    return on_failure.get("Destination")


def load(parameters: Mapping[str, str] | None = None, path: Path | None = None) -> Blueprint:
    return _load(tuple(sorted((parameters or {}).items())), path)


@cache
def _load(parameters: tuple[tuple[str, str], ...], path: Path | None) -> Blueprint:
    try:
        return Blueprint(dict(parameters), path)
    except (LookupError, StopIteration, ValueError) as error:
        shape = "one table with one stream consumer, an HTTP API and a WebSocket API"
        raise RunnerError(f"The template must describe {shape} ({error!r}).") from error
