"""Frames to a player's open sockets."""

import json
from collections.abc import Callable, Mapping
from datetime import datetime
from enum import Enum
from functools import partial
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError

from dealt_core import clock
from dealt_core.platform import aws
from dealt_core.platform.logs import logger
from dealt_core.platform.settings import env

MOST_FRAME_BYTES = 32 * 1024


class Posted(Enum):
    SENT = "sent"
    GONE = "gone"
    FAILED = "failed"


def encode(frame: Mapping[str, Any]) -> bytes:
    data = json.dumps(frame, ensure_ascii=False, separators=(",", ":"), default=_plain).encode()
    assert len(data) <= MOST_FRAME_BYTES, "API Gateway would refuse this frame"
    return data


def post(connection: str, frame: Mapping[str, Any]) -> Posted:
    """Never raises: what a frame tells of is committed already, and a client can ask again."""
    send = _gateway().post_to_connection
    return _attempt(partial(send, ConnectionId=connection, Data=encode(frame)))


def close(connection: str) -> Posted:
    return _attempt(partial(_gateway().delete_connection, ConnectionId=connection))


def _gateway() -> Any:
    return aws.client(aws.GATEWAY, env.socket_endpoint)


def _attempt(call: Callable[[], object]) -> Posted:
    try:
        call()
    except (ClientError, BotoCoreError) as error:
        refused = isinstance(error, ClientError) and error.response["Error"].get("Code")
        if refused == "GoneException":
            return Posted.GONE
        logger.warning("socket call failed", cause=refused or type(error).__name__)
        return Posted.FAILED
    return Posted.SENT


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return clock.rfc3339(value)
    return {name: getattr(value, name) for name in value.__dataclass_fields__}
