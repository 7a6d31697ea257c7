"""The routes in template.yaml, written from the handlers that answer them."""

import re
from collections.abc import Iterable
from importlib import import_module

from dealt_crapette.frames import Action
from tools.contract.openapi import draft, routes
from tools.contract.schemas import ContractError

_EVENTS = re.compile(
    r"(?P<head>^      Handler: (?P<module>[\w.]+)\.\w+\n(?:      .*\n)*?"
    r"      Events:  # written by `make contract`\n)(?P<events>(?:        .*\n)*)",
    re.MULTILINE,
)
_EVENT = re.compile(r'(\w+): \{Type: HttpApi, .*Method: (\w+), Path: "(.*)"')
_SOCKET_ROUTES = re.compile(r"(?<=  # The routes are written by `make contract`\.\n)(?:  .*\n)*")
_STAGE_NEEDS = re.compile(r"(?<=    DependsOn:  # written by `make contract`\n)(?:      - .*\n)*")


def with_routes(template: str) -> str:
    keys = ["$connect", "$disconnect", "$default", *Action]
    socket = {f"Socket{_pascal(key)}Route": key for key in keys}
    template = _SOCKET_ROUTES.sub("".join(map(_socket_route, socket, keys)), template)
    template = _STAGE_NEEDS.sub("".join(f"      - {name}\n" for name in socket), template)
    return _EVENTS.sub(_events, template)


def _events(found: re.Match[str]) -> str:
    """A route keeps its event's name, since SAM makes a logical id of it."""
    named = {f"{method} {path}": name for name, method, path in _EVENT.findall(found["events"])}
    answered = _answered_by(found["module"], named)
    events = {route: named.get(route, _pascal(words)) for route, words in answered.items()}
    if len(set(events.values())) < len(events):
        raise ContractError(f"Two routes of {found['module']} would share an event's name.")
    by_path = sorted(events, key=lambda route: route.split()[::-1])
    return found["head"] + "".join(_event(events[route], *route.split()) for route in by_path)


def _answered_by(module: str, otherwise: Iterable[str]) -> dict[str, str]:
    """A handler has a resolver, `app`, or lists its `ROUTES`. Each comes with words to name it."""
    handler = import_module(module)
    if app := getattr(handler, "app", None):
        return {route: operation["operationId"] for route, operation in routes(draft(app))}
    return {route: route for route in getattr(handler, "ROUTES", otherwise)}


def _event(name: str, method: str, path: str) -> str:
    properties = f'{{ApiId: !Ref HttpApi, Method: {method}, Path: "{path}"}}'
    return f"        {name}: {{Type: HttpApi, Properties: {properties}}}\n"


def _socket_route(name: str, key: str) -> str:
    target = '!Sub "integrations/${SocketIntegration}"'
    return (
        f"  {name}:\n    Type: AWS::ApiGatewayV2::Route\n"
        f"    Properties: {{ApiId: !Ref SocketApi, RouteKey: {key}, Target: {target}}}\n"
    )


def _pascal(words: str) -> str:
    return "".join(word.capitalize() for word in re.findall(r"[A-Za-z0-9]+", words))
