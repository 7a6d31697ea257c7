"""Lambda gives each invocation a process to itself. Here they share one, and must not notice.

The environment, botocore's connection to AWS and the log all follow whoever is acting in the
present context. Where nobody is, they behave as they always do.
"""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

REGION = "us-east-1"
ACCOUNT = "000000000000"
ACCESS_KEY = "DEALTLOCALDUMMY"

DUMMY_AWS = {
    "AWS_ACCESS_KEY_ID": ACCESS_KEY,
    "AWS_SECRET_ACCESS_KEY": "dummy",
    "AWS_REGION": REGION,
    "AWS_DEFAULT_REGION": REGION,
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "AWS_EC2_METADATA_DISABLED": "true",
}


def _no_aws(event_name: str, request: Any) -> Any:
    raise RuntimeError(f"{event_name} was stopped: it comes from outside any invocation")


def _no_call(service: str, operation: str, request: dict[str, Any]) -> Any:
    _no_aws(f"{service}.{operation}", request)


@dataclass(frozen=True)
class Actor:
    environment: Mapping[str, str]
    send: Callable[[str, Any], Any] = _no_aws
    log: Callable[[str], object] = print
    call: Callable[[str, str, dict[str, Any]], Any] = _no_call


_actor: ContextVar[Actor | None] = ContextVar("actor", default=None)


@contextmanager
def acting(actor: Actor) -> Iterator[None]:
    os.environ.__class__ = _Environment
    token = _actor.set(actor)
    try:
        yield
    finally:
        _actor.reset(token)


def call(service: str, operation: str, request: dict[str, Any]) -> Any:
    """For a service that botocore does not reach."""
    actor = _actor.get()
    return (actor.call if actor else _no_call)(service, operation, request)


def without_aws() -> AbstractContextManager[None]:
    """For libraries that would otherwise read the user's own AWS profile."""
    return acting(Actor(DUMMY_AWS))


class _Environment(os._Environ[str]):
    def __getitem__(self, name: str) -> str:
        actor = _actor.get()
        return actor.environment[name] if actor else super().__getitem__(name)

    def __iter__(self) -> Iterator[str]:
        actor = _actor.get()
        return iter(actor.environment) if actor else super().__iter__()

    def __len__(self) -> int:
        actor = _actor.get()
        return len(actor.environment) if actor else super().__len__()


class _Log:
    def write(self, text: str) -> None:
        if actor := _actor.get():
            actor.log(text)
        else:
            sys.stdout.write(text)

    def flush(self) -> None:
        pass


def _before_send(event_name: str, request: Any, **_: Any) -> Any:
    if actor := _actor.get():
        return actor.send(event_name, request)
    # A client made in an invocation and used outside one, as from a thread of its own.
    if ACCESS_KEY in str(request.headers.get("Authorization")):
        _no_aws(event_name, request)
    return None


def _choose_signer(**_: Any) -> Any:
    """A call that stays in the process needs no signature, which is a tenth of its time."""
    return import_module("botocore").UNSIGNED if _actor.get() else None


@cache
def prepare() -> None:
    """Once for the life of the process."""
    with without_aws():
        import botocore.handlers

        from dealt_core.platform import aws, logs
        from dealt_infra.runner import powertools

    # Every session made from now on has the hooks, so clients made before must go.
    botocore.handlers.BUILTIN_HANDLERS.append(("before-send", _before_send))
    botocore.handlers.BUILTIN_HANDLERS.insert(0, ("choose-signer", _choose_signer))
    aws.dynamodb.cache_clear()
    aws.client.cache_clear()
    powertools.keep_invocations_apart()
    powertools.redirect(logs.logger, _Log())
