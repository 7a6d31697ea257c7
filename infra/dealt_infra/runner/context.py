"""What every part of one stack shares."""

import threading
import uuid
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from dealt_infra.runner.clocks import RunningClock
from dealt_infra.runner.journal import Journal
from dealt_infra.runner.template.blueprint import Blueprint

Json = dict[str, Any]


@dataclass
class Call:
    """One call to AWS. `request` has botocore's parameter names."""

    function: str  # a logical id, or "operator"
    service: str  # as `boto3.client` names it
    operation: str
    request: Json
    invocation: str = ""
    read_units: float = 0
    write_units: float = 0
    error: str | None = None


@dataclass
class StackContext:
    blueprint: Blueprint
    journal: Journal
    clock: RunningClock
    rng: Random  # for AWS's own ids; the functions draw from another
    starts: int  # how often this data has been opened
    url: str
    report: Callable[[str], None]  # something that would have an operator woken
    variables: Mapping[str, str] = field(default_factory=dict)  # in place of the template's
    say: Callable[[str], None] = lambda _: None  # something for whoever runs the server
    stirred: threading.Event = field(default_factory=threading.Event)  # there may be new work

    def epoch(self) -> float:
        return self.clock.now().timestamp()

    def timestamp(self) -> str:
        return self.clock.now().isoformat(timespec="milliseconds").replace("+00:00", "Z")

    def uuid(self) -> str:
        return str(uuid.UUID(bytes=self.rng.randbytes(16), version=4))

    def gateway_id(self) -> str:
        """API Gateway's request and connection ids end in "=", which URLs must escape."""
        return b64encode(self.rng.randbytes(11), b"-_").decode()
