"""What a route tells the generated OpenAPI document about itself."""

from typing import Any


def described(operation: str, summary: str, *codes: str, tag: str) -> dict[str, Any]:
    """Arguments for a route's decorator. `codes` are the errors that are the route's own.

    Those that any route can give, such as `unauthorized`, are added to the document later.
    """
    return {
        "operation_id": operation,
        "summary": summary,
        "tags": [tag],
        "openapi_extensions": {"x-errors": list(codes)},
    }
