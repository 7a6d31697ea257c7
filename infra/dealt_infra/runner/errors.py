"""How things go wrong in the runner."""

from typing import Any


class RunnerError(Exception):
    """Something that the person at the terminal can mend. Its text says how."""


class AwsError(Exception):
    """An error answer from an AWS service. botocore turns it into a ClientError."""

    def __init__(
        self, code: str, message: str = "", status: int = 400, extra: dict[str, Any] | None = None
    ) -> None:
        super().__init__(f"{code}: {message}")
        self.code, self.message, self.status, self.extra = code, message, status, extra or {}


class Killed(BaseException):
    """Ends an invocation as a timeout or a crash would: no `except Exception` can catch it."""
