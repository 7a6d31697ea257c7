"""Calls to DynamoDB, with the failures that another attempt can mend told from the rest."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, cast

from botocore.exceptions import BotoCoreError, ClientError, HTTPClientError
from botocore.exceptions import ConnectionError as Unreachable
from pynamodb.connection import Connection
from pynamodb.connection.base import MetaTable
from pynamodb.exceptions import PynamoDBException, VerboseClientError

from dealt_core.platform import aws
from dealt_core.platform.retries import RetryableError
from dealt_core.platform.settings import env
from dealt_core.platform.store.item import RawItem, require_known_format

_PASSING = {
    "InternalServerError",
    "ProvisionedThroughputExceeded",
    "ProvisionedThroughputExceededException",
    "RequestLimitExceeded",
    "ServiceUnavailable",
    "ThrottlingError",
    "ThrottlingException",
    "TransactionConflict",
    "TransactionConflictException",
    "TransactionInProgressException",
}


class TransientStoreError(RetryableError):
    """DynamoDB was busy or did not answer. A write may have landed all the same."""


class ConditionFailed(RetryableError):
    """A condition failed, so nothing was written. `old` is the item that failed it, if any."""

    def __init__(self, old: RawItem | None = None) -> None:
        super().__init__("a condition failed")
        self.old = old


def table_name() -> str:
    return env.store_name


def connection() -> Connection:
    return _knowing(aws.dynamodb(), table_name())


@cache
def _knowing(made: Connection, table: str) -> Connection:
    """PynamoDB never asks DynamoDB for a table's keys, so it is told them."""
    keys = {"pk": "HASH", "sk": "RANGE"}
    description = {
        "TableName": table,
        "KeySchema": [{"AttributeName": name, "KeyType": role} for name, role in keys.items()],
        "AttributeDefinitions": [{"AttributeName": name, "AttributeType": "S"} for name in keys],
    }
    with suppress(ValueError):  # another thread of the local runner has just told it
        made.add_meta_table(MetaTable(description))
    return made


def call(operation: str, **request: Any) -> dict[str, Any]:
    """One call on the raw client, for what PynamoDB cannot do: `call("update_item", ...)`."""
    with translated_errors():
        answer: dict[str, Any] = getattr(aws.dynamodb().client, operation)(**request)
    return answer


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except (PynamoDBException, BotoCoreError, ClientError) as error:
        cause = error.cause if isinstance(error, PynamoDBException) else error
        if isinstance(cause, VerboseClientError):  # PynamoDB's copy, which lacks the HTTP status
            cause = cast(ClientError, cause.__cause__)
        if isinstance(cause, Unreachable | HTTPClientError):
            raise TransientStoreError(type(cause).__name__) from error
        if isinstance(cause, ClientError) and (ours := _understood(dict(cause.response))):
            raise ours from error
        raise


def _understood(response: dict[str, Any]) -> RetryableError | None:
    code = response["Error"].get("Code", "")
    reasons = response.get("CancellationReasons") or [{"Code": code, "Item": response.get("Item")}]
    failed = [r for r in reasons if r.get("Code", "").startswith("ConditionalCheckFailed")]
    for reason in failed:
        if reason.get("Item"):
            require_known_format(reason["Item"])
    if failed:
        return ConditionFailed(failed[0].get("Item"))
    server_fault = response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0) >= 500
    if server_fault or any(reason.get("Code") in _PASSING for reason in reasons):
        return TransientStoreError(code)
    return None
