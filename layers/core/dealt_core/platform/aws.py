"""AWS clients, made on first use and kept for the life of the instance."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from botocore.config import Config
from botocore.exceptions import ConnectionClosedError
from pynamodb.connection import Connection

from dealt_core.platform.settings import env

# The defaults (15 to 60 seconds) would let one stalled call outlast the gateway.
CONNECT_SECONDS = 1
READ_SECONDS = 2

# Unless it is given one, botocore composes its own twice for every call: a tenth of a play.
USER_AGENT = "dealt"

GATEWAY = "apigatewaymanagementapi"


@cache
def dynamodb() -> Connection:
    connection = Connection(
        region=env.aws_region,
        connect_timeout_seconds=CONNECT_SECONDS,
        read_timeout_seconds=READ_SECONDS,
        # `retry_on_conflict` retries instead: it waits on our clock, and looks at what landed.
        max_retry_attempts=0,
    )
    connection.session.set_default_client_config(Config(user_agent=USER_AGENT))
    connection.client.meta.events.register("before-parse", _take_as_it_is)
    return connection


@cache
def client(service: str, endpoint: str | None = None, read_seconds: int = READ_SECONDS) -> Any:
    """A client that leaves a refusal or a timeout to its caller, who knows what a repeat does."""
    config = Config(
        connect_timeout=CONNECT_SECONDS,
        read_timeout=read_seconds,
        retries={"total_max_attempts": 1, "mode": "standard"},
        user_agent=USER_AGENT,
        parameter_validation=service != GATEWAY,  # it would cost every play
    )
    made = _factory(service)(
        service, region_name=env.aws_region, endpoint_url=endpoint, config=config
    )
    if service == "sesv2":
        # A mail's repeat cannot be told from a new one, so it never risks a stale connection.
        made.meta.events.register("before-call", lambda **_: made.close())
    else:
        made.meta.events.register("needs-retry", _again_if_stale)
    return made


def _factory(service: str) -> Callable[..., Any]:
    # PynamoDB's session has read botocore's endpoint data already; a second would read it again.
    session = dynamodb().session
    if service in (GATEWAY, "sns"):
        return session.create_client  # a frame or a push cannot wait for boto3's import
    import boto3

    return boto3.Session(botocore_session=session).client


def _take_as_it_is(
    response_dict: dict[str, Any], customized_response_dict: dict[str, Any], **_: object
) -> None:
    """botocore would walk each item only to decode binary attributes, and the store has none."""
    if response_dict["status_code"] == 200:
        customized_response_dict.update(json.loads(response_dict["body"]))
        response_dict["body"] = b""


def _again_if_stale(attempts: int, caught_exception: Exception | None, **_: object) -> int | None:
    """A thawed instance may reuse a connection that the other end has dropped meanwhile.

    Gives botocore the seconds to wait before another try, or None for no other.
    """
    return 0 if attempts == 1 and isinstance(caught_exception, ConnectionClosedError) else None
