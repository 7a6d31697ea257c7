"""Calls to DynamoDB, with the failures that another attempt can mend told from the rest."""

from typing import Any

from botocore.exceptions import ClientError, HTTPClientError
from botocore.exceptions import ConnectionError as Unreachable

from dealt_core.platform import aws, settings
from dealt_core.platform.retries import RetryableError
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
    return settings.required("STORE_NAME")


def call(operation: str, **request: Any) -> dict[str, Any]:
    """Make one call, named as botocore names it: `call("update_item", ...)`."""
    try:
        answer: dict[str, Any] = getattr(aws.dynamodb().client, operation)(**request)
    except (Unreachable, HTTPClientError) as error:
        raise TransientStoreError(type(error).__name__) from error
    except ClientError as error:
        if ours := _understood(dict(error.response)):
            raise ours from error
        raise
    return answer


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
