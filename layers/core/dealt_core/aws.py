"""AWS clients, made on first use and kept for the life of the instance."""

from functools import cache
from typing import Any

from botocore.config import Config
from pynamodb.connection import Connection

from dealt_core import settings

# The defaults (15 to 60 seconds) would let one stalled call outlast the gateway.
CONNECT_SECONDS = 1
READ_SECONDS = 2


@cache
def dynamodb() -> Connection:
    return Connection(
        region=settings.required("AWS_REGION"),
        connect_timeout_seconds=CONNECT_SECONDS,
        read_timeout_seconds=READ_SECONDS,
        # `races.until_won` retries instead: it waits on our clock, and looks at what landed.
        max_retry_attempts=0,
    )


@cache
def client(service: str, endpoint: str | None = None, read_seconds: int = READ_SECONDS) -> Any:
    """A client that never retries: SES and SNS cannot tell a repeat, so the caller decides."""
    config = Config(
        connect_timeout=CONNECT_SECONDS,
        read_timeout=read_seconds,
        retries={"total_max_attempts": 1, "mode": "standard"},
    )
    # PynamoDB's session has read botocore's endpoint data already; a second would read it again.
    return dynamodb().session.create_client(
        service,  # type: ignore[call-overload,unused-ignore]
        region_name=settings.required("AWS_REGION"),
        endpoint_url=endpoint,
        config=config,
    )
