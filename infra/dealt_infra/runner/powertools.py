"""Powertools assumes one invocation at a time, and keeps its state on classes and resolvers."""

import threading
from abc import ABCMeta
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from aws_lambda_powertools.event_handler.api_gateway import ApiGatewayResolver, BaseRouter, Route
from aws_lambda_powertools.metrics import base as metrics

from dealt_infra.runner.patching import patch


class _PerInvocation:
    """An attribute with a value for each context. Every invocation starts in an empty one."""

    def __init__(self, first: Callable[[], Any] = lambda: None) -> None:
        self._first = first
        self._value: ContextVar[Any] = ContextVar("powertools")

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        try:
            return self._value.get()
        except LookupError:
            self._value.set(self._first())
            return self._value.get()

    def __set__(self, instance: object, value: Any) -> None:
        self._value.set(value)


def keep_invocations_apart() -> None:
    on_the_class = {"current_event": _PerInvocation(), "lambda_context": _PerInvocation()}
    for name, attribute in (on_the_class | {"context": _PerInvocation(dict)}).items():
        setattr(BaseRouter if name in on_the_class else ApiGatewayResolver, name, attribute)
    # Powertools assigns those two on the class itself, which only a metaclass can intercept.
    patch(BaseRouter, "__class__", type("RouterType", (ABCMeta,), on_the_class))

    building = threading.Lock()

    def build_once(route: Route, *arguments: Any, **named: Any) -> None:
        # Two first requests at once would wrap the route in its middleware twice.
        with building:
            if not route._middleware_stack_built:
                build(route, *arguments, **named)

    build = patch(Route, "_build_middleware_stack", build_once)


def redirect(logger: Any, stream: Any) -> None:
    """Send log lines, and metrics, which are printed, to `stream`."""
    logger.registered_handler.stream = stream
    vars(metrics)["print"] = lambda line: stream.write(f"{line}\n")
